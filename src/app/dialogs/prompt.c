/* A line to type, in place of the message line. */
#include "dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Mode mode;
    Prompt prompt;
    char fallback[LINE_SIZE];
    LineEdit edit;
} PromptMode;

static const char *answer_of(const PromptMode *self)
{
    return self->edit.text[strspn(self->edit.text, " ")] ? self->edit.text : self->fallback;
}

static void handle(App *app, Mode *mode, const Event *event)
{
    PromptMode *self = (PromptMode *)mode;
    const Command *command = self->prompt.command;
    const Key key = event_key(event);
    if (key == K_BACKSPACE && !command && !self->edit.text[0]) {
        mode_close(app);
    } else if (key == K_ENTER) {
        char answer[LINE_SIZE];
        text_copy(answer, sizeof answer, answer_of(self));
        recall_add(&app->recall, self->edit.prompt, self->edit.text);
        mode_close(app);
        if (answer[0])
            app_command(app, "%s %s", command ? command->name : "", answer);
    } else {
        line_edit_handle(app, &self->edit, event);
    }
}

void command_describe_line(const App *app, const char *typed, Buffer *note)
{
    (void)app;
    char name[COMMAND_LINE_SIZE];
    typed += strspn(typed, " :");
    text_copy_part(name, sizeof name, typed, strcspn(typed, " !"));
    const Command *command = command_find(name);
    if (command)
        buffer_printf(note, "%s%s%s: %s", command->name, command->arguments[0] ? " " : "",
                      command->arguments, command->summary);
    else
        buffer_add_text(note, "Tab completes, Up recalls, Esc cancels.");
}

static void compose_note(const App *app, const PromptMode *self, Buffer *note)
{
    if (self->prompt.describe)
        self->prompt.describe(app, answer_of(self), note);
    else if (self->prompt.note)
        buffer_add_text(note, self->prompt.note);
}

/* A note too long for the bottom line, such as a deep path, pushes the prompt up. */
static int extra_note_rows(const App *app, const PromptMode *self)
{
    const Area hints = screen_layout(app).hints;
    Buffer note = {0};
    compose_note(app, self, &note);
    const int rows = hints.height ? message_rows(hints, buffer_text(&note)) : 1;
    buffer_free(&note);
    return rows - 1;
}

static int rows_taken(const App *app, const Mode *mode)
{
    return 1 + extra_note_rows(app, (const PromptMode *)mode);
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    const PromptMode *self = (PromptMode *)mode;
    const Layout layout = screen_layout(app);
    Buffer text = {0};
    compose_note(app, self, &text);
    if (layout.hints.height)
        message_draw_text(app, canvas, layout.hints, ROLE_FAINT, buffer_text(&text));
    line_edit_draw_choices(app, &self->edit, canvas, layout.hints);

    buffer_clear(&text);
    buffer_add_text(&text, self->prompt.label);
    if (self->fallback[0])
        buffer_printf(&text, " [%s]", self->fallback);
    buffer_add_text(&text, self->prompt.command ? ": " : ":");
    Area line = {0, layout.message.y - extra_note_rows(app, self), app->width, 1};
    canvas_fill(canvas, line, ' ', screen_style(app, canvas, ROLE_TEXT));
    line.x = self->prompt.command != NULL;
    line.x += canvas_text(canvas, line.x, line.y, MAX(line.width * 2 / 3, 1),
                          screen_style(app, canvas, ROLE_KEY), buffer_text(&text));
    line.width -= line.x;
    line_edit_draw(&self->edit, canvas, line, screen_style(app, canvas, ROLE_TEXT), true);
    buffer_free(&text);
}

static void release(App *app, Mode *mode)
{
    (void)app;
    line_edit_free(&((PromptMode *)mode)->edit);
}

bool prompt_open(App *app, const Prompt *prompt, Error *error)
{
    static const ModeType type = {handle, draw, .release = release, .message_rows = rows_taken};
    PromptMode *self = mode_open(app, &type, sizeof *self, error);
    if (!self)
        return false;
    self->prompt = *prompt;
    self->edit.prompt = prompt->label;
    self->edit.command = prompt->command;
    text_copy(self->fallback, sizeof self->fallback, prompt->fallback ? prompt->fallback : "");
    return true;
}
