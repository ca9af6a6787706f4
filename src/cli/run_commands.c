/* Runs command lines on an editor that has no screen, and prints their results. */
#include "run_commands.h"

#include "console.h"
#include "progress.h"
#include "run_script.h"

#include "tlife/board/tools.h"
#include "tlife/commands/command.h"
#include "tlife/commands/run.h"
#include "tlife/library/scripts.h"

/* How one line has ended. */
typedef struct {
    bool may_print;
    bool has_ended, succeeded;
    Error *error;
    Progress progress;
    /* The script that the line asks to be run, or "". */
    Path script;
} LineOutcome;

static void receive(void *context, const Request *request, Result *result)
{
    LineOutcome *outcome = context;
    outcome->has_ended = true;
    progress_hide(&outcome->progress);
    console_warn(&result->warnings);
    if (result->kind == RESULT_FAILED)
        *outcome->error = result->error;
    else if (result->kind == RESULT_QUESTION && result->question.kind == QUESTION_SCRIPT)
        outcome->script = result->question.script;
    else if (result->kind == RESULT_QUESTION)
        question_refuse(&result->question, request, outcome->error);
    else if (result->json.text.length > 0 && !outcome->may_print)
        error_set(outcome->error,
                  "cannot write both JSON and an image to standard output; add '-o FILE'");
    else
        outcome->succeeded =
            result->json.text.length == 0 || console_print_json(&result->json, outcome->error);
}

static void show_progress(const Board *board, Progress *progress)
{
    const Activity activity = board_activity(board);
    const uint64_t reached = board_snapshot(board)->generation;
    if (activity.to_generation == 0 || reached < activity.from_generation)
        return;
    progress->first = activity.from_generation;
    progress->last = activity.to_generation;
    progress_update(progress, reached);
}

/* Prints what the board has reported by itself, such as that the history is full. */
static void print_board_warnings(Editor *editor)
{
    MessageLog *messages = editor_mutable_messages(editor);
    for (size_t age = message_count_shown(messages); age-- > 0;)
        if (message_at(messages, age))
            console_print("warning: %s", message_at(messages, age)->text);
    message_dismiss_all(messages);
}

/* A line may switch tabs, close one, or give work to several. */
static bool settle_all(Editor *editor)
{
    const Nanoseconds deadline = clock_now() + POLL_INTERVAL;
    editor_update(editor, clock_now());
    for (size_t i = 0; i < editor_board_count(editor); i++)
        if (!board_settle(editor_mutable_board_at(editor, i), deadline))
            return false;
    return true;
}

static CommandsOutcome run_line(Editor *editor, const char *line, ScriptInput *script_input,
                                bool may_print, const CancelFlag *cancel, Error *error)
{
    const Board *first_board = editor_board(editor);
    const uint64_t generation_before = board_snapshot(first_board)->generation;
    LineOutcome outcome = {may_print, .error = error,
                           .progress = progress_begin("generation", 0, 0)};
    command_run_line(editor, line, "", (Requester){receive, &outcome});
    while (!settle_all(editor) || !outcome.has_ended) {
        for (size_t i = 0; i < editor_board_count(editor) && cancel_requested(cancel); i++)
            board_cancel(editor_mutable_board_at(editor, i));
        show_progress(editor_board(editor), &outcome.progress);
    }
    print_board_warnings(editor);

    if (outcome.script.text[0])
        return run_script(editor, outcome.script.text, script_input, cancel, error);
    if (cancel_requested(cancel)) {
        error_cancelled(error);
        return COMMANDS_STOPPED;
    }
    if (outcome.succeeded)
        return editor_has_quit(editor) ? COMMANDS_QUIT : COMMANDS_DONE;
    /* Whatever went wrong with a command, the exit status is that of a failure. */
    error->kind = ERROR_FAILED;
    error_prefix(error, "-c '%.60s': ", line);
    const Board *board = editor_board(editor);
    return board == first_board && board_snapshot(board)->generation > generation_before
               ? COMMANDS_STOPPED
               : COMMANDS_FAILED;
}

static CommandsOutcome run_lines(Editor *editor, const Options *options, bool may_print,
                                 const CancelFlag *cancel, Error *error)
{
    ScriptInput script_input = options_script_input(options);
    for (size_t i = 0; i < options->commands.count; i++) {
        const CommandsOutcome outcome =
            run_line(editor, options->commands.lines[i], &script_input, may_print, cancel, error);
        if (outcome != COMMANDS_DONE)
            return outcome;
    }
    if (board_floating(editor_board(editor)))
        console_print("warning: the pasted cells were not placed; add '-c place'");
    Path script;
    if (!options->script)
        return COMMANDS_DONE;
    if (!scripts_find(options->script, &script, error))
        return COMMANDS_FAILED;
    const CommandsOutcome outcome = run_script(editor, script.text, &script_input, cancel, error);
    print_board_warnings(editor);
    return outcome;
}

CommandsOutcome run_commands(Universe **universe, const SourceFile *source, const Options *options,
                             bool may_print, const CancelFlag *cancel, Error *error)
{
    Editor *editor = editor_create(error);
    if (!editor)
        return COMMANDS_FAILED;
    editor_mutable_settings(editor)->theme = options->theme;
    const bool is_open =
        editor_open_local_board(editor, *universe, &(BoardStart){.source = *source}, error);
    const CommandsOutcome outcome =
        is_open ? run_lines(editor, options, may_print, cancel, error) : COMMANDS_FAILED;
    *universe = is_open ? board_take_universe(editor_mutable_board(editor)) : NULL;
    editor_destroy(editor);
    return outcome;
}
