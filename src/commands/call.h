/*
 * What a command's handler is given, and how it ends the command.
 *
 * A handler that returns true has succeeded, unless it has asked a question or started some work on
 * the board. It can start one piece of work, and the command then ends when that does.
 */
#pragma once

#include "tlife/board/task.h"
#include "tlife/commands/command.h"
#include "tlife/commands/run.h"

/* Called once the work has succeeded. `data` is that of the Completion, such as the task. */
typedef void CallDone(Call *call, void *data);

struct Call {
    Editor *editor;
    Board *board;
    /* The board's snapshot. In a CallDone it shows the effect of the work. */
    const Snapshot *snapshot;
    const Command *command;
    Request request;
    /* Points to `request.argument`, which nearly every handler reads. */
    const char *argument;
    /* Whether the handler is being run after call_wait_for_tasks(). */
    bool has_waited;
    Result result;

    /* The rest is private to call.c. */
    Requester requester;
    CallDone *done;
    bool is_in_handler, awaits_work, awaits_turn;
};

/* If memory runs out, it gives the requester a failed result and returns NULL. */
Call *call_begin(Editor *editor, const Request *request, Requester requester);
/*
 * Call this with the outcome of the handler. Unless work is in progress, it delivers the result and
 * frees the call. Returns `succeeded`.
 */
bool call_handler_returned(Call *call, bool succeeded, const Error *error);
/* Gives the requester a failed result for a request that could not be begun, and returns false. */
bool call_refuse(const Request *request, Requester requester, const Error *error);

/* Makes `board` the one that the call acts on. Call this before starting any work. */
void call_move_to_board(Call *call, Board *board);
/* The completion to pass to the board for this call's work. `done` may be NULL. */
Completion call_completion(Call *call, CallDone *done);
/* Submits a task as this call's work. See board_submit(). */
bool call_submit(Call *call, Task *task, size_t size, CallDone *done, Error *error);
/* Has the handler run again once the board's tasks have ended. */
bool call_wait_for_tasks(Call *call, Error *error);
/*
 * An edit that is still in progress may leave unsaved work, so a command that closes the board
 * waits for it first. The wait cancels any jump, and any work that has become slow.
 */
bool call_must_wait_before_closing(const Call *call);
bool call_wait_before_closing(Call *call, Error *error);

/* The functions from here on fill in the result. Those that return bool return true. */

/* For a CallDone, which cannot return an error. */
void call_fail(Call *call, const Error *error);
bool call_say(Call *call, const char *format, ...) PRINTF_LIKE(2);
void call_add_warnings(Call *call, const Warnings *warnings);
/* Asks whether to run `yes`. */
bool call_confirm(Call *call, const Request *yes, const char *format, ...) PRINTF_LIKE(3);
/* Asks whether to run this same request again with '!'. */
bool call_confirm_force(Call *call, const char *format, ...) PRINTF_LIKE(2);
/* `text` is a string literal. */
bool call_choose(Call *call, const char *text, const Choice *first, const Choice *second);
/* `fallback` may be NULL. Returns the prompt, for the caller to add a note to. */
Prompt *call_prompt(Call *call, const char *label, const char *fallback);
bool call_open_dialog(Call *call, DialogKind kind, const char *argument);

/* How the user can run a command line, for messages. See editor_key_for(). */
KeyText call_key_for(const Call *call, const char *line);
