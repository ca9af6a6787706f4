/* Commands that save the board, or the starting position that it has run from. */
#include "handlers.h"

#include "../call.h"

#include "tlife/board/files.h"

#include <string.h>

static void report_saved(Call *call, void *data)
{
    const SaveRequest *save = data;
    call_say(call, "Saved %s%s.", save->saves_start ? "the starting position as " : "",
             path_abbreviated(save->target.path.text).text);
    call->result.message_is_important = true;
    call_add_warnings(call, &save->warnings);
}

static bool check_target(const char *path, Error *error)
{
    if (path_is_folder(path))
        return error_set(error, "%s is a folder: add a name", path_abbreviated(path).text);
    /* A pipe that nobody reads would block the world's thread, and with it any recovery copy. */
    if (path_is_pipe(path))
        return error_set(error, "%s is a pipe: save to a file", path_abbreviated(path).text);
    return true;
}

static bool save_as(Call *call, bool saves_start, Error *error)
{
    SaveRequest save = {.target.is_saved_grid = !strpbrk(call->argument, "./"),
                        .saves_start = saves_start,
                        .palette = theme_palette(editor_settings(call->editor)->theme)};
    const char *path = save.target.path.text;
    if (!library_save_path(call->argument, call->snapshot->rule, &save.target.path, error) ||
        !check_target(path, error))
        return false;
    if (path_exists(path) && !call->request.force)
        return call_confirm_force(call, "%s exists. Overwrite it?", path_basename(path));

    Error unknown_extension;
    if (!format_for_path(path, &save.format, &unknown_extension))
        save.format = FORMAT_GRD;
    return board_save(call->board, &save, call_completion(call, report_saved), error);
}

bool cmd_save_start(Call *call, Error *error)
{
    return save_as(call, true, error);
}

bool cmd_save_now(Call *call, Error *error)
{
    return save_as(call, false, error);
}

/* Shows below the prompt which file the typed name stands for. */
static void describe_target(const Editor *editor, const char *typed, Buffer *note)
{
    const Rule *rule = board_snapshot(editor_board(editor))->rule;
    Path path;
    Error error;
    buffer_add_text(note,
                    library_save_path(typed, rule, &path, &error) ? path.text : error.message);
}

/* The name that the prompt offers: the board's own file, if that is a .grd. */
static Path default_name(const Board *board)
{
    const SourceFile *source = board_source_file(board);
    Path name = {"untitled"};
    if (source->is_saved_grid)
        library_saved_name(source->path.text, name.text, sizeof name.text);
    else if (strcmp(path_extension(source->path.text), ".grd") == 0)
        name = path_abbreviated(source->path.text);
    return name;
}

bool cmd_save(Call *call, Error *error)
{
    if (!board_check_permission(call->board, PERMISSION_SAVE, error))
        return false;
    if (!call->argument[0]) {
        call_prompt(call, "Save as", default_name(call->board).text)->describe = describe_target;
        return true;
    }
    if (!call->snapshot->start_unsaved || call->request.force)
        return save_as(call, false, error);

    const Request start = request_make("save-start", call->argument);
    const Request now = request_make("save-now", call->argument);
    return call_confirm(
        call, &start, &now,
        "Save the drawing that you started from (y), or the board as it is now (n)?");
}
