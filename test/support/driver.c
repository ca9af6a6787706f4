/* Stands in for the terminal's loop. */
#include "support/driver.h"

#include "app/editor.h"
#include "support/cells.h"
#include "tlife/base/text.h"

#include <stdlib.h>

enum { PATIENCE_MILLISECONDS = 60000 };

App *editor_open(const char *pattern)
{
    Error error;
    App *app = app_create(&error);
    assert_ok(app, error);
    app_resize(app, DRIVER_WIDTH, DRIVER_HEIGHT);
    app_configure(app, "");

    Document document = document_blank();
    if (pattern) {
        assert_ok(library_open_built_in(pattern, &document, (Report){.error = &error}), error);
    } else {
        document.boundary.kind = BOUNDARY_DEAD;
        app_board_capacity(app, &document.boundary.width, &document.boundary.height);
    }
    Universe *universe = universe_create(&document, &(EngineOptions){0}, 1, &error);
    document_free(&document);
    assert_ok(universe && app_start(app, universe, &(Opening){.fit = true}, &error), error);
    app_settle(app, NEVER);
    return app;
}

static Key next_key(const char **keys)
{
    const char *end = **keys == '<' ? strchr(*keys, '>') : NULL;
    char name[32];
    Key key;
    Error error;
    if (end && end - *keys > 2) {
        text_copy(name, MIN(sizeof name, (size_t)(end - *keys)), *keys + 1);
        if (key_parse(name, &key, &error)) {
            *keys = end + 1;
            return key;
        }
    }
    key = utf8_next(keys);
    return key == '\n' ? K_ENTER : key == '\t' ? K_TAB : key;
}

void editor_press(App *app, const char *keys)
{
    while (*keys)
        app_handle(app, &(Event){EVENT_KEY, .key = next_key(&keys)});
}

void editor_type(App *app, const char *keys)
{
    editor_press(app, keys);
    app_settle(app, NEVER);
}

void editor_mouse(App *app, MouseAction action, MouseButton button, int x, int y)
{
    app_handle(app, &(Event){EVENT_MOUSE, .mouse = {action, button, x, y}});
    app_settle(app, NEVER);
}

void editor_paste(App *app, const char *text)
{
    app_handle(app, &(Event){EVENT_PASTE, .paste = {text, strlen(text)}});
    app_settle(app, NEVER);
}

void editor_click(App *app, const char *text)
{
    const Canvas *canvas = editor_canvas(app);
    const int length = (int)strlen(text);
    for (int at = canvas->width * canvas->height - length; at >= 0; at--) {
        int matched = 0;
        while (matched < length &&
               canvas->glyphs[at + matched].character == (uint32_t)text[matched])
            matched++;
        if (matched == length) {
            editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, at % canvas->width, at / canvas->width);
            editor_mouse(app, MOUSE_RELEASE, BUTTON_LEFT, at % canvas->width, at / canvas->width);
            return;
        }
    }
    ck_abort_msg("no \"%s\" to click in:\n%s", text, editor_screen(app));
}

const Canvas *editor_canvas(App *app)
{
    static Canvas canvas = {.display = {256, true}};
    if (!canvas_resize(&canvas, app->width, app->height))
        ck_abort_msg("no memory for the canvas");
    app_draw(app, &canvas);
    return &canvas;
}

const char *editor_screen(App *app)
{
    static Buffer text;
    const Canvas *canvas = editor_canvas(app);
    buffer_clear(&text);
    canvas_dump(canvas, &text);
    return buffer_text(&text);
}

void editor_await(App *app, const char *text)
{
    const Nanoseconds limit = clock_now() + PATIENCE_MILLISECONDS * MILLISECOND;
    while (!strstr(editor_screen(app), text)) {
        struct pollfd watches[APP_MAX_WATCHES];
        const Nanoseconds now = clock_now(), due = MIN(app_deadline(app), limit);
        if (now >= limit)
            ck_abort_msg("\"%s\" never came:\n%s", text, editor_screen(app));
        poll(watches, app_watch(app, watches), (int)((MAX(due, now) - now) / MILLISECOND) + 1);
        app_service(app, clock_now());
    }
}

typedef struct {
    Task task;
    Document *document;
} Fetch;

static bool fetch(Task *task, World *world, Error *error)
{
    return world_document(world, false, ((Fetch *)task)->document, error);
}

Document editor_document(App *app)
{
    Document document = {0};
    Error error;
    Fetch request = {{.work = fetch}, &document};
    assert_ok(task_submit(app, &request.task, sizeof request, &error), error);
    app_settle(app, NEVER);
    ck_assert_ptr_nonnull(document.cells);
    return document;
}

const char *editor_cells(App *app)
{
    Document document = editor_document(app);
    const char *picture = picture_of(document.cells);
    document_free(&document);
    return picture;
}
