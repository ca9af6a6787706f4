/* Saving the board, or the drawing that it started from. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Task task;
    SourceFile origin;
    Format format;
    bool saves_start;
    Palette palette;
    Warnings warnings;
    bool keeps_cells;
} Save;

static bool save(Task *task, World *world, Error *error)
{
    Save *request = (Save *)task;
    const char *path = request->origin.path.text;
    Document document;
    if ((request->origin.is_saved_grid && !path_make_parents(path, error)) ||
        !world_document(world, request->saves_start, &document, error))
        return false;
    if (!boundary_equal(&document.boundary, &universe_metadata(world_universe(world))->boundary))
        warnings_add(&request->warnings, "the grid no longer holds it, so it is on the plane");
    const bool written =
        format_save(path, request->format, &document, &(ImageOptions){.palette = &request->palette},
                    (Report){task_cancel(task), &request->warnings, error});
    request->keeps_cells = format_keeps_cells(request->format, &document);
    document_free(&document);
    if (!written)
        return false;
    const uint64_t file = path_file_id(path);
    world_forget_saves(world, file);
    if (request->keeps_cells)
        world_mark_saved(world, request->saves_start, file);
    return true;
}

static void saved(App *app, Task *task)
{
    const Save *request = (Save *)task;
    if (request->keeps_cells)
        origin_set(app, &request->origin);
    const Path shown = path_abbreviated(request->origin.path.text);
    /* A warning would take the place of a plain message. */
    (request->warnings.count ? message_warn : message_say)(
        app, "Saved %s%s.", request->saves_start ? "the starting position as " : "", shown.text);
    message_warnings(app, &request->warnings);
}

static bool save_as(App *app, const Call *call, bool saves_start, Error *error)
{
    Save request = {{.work = save, .done = saved, .activity = "Saving", .holds_input = true},
                    .origin.is_saved_grid = !strpbrk(call->text, "./"),
                    .saves_start = saves_start,
                    .palette = theme_palette(app->look.theme)};
    Path *path = &request.origin.path;
    if (!library_save_path(call->text, app->snapshot.rule, path, error))
        return false;
    if (path_is_folder(path->text))
        return error_set(error, "%s is a folder: add a name", path_abbreviated(path->text).text);
    /* A reader that never comes would hold up the world for good, and all rescue of its cells. */
    if (path_is_pipe(path->text))
        return error_set(error, "%s is a pipe: save to a file", path_abbreviated(path->text).text);
    Error unknown;
    if (!format_for_path(path->text, &request.format, &unknown))
        request.format = FORMAT_GRD;
    if (call->force || !path_exists(path->text))
        return party_is_guest(app) ? visiting_save(app, &request.origin, request.format, error)
                                   : task_submit(app, &request.task, sizeof request, error);

    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s! %s", saves_start ? "save-start" : "save-now", call->text);
    question_ask(app, (Answers){line, NULL}, "%s exists. Overwrite it?", path_basename(path->text));
    return true;
}

bool cmd_save_start(App *app, const Call *call, Error *error)
{
    return save_as(app, call, true, error);
}

bool cmd_save_now(App *app, const Call *call, Error *error)
{
    return save_as(app, call, false, error);
}

static void describe_target(const App *app, const char *typed, Buffer *note)
{
    Path path;
    Error error;
    buffer_add_text(note, library_save_path(typed, app->snapshot.rule, &path, &error)
                              ? path.text
                              : error.message);
}

/* What a bare Enter saves to: where the pattern came from, if that was a grid of the user's. */
static Path usual_name(const App *app)
{
    const SourceFile *origin = origin_of(app);
    Path name = {"untitled"};
    if (origin->is_saved_grid)
        library_saved_name(origin->path.text, name.text, sizeof name.text);
    else if (strcmp(path_extension(origin->path.text), ".grd") == 0)
        name = path_abbreviated(origin->path.text);
    return name;
}

bool cmd_save(App *app, const Call *call, Error *error)
{
    if (party_is_guest(app) && !visiting_can_save(app, error))
        return false;
    if (!call->text[0])
        return prompt_open(app,
                           &(Prompt){.command = call->command,
                                     .label = "Save as",
                                     .fallback = usual_name(app).text,
                                     .describe = describe_target},
                           error);
    if (!app->snapshot.start_unsaved || call->force)
        return save_as(app, call, false, error);

    char start[LINE_SIZE], now[LINE_SIZE];
    snprintf(start, sizeof start, "save-start %s", call->text);
    snprintf(now, sizeof now, "save-now %s", call->text);
    question_ask(app, (Answers){start, now},
                 "Save the drawing that you started from (y), or the board as it is now (n)?");
    return true;
}
