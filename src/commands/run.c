/* Checks that a command may run, and runs its handler now or after the tasks before it. */
#include "tlife/commands/run.h"

#include "call.h"

#include "tlife/base/text.h"
#include "tlife/board/view.h"

bool command_is_permitted(const Command *command, const Board *board)
{
    return command->flags & (COMMAND_NO_WORLD | COMMAND_FOR_GUESTS) ||
           board_permits(board, command->flags & COMMAND_FOR_STAMPING ? PERMISSION_STAMP
                                                                      : PERMISSION_CONTROL);
}

static bool refuse_to_guest(const Call *call, Error *error)
{
    const Command *command = call->command;
    /* Without a paste, flip, rotate and advance edit the selection, which only the host may do. */
    if (command->flags & COMMAND_FOR_STAMPING && command->topic != TOPIC_SELECT)
        return board_check_permission(call->board, PERMISSION_STAMP, error);
    if (command->topic == TOPIC_HOSTING || !board_permits(call->board, PERMISSION_READ))
        return error_set(error, "only the host can use '%s'", command->name);
    return error_set(error, "only the host can use '%s' here; press %s for a copy of your own",
                     command->name, call_key_for(call, "tab-copy").text);
}

/* A command that changes nothing in the world does not wait for a long jump to end. */
static bool must_wait(const Call *call)
{
    const unsigned flags = call->command->flags;
    const bool only_looks =
        flags & COMMAND_NO_WORLD || (flags & COMMAND_PROMPTS && !call->argument[0]);
    return flags & COMMAND_WAITS && board_has_tasks(call->board) &&
           !(only_looks && board_activity(call->board).is_slow);
}

static bool dispatch(Call *call, Error *error)
{
    if (!request_expand_set(&call->request, error))
        return false;
    if (!call->request.name)
        return true;
    const Command *command = call->command = command_find(call->request.name);
    if (!command)
        return error_set(error, "unknown command '%.40s'", call->request.name);
    if (!command_is_permitted(command, call->board))
        return refuse_to_guest(call, error);
    if (command->flags & COMMAND_NEEDS_SCREEN && !board_has_screen(call->board))
        return error_set(error, "'%s' works only in the editor", command->name);
    return must_wait(call) ? call_wait_for_tasks(call, error) : command->run(call, error);
}

bool command_run(Editor *editor, const Request *request, Requester requester)
{
    Error error;
    Call *call = call_begin(editor, request, requester);
    return call && call_handler_returned(call, dispatch(call, &error), &error);
}

bool command_run_line(Editor *editor, const char *line, const char *origin, Requester requester)
{
    Request request;
    Error error;
    const bool parsed = request_parse(line, &request, &error);
    text_copy(request.origin, sizeof request.origin, origin);
    return parsed ? command_run(editor, &request, requester)
                  : call_refuse(&request, requester, &error);
}
