/* Events on the board itself, and what keys do there. */
#include "commands/commands.h"
#include "dialogs/dialogs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

KeyContext board_context(const App *app)
{
    if (is_floating(app))
        return CONTEXT_PASTE;
    return rect_is_empty(app->selection) ? CONTEXT_BOARD : CONTEXT_SELECT;
}

KeyText board_key(const App *app, const char *line)
{
    return keymap_name(&app->keymap, board_context(app), line);
}

/* Leaves the innermost thing that is going on. False if nothing is. */
static bool leave(App *app)
{
    if ((tasks_slow(app) && tasks_cancel(app)) || visiting_cancel_save(app))
        return true;
    if (is_floating(app))
        floating_end(app);
    else if (!rect_is_empty(app->selection))
        selection_set(app, RECT_NONE);
    else if (app->pen_is_down)
        app->pen_is_down = false;
    else
        return tasks_cancel(app);
    return true;
}

/* Digits are a count until a '/' shows that they begin a rule. */
static bool take_digit(App *app, Key key)
{
    const size_t length = strlen(app->digits);
    if (key == K_BACKSPACE && length > 0) {
        app->digits[length - 1] = '\0';
    } else if (key >= '0' && key <= '9') {
        snprintf(app->digits + length, sizeof app->digits - length, "%c", (char)key);
    } else {
        return false;
    }
    return true;
}

static bool handle_key(App *app, Key key, Error *error)
{
    if (take_digit(app, key))
        return true;
    char digits[sizeof app->digits + 1];
    snprintf(digits, sizeof digits, "%s%s", app->digits, key == '/' ? "/" : "");
    app->digits[0] = '\0';

    if (key == '/')
        return app->runner ? rule_editor_open(app, digits, error)
                           : command_run(app, "rule", 0, error);
    if (key == K_ESCAPE || key == KEY_INTERRUPT) {
        if (digits[0] || leave(app) || key == K_ESCAPE)
            return true;
        if (!app->snapshot.playing || !app->runner)
            return command_run(app, "quit", 0, error);
        message_say(app, "Paused. Ctrl-C once more quits.");
        return command_run(app, "pause", 0, error);
    }
    const char *line = keymap_lookup(&app->keymap, board_context(app), key);
    if (line)
        return command_run(app, line, strtoull(digits, NULL, 10), error);
    message_say(app, "The key %s does nothing here; %s lists the keys.", key_text(key).text,
                board_key(app, "help").text);
    return true;
}

void board_handle(App *app, const Event *event)
{
    Error error;
    const bool handled = event->kind == EVENT_KEY     ? handle_key(app, event->key, &error)
                         : event->kind == EVENT_MOUSE ? mouse_handle(app, &event->mouse, &error)
                                                      : paste_text(app, event->paste, &error);
    if (!handled)
        message_fail(app, &error);
}
