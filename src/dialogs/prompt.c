/* A prompt in the message line, for a command's argument or for a whole command line. */
#include "line_edit.h"
#include "open.h"

#include "tlife/base/text.h"
#include "tlife/screen/message_text.h"

#include <string.h>

typedef struct {
    Dialog dialog;
    Prompt prompt;
    LineEdit edit;
} PromptDialog;

/* What was typed or, if that is only spaces, the fallback. */
static const char *answer_of(const PromptDialog *self)
{
    return self->edit.text[strspn(self->edit.text, " ")] ? self->edit.text : self->prompt.fallback;
}

static void accept(PromptDialog *self)
{
    char answer[LINE_SIZE];
    text_copy(answer, sizeof answer, answer_of(self));
    line_edit_remember(&self->edit, &self->dialog);

    Request request = {.name = NULL};
    Error error;
    if (self->prompt.command && answer[0])
        request = request_make(self->prompt.command, text_trim(answer));
    else if (!request_parse(answer, &request, &error))
        message_add_error(dialog_messages(&self->dialog), &error);
    dialog_close_and_run(&self->dialog, &request);
}

static void handle(Dialog *dialog, const Event *event)
{
    PromptDialog *self = (PromptDialog *)dialog;
    const Key key = event_key(event);
    if (key == K_BACKSPACE && !self->prompt.command && !self->edit.text[0])
        dialog_close(dialog);
    else if (key == K_ENTER)
        accept(self);
    else
        line_edit_handle(&self->edit, dialog, event);
}

static void describe_command_line(const char *typed, Buffer *note)
{
    char name[64];
    typed += strspn(typed, " :");
    text_copy_part(name, sizeof name, typed, strcspn(typed, " !"));
    const Command *command = command_find(name);
    if (command)
        buffer_printf(note, "%s%s%s: %s", command->name, command->arguments[0] ? " " : "",
                      command->arguments, command->summary);
    else
        buffer_add_text(note, "Press Tab to complete, Up for earlier commands, or Esc to cancel.");
}

/* Adds the help that goes below the prompt, in place of the hints. */
static void compose_note(const PromptDialog *self, Buffer *note)
{
    if (!self->prompt.command)
        describe_command_line(answer_of(self), note);
    else if (self->prompt.describe)
        self->prompt.describe(self->dialog.editor, answer_of(self), note);
    else if (self->prompt.note)
        buffer_add_text(note, self->prompt.note);
}

/* A note that is too long for the bottom line, such as a long path, pushes the prompt up. */
static int message_rows(const Dialog *dialog, const ScreenLayout *layout)
{
    Buffer note = {0};
    compose_note((const PromptDialog *)dialog, &note);
    const int rows =
        layout->hints.height ? message_text_rows(layout->hints, buffer_text(&note)) : 1;
    buffer_free(&note);
    return rows;
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const PromptDialog *self = (const PromptDialog *)dialog;
    const ScreenLayout *layout = &screen->layout;
    Buffer text = {0};
    compose_note(self, &text);
    if (layout->hints.height)
        message_text_draw(screen, layout->hints, ROLE_FAINT, buffer_text(&text));
    line_edit_draw_completions(&self->edit, screen, layout->hints);

    buffer_clear(&text);
    buffer_add_text(&text, self->prompt.label);
    if (self->prompt.fallback[0])
        buffer_printf(&text, " [%s]", self->prompt.fallback);
    buffer_add_text(&text, self->prompt.command ? ": " : ":");

    Area line = {0, layout->message.y + 1 - message_rows(dialog, layout), layout->message.width, 1};
    canvas_fill(screen->canvas, line, ' ', screen_style(screen, ROLE_TEXT));
    /* A label is indented by a column, like a message. The ':' of a command line is not. */
    line.x = self->prompt.command ? 1 : 0;
    line.x += canvas_text(screen->canvas, line.x, line.y, MAX(line.width * 2 / 3, 1),
                          screen_style(screen, ROLE_KEY), buffer_text(&text));
    line.width -= line.x;
    line_edit_draw(&self->edit, screen, line, true);
    buffer_free(&text);
}

static void release(Dialog *dialog)
{
    line_edit_free(&((PromptDialog *)dialog)->edit);
}

bool prompt_open(DialogStack *stack, const Prompt *prompt, Error *error)
{
    static const DialogType type = {.handle = handle,
                                    .draw = draw,
                                    .release = release,
                                    .message_rows = message_rows,
                                    .expects_answer = true};
    PromptDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->prompt = *prompt;
    self->edit.prompt = prompt->label;
    self->edit.command = prompt->command ? command_find(prompt->command) : NULL;
    return true;
}
