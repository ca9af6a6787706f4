/* Commands that save the board, or the starting pattern that it has run from. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/base/text.h"
#include "tlife/board/files.h"
#include "tlife/board/view.h"

#include <string.h>
#include <unistd.h>

/* Shows below the prompt which file the typed name stands for. */
static void describe_target(const Editor *editor, const char *typed, Buffer *note)
{
    const Rule *rule = board_snapshot(editor_board(editor))->rule;
    Path path;
    Error error;
    if (library_save_path(typed, rule, &path, &error))
        buffer_printf(note, "Saves to %s", path_abbreviated(path.text).text);
    else
        buffer_add_text(note, error.message);
}

static void describe_loss_and_target(const Editor *editor, const char *typed, Buffer *note)
{
    buffer_printf(note, "Overwriting %s would lose data. ",
                  path_basename(board_source_file(editor_board(editor))->path.text));
    describe_target(editor, typed, note);
}

/* The shortest way to type `path`, which is its name alone if it is in the current folder. */
static Path as_typed(const char *path)
{
    Path name, resolved;
    Error too_long;
    text_copy(name.text, sizeof name.text, path_basename(path));
    const bool is_here =
        path_resolve(&resolved, name.text, &too_long) && strcmp(resolved.text, path) == 0;
    return is_here ? name : path_abbreviated(path);
}

/* Whether saving under the file's own name would write the format that the file is in. */
static bool keeps_its_format(const SourceFile *source)
{
    Format format;
    Error unknown_extension;
    return format_for_path(source->path.text, &format, &unknown_extension) &&
           (format == FORMAT_GRD || (source->info.is_writable && format == source->info.format));
}

/* For a file in an archive, the path that it would have beside the archive. Otherwise `path`. */
static Path outside_archive(Path path)
{
    Path archive;
    Error too_long;
    const char *member = archived_split_path(path.text, &archive);
    if (member && *member)
        path_format(&path, &too_long, "%.*s%s", (int)(path_basename(archive.text) - archive.text),
                    archive.text, path_basename(member));
    return path;
}

/* The board's own file if `offers_own` and tlife writes its format, or else a .grd beside it. */
static Path default_name(const SourceFile *source, bool offers_own)
{
    Path name = {"untitled"};
    if (source->is_saved_grid) {
        library_saved_name(source->path.text, name.text, sizeof name.text);
    } else if (source->path.text[0]) {
        name = as_typed(outside_archive(source->path).text);
        if (offers_own && keeps_its_format(source))
            return name;
        if (text_ends_with(name.text, ".gz"))
            name.text[strlen(name.text) - strlen(".gz")] = '\0';
        const size_t stem = strlen(name.text) - strlen(path_extension(name.text));
        text_copy(name.text + stem, sizeof name.text - stem, ".grd");
    }
    return name;
}

static bool ask_for_name(Call *call, bool own_file_would_lose)
{
    const Path name = default_name(board_source_file(call->board), !own_file_would_lose);
    Prompt *prompt = call_prompt(call, "Save as", name.text);
    prompt->command = "save";
    prompt->describe = own_file_would_lose ? describe_loss_and_target : describe_target;
    return true;
}

static bool ask_which(Call *call, Request start, Request current)
{
    return call_choose(call, "Save which?", &(Choice){'s', "starting pattern", start},
                       &(Choice){'c', "current generation", current});
}

static void report_saved(Call *call, void *data)
{
    const SaveRequest *save = data;
    const char *path = save->target.path.text;
    if (save->was_refused) {
        ask_for_name(call, true);
        return;
    }
    if (save->saves_start)
        call_say(call, "Saved the starting pattern to %s.", path_abbreviated(path).text);
    else if (call->snapshot->generation > 0 && board_permits(call->board, PERMISSION_CONTROL))
        call_say(call, "Saved generation %s to %s.",
                 number_grouped(call->snapshot->generation).text, path_abbreviated(path).text);
    else
        call_say(call, "Saved %s.", path_abbreviated(path).text);
    call->result.message_is_important = true;
    call_add_warnings(call, &save->warnings);

    /* Another tab may have been saved in the file that this has overwritten. */
    Error error;
    if (!editor_forget_file(call->editor, path_file_id(path), call->board, &error))
        warnings_add(&call->result.warnings, "%s", error.message);

    /* The pattern is safe whether or not the browser will list it. */
    Error ignored;
    if (board_has_screen(call->board) && !format_is_picture(save->format))
        library_add_recent(path, &ignored);
}

/* No question came before this save, so say if it has replaced the only copy of the start. */
static void report_saved_at_once(Call *call, void *data)
{
    report_saved(call, data);
    if (!((SaveRequest *)data)->was_refused && call->snapshot->start_unsaved)
        warnings_add(&call->result.warnings,
                     "The file no longer has the starting pattern. Press %s to go back to it",
                     call_key_for(call, "revert").text);
}

static bool check_target(const char *path, Error *error)
{
    if (path_is_folder(path))
        return error_set(error, "%s is a folder; add a file name", path_abbreviated(path).text);
    /* A pipe that nobody reads would block the world's thread, and with it any recovery copy. */
    if (path_is_pipe(path))
        return error_set(error, "%s is a pipe; save to a file", path_abbreviated(path).text);
    return archived_check_save(path, error);
}

static bool save_as(Call *call, const char *name, bool saves_start, Error *error)
{
    SaveRequest save = {.target.is_saved_grid = !strpbrk(name, "./"),
                        .saves_start = saves_start,
                        .palette = theme_palette(editor_settings(call->editor)->theme)};
    const char *path = save.target.path.text;
    if (!library_save_path(name, call->snapshot->rule, &save.target.path, error) ||
        !check_target(path, error))
        return false;
    if (path_exists(path) && !call->request.force)
        return call_confirm_force(call, "%s already exists. Overwrite it?", path_basename(path));

    Error unknown_extension;
    if (!format_for_path(path, &save.format, &unknown_extension))
        save.format = FORMAT_GRD;
    return board_save(call->board, &save, call_completion(call, report_saved), error);
}

bool cmd_save_start(Call *call, Error *error)
{
    return save_as(call, call->argument, true, error);
}

bool cmd_save_now(Call *call, Error *error)
{
    return save_as(call, call->argument, false, error);
}

bool cmd_save(Call *call, Error *error)
{
    if (!board_check_permission(call->board, PERMISSION_READ, error))
        return false;
    if (!call->argument[0])
        return ask_for_name(call, false);
    if (!call->snapshot->start_unsaved || call->request.force)
        return save_as(call, call->argument, false, error);
    return ask_which(call, request_make("save-start", call->argument),
                     request_make("save-now", call->argument));
}

/* Whether the board is a saved grid whose rule has changed, so that it needs another file name. */
static bool needs_new_grid_file(const Call *call, const SourceFile *source)
{
    Path path;
    Error too_long;
    return source->is_saved_grid &&
           library_save_path(default_name(source, true).text, call->snapshot->rule, &path,
                             &too_long) &&
           strcmp(path.text, source->path.text) != 0;
}

bool cmd_quick_save(Call *call, Error *error)
{
    const SourceFile *source = board_source_file(call->board);
    const char *path = source->path.text;
    const bool saves_start = argument_is(call, "start");
    if (call->argument[0] && !saves_start && !argument_is(call, "current"))
        return argument_refuse(call, error);
    if (!board_check_permission(call->board, PERMISSION_READ, error))
        return false;
    if (!path[0] || archived_has_path(path) ||
        (path_exists(path) && (!path_is_file(path) || access(path, W_OK) != 0)))
        return ask_for_name(call, false);
    if (!file_info_is_rewritable(&source->info))
        return ask_for_name(call, true);

    if (!call->argument[0] && call->snapshot->start_unsaved && !call->request.force)
        return ask_which(call, request_make("quick-save", "start"),
                         request_make("quick-save", "current"));
    if (needs_new_grid_file(call, source))
        return save_as(call, default_name(source, true).text, saves_start, error);
    if (source_file_has_changed(source) && !call->request.force)
        return call_confirm_force(call, "%s has been changed by another program. Overwrite it?",
                                  path_basename(path));
    const SaveRequest save = {*source, source->info.format, .saves_start = saves_start,
                              .refuses_loss = true};
    return board_save(
        call->board, &save,
        call_completion(call, call->argument[0] ? report_saved : report_saved_at_once), error);
}
