/* Keys, the mouse and pasted text on the board itself. */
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

static bool press_left(App *app, Point cell, Error *error)
{
    if (board_context(app) == CONTEXT_SELECT) {
        app->drag.kind = DRAG_SELECT;
        app->cursor = cell;
        selection_begin(app);
        return true;
    }
    /* The view must not scroll under the mouse, so the cursor is set and not moved. */
    const bool was_there = point_equal(cell, app->cursor);
    app->cursor = cell;
    if (is_floating(app))
        return !was_there || command_run(app, "place", 0, error);
    /* Zoomed out, nobody can tell which cell a click would hit. */
    if (app->viewport.scale > SCALE_MICRO)
        return true;
    if (!command_run(app, "toggle", 0, error))
        return false;
    app->drag.kind = DRAG_PAINT;
    return true;
}

static bool drag_to(App *app, const Mouse *mouse, Point cell, Error *error)
{
    const Point from = app->cursor;
    if (app->drag.kind == DRAG_PAN) {
        app->look.keep_fitting = false;
        viewport_drag(&app->viewport, mouse->x - app->drag.x, mouse->y - app->drag.y);
    } else if (app->drag.kind == DRAG_SELECT) {
        app->cursor = cell;
        app->selection = rect_spanning(app->anchor, cell);
    } else if (app->drag.kind == DRAG_PAINT && !point_equal(from, cell)) {
        app->cursor = cell;
        return draw_stroke(app, from, cell, error);
    } else if (is_floating(app)) {
        app->cursor = cell;
    }
    return true;
}

static bool handle_mouse(App *app, const Mouse *mouse, Error *error)
{
    Point cell;
    const bool on_grid = viewport_cell_at(&app->viewport, mouse->x, mouse->y, &cell) &&
                         area_has(app->viewport.area, mouse->x, mouse->y);
    bool handled = true;
    if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
        view_zoom(app, app->viewport.scale + (mouse->action == MOUSE_WHEEL_UP ? -1 : 1), cell);
    } else if (mouse->action == MOUSE_DRAG) {
        handled = drag_to(app, mouse, cell, error);
    } else if (mouse->action == MOUSE_RELEASE) {
        app->is_selecting &= app->drag.kind != DRAG_SELECT;
        app->drag.kind = DRAG_NONE;
    } else {
        app->drag.kind = mouse->button == BUTTON_LEFT ? DRAG_NONE : DRAG_PAN;
        if (mouse->button == BUTTON_LEFT && on_grid)
            handled = press_left(app, cell, error);
    }
    app->drag.x = mouse->x;
    app->drag.y = mouse->y;
    return handled;
}

void board_handle(App *app, const Event *event)
{
    Error error;
    const bool handled = event->kind == EVENT_KEY     ? handle_key(app, event->key, &error)
                         : event->kind == EVENT_MOUSE ? handle_mouse(app, &event->mouse, &error)
                                                      : paste_text(app, event->paste, &error);
    if (!handled)
        message_fail(app, &error);
}
