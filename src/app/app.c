/* The editor's life, and its side of the conversation with the runner. */
#include "editor.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

#define DEFAULT_DENSITY 0.35

App *app_create(Error *error)
{
    App *app = memory_new(sizeof *app, error);
    if (!app)
        return NULL;
    app->now = clock_now();
    app->pace = PACE_DEFAULT;
    app->rain.interval = 1;
    app->density = DEFAULT_DENSITY;
    app->ink = 1;
    app->snapshot.rule = rule_life();
    app->look.theme = theme_at(0);
    app->viewport.scale = app->look.home_scale = SCALE_DEFAULT;
    app->audio = audio_create(AUDIO_DEFAULTS, error);
    if (app->audio && keymap_create(&app->keymap, error))
        return app;
    app_destroy(app);
    return NULL;
}

void app_hush(App *app)
{
    if (app)
        audio_shut_down(app->audio);
}

void app_destroy(App *app)
{
    if (!app)
        return;
    while (app->mode)
        mode_close(app);
    if (app->runner) {
        runner_stop(app->runner);
        tasks_conclude(app, runner_collect(app->runner, &app->snapshot).jobs, true);
    }
    party_end(app);
    runner_destroy(app->runner);
    autosave_end(app);
    audio_destroy(app->audio);
    input_discard(app);
    floating_end(app);
    clip_free(&app->clipboard);
    colouring_reset(&app->look.colouring, COLOURING_PLAIN);
    snapshot_free(&app->snapshot);
    keymap_free(&app->keymap);
    recall_free(&app->recall);
    buffer_free(&app->postponed);
    free(app->outgoing_text);
    free(app);
}

static bool touches_dead_edge(const Snapshot *snapshot)
{
    const Rect grid = boundary_rect(&snapshot->boundary);
    return snapshot->boundary.kind == BOUNDARY_DEAD &&
           !rect_contains(grid, rect_grown(snapshot->box, rule_range(snapshot->rule)));
}

static void tell_of_edge(App *app)
{
    if (app->told_of_edge || app->is_scattered || app->rain.count ||
        !touches_dead_edge(&app->snapshot))
        return;
    app->told_of_edge = true;
    message_warn(app, "The pattern has reached the edge, where cells die. %s changes the boundary.",
                 board_key(app, "boundary").text);
}

void app_adopt(App *app, uint64_t previous_generation)
{
    const Snapshot *snapshot = &app->snapshot;
    if (snapshot->generation > previous_generation) {
        app->stride = snapshot->playing ? snapshot->generation - previous_generation : 0;
        tell_of_edge(app);
    }
    if (boundary_is_finite(&snapshot->boundary))
        app->last_grid = snapshot->boundary;
    if (app->ink >= rule_states(snapshot->rule))
        app->ink = 1;
    graph_add(&app->graph, snapshot->generation, snapshot->population);
    colouring_observe(&app->look.colouring, &snapshot->cells, snapshot->rule, snapshot->generation);
    audio_observe(app->audio, snapshot);
    camera_update(app);
}

static void collect(App *app)
{
    const uint64_t previous_generation = app->snapshot.generation;
    const RunnerResults results = runner_collect(app->runner, &app->snapshot);
    if (results.has_snapshot)
        app_adopt(app, previous_generation);
    tasks_conclude(app, results.jobs, false);
    if (results.has_notice)
        message_warn(app, "%s", results.notice.message);
}

bool app_start(App *app, Universe *universe, const Opening *opening, Error *error)
{
    const Rain rain = universe_rain(universe);
    app->look.colouring.seed = universe_seed(universe);
    World *world = world_create(universe, path_file_id(opening->origin.path.text), error);
    app->runner = world ? runner_start(world, error) : NULL;
    if (!app->runner)
        return false;
    app->rain = rain;
    origin_set(app, &opening->origin);
    app->is_scattered = opening->is_scattered;
    runner_set_pace(app->runner, app->pace);
    collect(app);
    camera_greet(app, opening->fit);
    message_warnings(app, &opening->warnings);
    config_run_postponed(app);
    autosave_mention_orphans(app);
    return true;
}

void app_resize(App *app, int width, int height)
{
    app->width = width;
    app->height = height;
    app->hotspots.count = 0;
    camera_update(app);
    viewport_reveal(&app->viewport, app->cursor);
    camera_update(app);
}

void app_board_capacity(const App *app, int64_t *width, int64_t *height)
{
    Viewport viewport = app->viewport;
    viewport.scale = MIN(viewport.scale, SCALE_MICRO);
    viewport.area = screen_layout(app).board;
    viewport_capacity(&viewport, width, height);
}

size_t app_watch(const App *app, struct pollfd watches[APP_MAX_WATCHES])
{
    size_t count = 0;
    if (app->runner)
        watches[count++] = (struct pollfd){runner_descriptor(app->runner), POLLIN, 0};
    if (app->mode && app->mode->descriptor >= 0)
        watches[count++] = (struct pollfd){app->mode->descriptor, POLLIN, 0};
    if (autosave_descriptor(app) >= 0)
        watches[count++] = (struct pollfd){autosave_descriptor(app), POLLIN, 0};
    if (audio_descriptor(app->audio) >= 0)
        watches[count++] = (struct pollfd){audio_descriptor(app->audio), POLLIN, 0};
    return count + party_watch(app, watches + count);
}

Nanoseconds app_deadline(const App *app)
{
    const Nanoseconds own = MIN(tasks_deadline(app), autosave_deadline(app));
    return app->is_finished ? 0 : MIN(own, party_deadline(app));
}

void app_service(App *app, Nanoseconds now)
{
    app->now = now;
    if (app->runner)
        collect(app);
    party_service(app);
    input_release(app);
    autosave_service(app);
    sound_service(app);
    if (app->mode && app->mode->type->service)
        app->mode->type->service(app, app->mode);
    camera_update(app);
}

bool app_settle(App *app, Nanoseconds patience)
{
    const Nanoseconds began = clock_now();
    do {
        const Nanoseconds left = patience == NEVER ? NEVER : began + patience - clock_now();
        app->expects_snapshot = false;
        const bool is_idle = !app->runner || runner_wait(app->runner, MAX(left, 0));
        app_service(app, app->now);
        if (!is_idle || left <= 0)
            return false;
    } while (app->expects_snapshot);
    return true;
}

char *app_take_clipboard(App *app)
{
    char *text = app->outgoing_text;
    app->outgoing_text = NULL;
    return text;
}

bool app_is_finished(const App *app)
{
    return app->is_finished;
}
