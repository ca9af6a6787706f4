/* Drives a script on an editor that has no screen. */
#include "run_script.h"

static void print_message(const char *text)
{
    fprintf(stderr, "%s\n", text);
}

static void wait_for_work(const Editor *editor, const Script *script)
{
    struct pollfd descriptors[EDITOR_MAX_DESCRIPTORS + 1];
    size_t count = editor_descriptors(editor, descriptors);
    descriptors[count++] = (struct pollfd){script_descriptor(script), POLLIN, 0};
    poll(descriptors, (nfds_t)count,
         clock_poll_timeout(MIN(script_deadline(script), clock_now() + POLL_INTERVAL)));
}

CommandsOutcome run_script(Editor *editor, const char *path, ScriptInput *input,
                           const CancelFlag *cancel, Error *error)
{
    Script *script =
        script_start(editor, path, input, &(ScriptOwner){.print = print_message}, error);
    if (!script)
        return COMMANDS_FAILED;
    for (bool is_stopping = false; !script_has_ended(script);) {
        if (!is_stopping && (cancel_requested(cancel) || editor_has_quit(editor))) {
            script_stop(script);
            is_stopping = true;
        }
        wait_for_work(editor, script);
        editor_update(editor, clock_now());
        script_update(script, clock_now());
    }
    const bool succeeded = script_succeeded(script, error);
    const int exit_status = script_exit_status(script);
    input->answers = script_unused_answers(script);
    script_destroy(script);

    if (cancel_requested(cancel)) {
        error_cancelled(error);
        return COMMANDS_STOPPED;
    }
    if (editor_has_quit(editor))
        return COMMANDS_QUIT;
    if (exit_status)
        return (CommandsOutcome)(COMMANDS_EXITED + exit_status);
    return succeeded ? COMMANDS_DONE : COMMANDS_FAILED;
}
