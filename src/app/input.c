/*
 * Routes events to the dialog on top or to the board. While a task that may open a dialog is in
 * flight they are held back, so that typing ahead means the same however slow the world is.
 */
#include "editor.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_escape(const Event *event)
{
    return event->kind == EVENT_KEY && (event->key == K_ESCAPE || event->key == KEY_INTERRUPT);
}

static void route(App *app, const Event *event)
{
    if (!app->mode)
        board_handle(app, event);
    else if (is_escape(event))
        mode_close(app);
    else if (event->kind != EVENT_MOUSE)
        app->mode->type->handle(app, app->mode, event);
}

static void press(App *app, Key key)
{
    route(app, &(Event){EVENT_KEY, .key = key});
}

static void route_mouse(App *app, const Event *event)
{
    const Mouse *mouse = &event->mouse;
    const bool is_click = mouse->action == MOUSE_PRESS && mouse->button == BUTTON_LEFT;
    const Hotspot *hotspot = is_click ? hotspot_at(app, mouse->x, mouse->y) : NULL;
    if (hotspot && hotspot->command)
        app_command(app, "%s", hotspot->command);
    else if (hotspot)
        press(app, hotspot->key);
    else if (app->mode && (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN))
        press(app, mouse->action == MOUSE_WHEEL_UP ? K_UP : K_DOWN);
    else
        route(app, event);
}

static void dispatch(App *app, const Event *event)
{
    const Viewport before = app->viewport;
    if (event->kind != EVENT_MOUSE || event->mouse.action == MOUSE_PRESS)
        message_dismiss(app);
    if (event->kind == EVENT_MOUSE)
        route_mouse(app, event);
    else
        route(app, event);
    if (party_is_guest(app))
        visiting_note_input(app, &before);
    camera_update(app);
}

static bool input_is_held(const App *app)
{
    for (const Task *task = app->tasks; task; task = task->later)
        if (task->holds_input)
            return true;
    return false;
}

static void free_event(const Event *event)
{
    if (event->kind == EVENT_PASTE)
        free((char *)event->paste.bytes);
}

static void hold(HeldEvents *held, Event event)
{
    Event *events = memory_grow(held->events, &held->capacity, held->count + 1, sizeof event);
    if (!events)
        return;
    if (event.kind == EVENT_PASTE && event.paste.bytes) {
        char *bytes = memory_alloc(event.paste.length, 1);
        event.paste.bytes = bytes ? memcpy(bytes, event.paste.bytes, event.paste.length) : NULL;
    }
    held->events = events;
    events[held->count++] = event;
}

void input_discard(App *app)
{
    for (size_t i = app->held.first; i < app->held.count; i++)
        free_event(&app->held.events[i]);
    free(app->held.events);
    app->held = (HeldEvents){0};
}

void input_release(App *app)
{
    HeldEvents *held = &app->held;
    while (held->first < held->count && !input_is_held(app) && !app->is_finished) {
        const Event event = held->events[held->first++];
        dispatch(app, &event);
        free_event(&event);
    }
    if (held->first == held->count)
        input_discard(app);
}

void app_handle(App *app, const Event *event)
{
    if (app->is_finished)
        return;
    if (!input_is_held(app))
        dispatch(app, event);
    else if (is_escape(event) && tasks_noticeable(app) && tasks_cancel(app))
        input_discard(app);
    else
        hold(&app->held, *event);
}
