/* Loads and plays the browser's choice without touching the world being edited. */
#include "preview.h"

#include "../commands/commands.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/view/panel.h"
#include "tlife/view/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREVIEW_MEMORY ((uint64_t)256 << 20)

struct Preview {
    /* One load at a time: a later choice cancels it, and is loaded when it returns. */
    struct {
        Job job;
        char source[LINE_SIZE];
    } load;
    bool is_loading, is_ready;
    char wanted[LINE_SIZE];
    Runner *runner;
    Snapshot snapshot;
    /* All that the pattern has covered, so that the view only ever widens. */
    Rect extent;
};

static bool load(Job *job, World *world)
{
    const Preview *preview = (Preview *)job;
    Document document;
    SourceFile origin;
    world_pause(world);
    if (!pattern_name_open(preview->load.source, universe_metadata(world_universe(world))->rule,
                           &document, &origin, (Report){&job->cancel, NULL, &job->error}))
        return false;
    const bool loaded = world_load(world, &document, true, &job->error);
    document_free(&document);
    Error nothing_lives;
    if (loaded)
        world_play(world, &nothing_lives);
    return loaded;
}

Preview *preview_create(Error *error)
{
    const Document blank = document_blank();
    Universe *universe =
        universe_create(&blank, &(EngineOptions){.threads = 1, .memory = PREVIEW_MEMORY}, 0, error);
    World *world = universe ? world_create(universe, 0, error) : NULL;
    if (world)
        world_set_history_budget(world, 0);
    Runner *runner = world ? runner_start(world, error) : NULL;
    Preview *preview = runner ? memory_zeroed(1, sizeof *preview) : NULL;
    if (preview) {
        preview->runner = runner;
    } else if (runner) {
        runner_destroy(runner);
        error_no_memory(error);
    }
    return preview;
}

void preview_destroy(Preview *preview)
{
    if (!preview)
        return;
    runner_destroy(preview->runner);
    snapshot_free(&preview->snapshot);
    free(preview);
}

static void start_load(Preview *preview)
{
    preview->load.job = (Job){.run = load};
    text_copy(preview->load.source, sizeof preview->load.source, preview->wanted);
    preview->is_loading = preview->wanted[0] != '\0';
    if (preview->is_loading)
        runner_submit(preview->runner, &preview->load.job);
}

void preview_show(Preview *preview, const char *source)
{
    if (strcmp(source, preview->wanted) == 0)
        return;
    text_copy(preview->wanted, sizeof preview->wanted, source);
    preview->is_ready = false;
    if (preview->is_loading)
        atomic_store(&preview->load.job.cancel, true);
    else
        start_load(preview);
}

int preview_descriptor(const Preview *preview)
{
    return runner_descriptor(preview->runner);
}

void preview_service(Preview *preview)
{
    if (runner_collect(preview->runner, &preview->snapshot).jobs) {
        preview->is_loading = false;
        preview->is_ready = !cancel_requested(&preview->load.job.cancel);
        preview->extent = RECT_NONE;
        if (!preview->is_ready)
            start_load(preview);
    }
    preview->extent = rect_union(preview->extent, preview->snapshot.box);
}

void preview_draw(Preview *preview, const App *app, Canvas *canvas, Area area)
{
    const Snapshot *snapshot = &preview->snapshot;
    if (!preview->is_ready || area.height < 2)
        return;
    if (!preview->load.job.succeeded) {
        panel_paragraph(canvas, area, 0, screen_style(app, canvas, ROLE_ERROR),
                        preview->load.job.error.message);
        return;
    }
    char caption[300];
    snprintf(caption, sizeof caption, "%s %s, %s cells", rule_text(snapshot->rule),
             boundary_kind_name(snapshot->boundary.kind),
             number_grouped(snapshot->population).text);
    canvas_text(canvas, area.x, area.y + --area.height, area.width,
                screen_style(app, canvas, ROLE_FAINT), caption);

    Viewport viewport = {area, snapshot->boundary, .scale = SCALE_DEFAULT};
    viewport_set_rule(&viewport, snapshot->rule);
    viewport_clamp(&viewport);
    if (!rect_is_empty(preview->extent))
        viewport_fit(&viewport, preview->extent, SCALE_DEFAULT);
    runner_set_window(preview->runner, viewport_window(&viewport));
    scene_draw(canvas, &(Scene){.viewport = &viewport,
                                .cells = &snapshot->cells,
                                .rule = snapshot->rule,
                                .theme = app->look.theme});
}
