/* The stack of open dialogs. */
#include "dialog.h"

#include "tlife/base/memory.h"
#include "tlife/board/hosted_game.h"

#include <stdlib.h>

struct DialogStack {
    Editor *editor;
    Requester requester;
    Dialog *top;
    uint64_t change_count;
    Nanoseconds now;
    InputHistory history;
};

DialogStack *dialogs_create(Editor *editor, Requester requester, Error *error)
{
    DialogStack *stack = memory_new(sizeof *stack, error);
    if (stack) {
        stack->editor = editor;
        stack->requester = requester;
        stack->now = clock_now();
    }
    return stack;
}

void dialogs_destroy(DialogStack *stack)
{
    if (stack)
        input_history_free(&stack->history);
    free(stack);
}

Editor *dialogs_editor(DialogStack *stack)
{
    return stack->editor;
}

void *dialog_push(DialogStack *stack, const DialogType *type, size_t size, Error *error)
{
    Dialog *dialog = memory_new(size, error);
    if (!dialog)
        return NULL;
    *dialog = (Dialog){
        type, stack, stack->editor, .below = stack->top, .descriptor = -1, .deadline = NEVER};
    stack->top = dialog;
    stack->change_count++;
    return dialog;
}

Dialog *dialog_on_top(DialogStack *stack, const DialogType *type)
{
    return stack->top && stack->top->type == type ? stack->top : NULL;
}

void dialog_set_asker(DialogStack *stack, Requester asker)
{
    stack->top->asker = asker;
}

static void remove_and_free(DialogStack *stack, Dialog *dialog)
{
    Dialog **link = &stack->top;
    while (*link != dialog)
        link = &(*link)->below;
    *link = dialog->below;
    stack->change_count++;
    if (dialog->type->release)
        dialog->type->release(dialog);
    free(dialog);
}

static void close_unanswered(DialogStack *stack, Dialog *dialog)
{
    const Requester asker = dialog->asker;
    Result result = {.kind = dialog->type->expects_answer ? RESULT_FAILED : RESULT_DONE};
    error_cancelled(&result.error);
    remove_and_free(stack, dialog);
    if (asker.receive)
        asker.receive(asker.context, &(Request){.name = NULL}, &result);
}

void dialog_close(Dialog *dialog)
{
    close_unanswered(dialog->stack, dialog);
}

bool dialog_run(Dialog *dialog, const Request *request)
{
    return command_run(dialog->editor, request, dialog->stack->requester);
}

bool dialog_run_command(Dialog *dialog, const char *name, const char *argument)
{
    const Request request = request_make(name, argument);
    return dialog_run(dialog, &request);
}

void dialog_close_and_run(Dialog *dialog, const Request *request)
{
    if (!request->name) {
        dialog_close(dialog);
        return;
    }
    Editor *editor = dialog->editor;
    const Requester requester = dialog->asker.receive ? dialog->asker : dialog->stack->requester;
    remove_and_free(dialog->stack, dialog);
    command_run(editor, request, requester);
}

Nanoseconds dialog_now(const Dialog *dialog)
{
    return dialog->stack->now;
}

InputHistory *dialog_history(Dialog *dialog)
{
    return &dialog->stack->history;
}

MessageLog *dialog_messages(Dialog *dialog)
{
    return editor_mutable_messages(dialog->editor);
}

const Board *dialog_board(const Dialog *dialog)
{
    return editor_board(dialog->editor);
}

bool dialogs_are_open(const DialogStack *stack)
{
    return stack->top != NULL;
}

uint64_t dialogs_change_count(const DialogStack *stack)
{
    return stack->change_count;
}

void dialogs_handle(DialogStack *stack, const Event *event)
{
    stack->top->type->handle(stack->top, event);
}

void dialogs_close_top(DialogStack *stack)
{
    dialog_close(stack->top);
}

int dialogs_descriptor(const DialogStack *stack)
{
    return stack->top ? stack->top->descriptor : -1;
}

Nanoseconds dialogs_deadline(const DialogStack *stack)
{
    return stack->top ? stack->top->deadline : NEVER;
}

void dialogs_update(DialogStack *stack, Nanoseconds now)
{
    stack->now = now;
    if (stack->top && stack->top->type->update)
        stack->top->type->update(stack->top);
}

/* The highest dialog that needs a hosted game which is no longer there, or NULL. */
static Dialog *find_stale_dialog(DialogStack *stack)
{
    for (Dialog *dialog = stack->top; dialog; dialog = dialog->below)
        if (dialog->type->needs_game && !board_game(editor_board(stack->editor)))
            return dialog;
    return NULL;
}

void dialogs_lay_out(DialogStack *stack, const ScreenLayout *layout)
{
    for (Dialog *stale; (stale = find_stale_dialog(stack));)
        close_unanswered(stack, stale);
    for (Dialog *dialog = stack->top; dialog; dialog = dialog->below)
        if (dialog->type->lay_out)
            dialog->type->lay_out(dialog, layout);
}

InputState dialogs_input_state(const DialogStack *stack, const ScreenLayout *layout)
{
    const Dialog *top = stack->top;
    if (!top)
        return (InputState){.digits = "", .typed_rule = ""};
    return (InputState){
        .digits = "",
        .typed_rule = "",
        .has_dialog = true,
        .hides_cursor = top->type->hides_cursor,
        .hides_chat = top->type->hides_chat,
        .hides_edge = top->type->hides_edge,
        .covers_message = top->type->message_rows != NULL,
        .message_rows = top->type->message_rows ? top->type->message_rows(top, layout) : 0,
        .covered_rows = top->type->covered_rows ? top->type->covered_rows(layout) : 0,
    };
}

static void draw_from_bottom(const Dialog *dialog, const Screen *screen)
{
    if (!dialog)
        return;
    draw_from_bottom(dialog->below, screen);
    /* What lies under this dialog can be neither typed in nor clicked. */
    screen->hotspots->count = 0;
    screen->canvas->has_caret = false;
    if (dialog->type->hints)
        hints_draw(screen, dialog->type->hints, 0);
    dialog->type->draw(dialog, screen);
}

void dialogs_draw(const DialogStack *stack, const Screen *screen)
{
    draw_from_bottom(stack->top, screen);
}
