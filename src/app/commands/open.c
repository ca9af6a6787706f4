/* Opening patterns. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Task task;
    char name[LINE_SIZE];
    bool plays, may_replace;
    /* Set if the pattern is there, but was not loaded for want of `may_replace`. */
    bool must_ask;
    SourceFile origin;
    Warnings warnings;
} Load;

static bool load(Task *task, World *world, Error *error)
{
    Load *request = (Load *)task;
    Document document;
    if (!pattern_name_open(request->name, universe_metadata(world_universe(world))->rule, &document,
                           &request->origin,
                           (Report){task_cancel(task), &request->warnings, error}))
        return false;
    request->must_ask = !request->may_replace;
    const bool loaded = !request->must_ask && world_load(world, &document, false, error);
    document_free(&document);
    if (!loaded)
        return request->must_ask;
    world_mark_saved(world, false, path_file_id(request->origin.path.text));
    return !request->plays || world_play(world, error);
}

void open_welcome(App *app, const SourceFile *origin)
{
    origin_set(app, origin);
    app->is_scattered = app->pen_is_down = false;
    app->graph.count = 0;
    graph_add(&app->graph, app->snapshot.generation, app->snapshot.population);
    colouring_reset(&app->look.colouring, app->look.colouring.kind);
    floating_end(app);
    camera_greet(app, true);
}

static void loaded(App *app, Task *task)
{
    const Load *request = (Load *)task;
    const size_t prefix =
        text_starts_with(request->name, BUILT_IN_PREFIX) * strlen(BUILT_IN_PREFIX);
    if (request->must_ask) {
        char line[LINE_SIZE + 8];
        snprintf(line, sizeof line, "%s! %s", request->plays ? "seed" : "open",
                 request->name + (request->plays ? prefix : 0));
        question_ask(app, (Answers){line, NULL}, "There are unsaved edits. Open %s over them?",
                     path_basename(request->name + prefix));
        return;
    }
    open_welcome(app, &request->origin);
    message_say(app, "Opened %s.",
                origin_of(app)->path.text[0] ? path_abbreviated(origin_of(app)->path.text).text
                                             : request->name + prefix);
    message_warnings(app, &request->warnings);
}

static bool submit_load(App *app, const Call *call, const char *prefix, bool plays, Error *error)
{
    Load request = {{.work = load, .done = loaded, .activity = "Opening", .holds_input = true},
                    .plays = plays,
                    .may_replace = call->force || !app->snapshot.unsaved};
    snprintf(request.name, sizeof request.name, "%s%s", prefix, call->text);
    return task_submit(app, &request.task, sizeof request, error);
}

bool cmd_open(App *app, const Call *call, Error *error)
{
    return call->text[0] ? submit_load(app, call, "", false, error)
                         : browser_open(app, call->command, error);
}

bool cmd_seed(App *app, const Call *call, Error *error)
{
    return submit_load(app, call, BUILT_IN_PREFIX, true, error);
}
