/* Keeps and draws messages. */
#include "editor.h"

#include "tlife/base/text.h"
#include "tlife/view/panel.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SHOWN = 3, MOST_ROWS = 4 };

static const Message *recent(const Messages *messages, size_t age)
{
    return &messages->log[(messages->count - 1 - age) % MESSAGES_KEPT];
}

/* Errors begin in lower case. A first word that is a plain word, not a name, gets a capital. */
static void capitalise(char *text)
{
    const size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const char next = text[letters + (text[letters] == ',')];
    if (letters > 0 && (next == ' ' || next == '\0'))
        text[0] = (char)(text[0] - 'a' + 'A');
}

__attribute__((format(printf, 3, 0))) static void add(App *app, Role role, const char *format,
                                                      va_list arguments)
{
    Messages *messages = &app->messages;
    Message message = {.role = role};
    vsnprintf(message.text, sizeof message.text, format, arguments);
    text_make_printable(message.text);
    capitalise(message.text);
    message_dismiss_plain(app);
    if (messages->count > messages->dismissed && !strcmp(recent(messages, 0)->text, message.text))
        return;
    messages->log[messages->count++ % MESSAGES_KEPT] = message;
}

void message_say(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(app, ROLE_TEXT, format, arguments);
    va_end(arguments);
}

void message_warn(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(app, ROLE_WARNING, format, arguments);
    va_end(arguments);
}

PRINTF_LIKE(2) static void add_failure(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(app, ROLE_ERROR, format, arguments);
    va_end(arguments);
}

void message_fail(App *app, const Error *error)
{
    add_failure(app, "%s%s", app->messages.context, error->message);
}

void message_warnings(App *app, const Warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++)
        message_warn(app, "%s", warnings->lines[i]);
}

void message_dismiss(App *app)
{
    app->messages.dismissed = app->messages.count;
}

void message_dismiss_plain(App *app)
{
    Messages *messages = &app->messages;
    messages->count -=
        messages->count > messages->dismissed && recent(messages, 0)->role == ROLE_TEXT;
}

int message_rows(Area line, const char *text)
{
    const int needed = panel_paragraph(NULL, (Area){0, 0, line.width - 1, 0}, 0, STYLE_PLAIN, text);
    return CLAMP(line.y + 1, 0, MIN(needed, MOST_ROWS));
}

int message_draw_text(const App *app, Canvas *canvas, Area line, Role role, const char *text)
{
    const Style style = screen_style(app, canvas, role);
    const int rows = message_rows(line, text);
    const Area area = {line.x, line.y + 1 - rows, line.width, rows};
    canvas_fill(canvas, area, ' ', screen_style(app, canvas, ROLE_TEXT));
    panel_paragraph(canvas, (Area){area.x + 1, area.y, area.width - 1, rows}, 0, style, text);
    return rows;
}

int message_draw(const App *app, Canvas *canvas, Area line)
{
    const Messages *messages = &app->messages;
    const size_t waiting = messages->count - messages->dismissed;
    int rows = 0;
    for (size_t age = 0; age < MIN(waiting, MOST_SHOWN); age++) {
        const Area above = {line.x, line.y - rows, line.width, 1};
        rows += message_draw_text(app, canvas, above, recent(messages, age)->role,
                                  recent(messages, age)->text);
    }
    if (waiting > MOST_SHOWN) {
        char more[80];
        snprintf(more, sizeof more, "(%zu more before these: type :messages)",
                 waiting - MOST_SHOWN);
        rows += message_draw_text(app, canvas, (Area){line.x, line.y - rows, line.width, 1},
                                  ROLE_FAINT, more);
    }
    return rows;
}
