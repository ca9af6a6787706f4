/* A question that takes y or n. */
#include "dialogs.h"

#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    Mode mode;
    char text[600];
    char yes[LINE_SIZE], no[LINE_SIZE];
} Question;

static void handle(App *app, Mode *mode, const Event *event)
{
    const Question *self = (Question *)mode;
    const Key key = event_key(event);
    if (key != 'y' && key != 'Y' && key != 'n' && key != 'N')
        return;
    char line[LINE_SIZE];
    text_copy(line, sizeof line, key == 'y' || key == 'Y' ? self->yes : self->no);
    mode_close(app);
    app_command(app, "%s", line);
}

static int rows_taken(const App *app, const Mode *mode)
{
    return message_rows(screen_layout(app).message, ((const Question *)mode)->text);
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    message_draw_text(app, canvas, screen_layout(app).message, ROLE_WARNING,
                      ((Question *)mode)->text);
}

void question_ask(App *app, Answers answers, const char *format, ...)
{
    static const Hint hints[] = {
        {"yes", NULL, 'y'}, {"no", NULL, 'n'}, {"cancel", NULL, K_ESCAPE}, {0}};
    static const ModeType type = {handle, draw, hints, .message_rows = rows_taken};
    Error error;
    Question *self = mode_open(app, &type, sizeof *self, &error);
    if (!self) {
        message_fail(app, &error);
        return;
    }
    char text[sizeof self->text - 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(self->text, sizeof self->text, "%s%s", text, answers.no ? "" : " (y/n)");
    text_copy(self->yes, sizeof self->yes, answers.yes ? answers.yes : "");
    text_copy(self->no, sizeof self->no, answers.no ? answers.no : "");
}
