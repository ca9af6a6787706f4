/* Carries a command from its handler, through any work on the board, to its result. */
#include "call.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool call_refuse(const Request *request, Requester requester, const Error *error)
{
    Result result = {RESULT_FAILED, .error = *error};
    requester.receive(requester.context, request, &result);
    return false;
}

void call_move_to_board(Call *call, Board *board)
{
    call->board = board;
    call->snapshot = board_snapshot(board);
}

Call *call_begin(Editor *editor, const Request *request, Requester requester)
{
    Error error;
    Call *call = memory_new(sizeof *call, &error);
    if (!call) {
        call_refuse(request, requester, &error);
        return NULL;
    }
    call->editor = editor;
    call_move_to_board(call, editor_mutable_board(editor));
    call->request = *request;
    call->argument = call->request.argument;
    call->requester = requester;
    call->is_in_handler = true;
    return call;
}

void call_fail(Call *call, const Error *error)
{
    call->result.kind = RESULT_FAILED;
    call->result.error = *error;
}

static void deliver_and_free(Call *call)
{
    Result *result = &call->result;
    if (result->page.failed || result->json.text.failed) {
        result->kind = RESULT_FAILED;
        error_no_memory(&result->error);
    }
    call->requester.receive(call->requester.context, &call->request, result);
    text_page_free(&result->page);
    buffer_free(&result->json.text);
    free(call);
}

bool call_handler_returned(Call *call, bool succeeded, const Error *error)
{
    call->is_in_handler = false;
    if (!succeeded)
        call_fail(call, error);
    if (!succeeded || !call->awaits_work)
        deliver_and_free(call);
    return succeeded;
}

static void run_handler_again(Call *call)
{
    Error error;
    call->awaits_turn = false;
    call->has_waited = call->is_in_handler = true;
    call_handler_returned(call, call->command->run(call, &error), &error);
}

static void finish_work(void *context, void *data, const Error *failure)
{
    Call *call = context;
    call->awaits_work = false;
    if (!failure && call->awaits_turn) {
        run_handler_again(call);
        return;
    }
    if (failure)
        call_fail(call, failure);
    else if (call->done)
        call->done(call, data);
    /* A remote board may finish the work before the handler that started it has returned. */
    if (!call->is_in_handler)
        deliver_and_free(call);
}

Completion call_completion(Call *call, CallDone *done)
{
    call->done = done;
    call->awaits_work = true;
    return (Completion){finish_work, call};
}

bool call_submit(Call *call, Task *task, size_t size, CallDone *done, Error *error)
{
    return board_submit(call->board, task, size, call_completion(call, done), error);
}

bool call_wait_for_tasks(Call *call, Error *error)
{
    call->awaits_turn = true;
    return board_after_tasks(call->board, call_completion(call, NULL), error);
}

bool call_must_wait_before_closing(const Call *call)
{
    return !call->request.force && board_has_tasks(call->board) && !call->has_waited;
}

bool call_wait_before_closing(Call *call, Error *error)
{
    if (board_activity(call->board).is_slow)
        board_cancel(call->board);
    else
        board_cancel_jumps(call->board);
    return call_wait_for_tasks(call, error);
}

bool call_say(Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->result.message, sizeof call->result.message, format, arguments);
    va_end(arguments);
    return true;
}

void call_add_warnings(Call *call, const Warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++)
        warnings_add(&call->result.warnings, "%s", warnings->lines[i]);
}

static Question *ask(Call *call, QuestionKind kind)
{
    call->result.kind = RESULT_QUESTION;
    call->result.question.kind = kind;
    return &call->result.question;
}

__attribute__((format(printf, 3, 0))) static void
ask_to_confirm(Call *call, const Request *yes, const char *format, va_list arguments)
{
    Confirmation *confirmation = &ask(call, QUESTION_CONFIRM)->confirmation;
    confirmation->yes = *yes;
    vsnprintf(confirmation->text, sizeof confirmation->text, format, arguments);
}

bool call_confirm(Call *call, const Request *yes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ask_to_confirm(call, yes, format, arguments);
    va_end(arguments);
    return true;
}

bool call_confirm_force(Call *call, const char *format, ...)
{
    Request forced = call->request;
    forced.force = true;
    va_list arguments;
    va_start(arguments, format);
    ask_to_confirm(call, &forced, format, arguments);
    va_end(arguments);
    return true;
}

bool call_choose(Call *call, const char *text, const Choice *first, const Choice *second)
{
    ask(call, QUESTION_CHOICE)->choice = (ChoiceQuestion){text, {*first, *second}};
    return true;
}

Prompt *call_prompt(Call *call, const char *label, const char *fallback)
{
    Prompt *prompt = &ask(call, QUESTION_PROMPT)->prompt;
    prompt->command = call->command->name;
    prompt->label = label;
    text_copy(prompt->fallback, sizeof prompt->fallback, fallback ? fallback : "");
    return prompt;
}

bool call_open_dialog(Call *call, DialogKind kind, const char *argument)
{
    DialogRequest *dialog = &ask(call, QUESTION_DIALOG)->dialog;
    dialog->kind = kind;
    text_copy(dialog->argument, sizeof dialog->argument, argument);
    return true;
}

KeyText call_key_for(const Call *call, const char *line)
{
    return editor_key_for(call->editor, line);
}
