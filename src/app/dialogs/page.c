/* A panel of text that scrolls. */
#include "dialogs.h"

#include "tlife/base/memory.h"
#include "tlife/view/panel.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { KIND_HEADING = 'H', KIND_TEXT = 'T', KIND_LABELLED = 'L' };
enum { PAGE_WIDTH = 100, LABEL_GAP = 2, LONGEST_LABEL = 14 };

typedef struct {
    Mode mode;
    const char *title;
    Page page;
    /* The first line on show, and what the last picture had room for. */
    int top, rows, lines;
} Reader;

static void add(Page *page, char kind, const char *label, const char *text)
{
    buffer_printf(&page->paragraphs, "%c%s%c%s%c", kind, label, '\0', text, '\0');
    page->label_width = MAX(page->label_width, MIN(canvas_text_width(label), LONGEST_LABEL));
}

void page_heading(Page *page, const char *text)
{
    if (page->paragraphs.length > 0)
        page_text(page, "");
    add(page, KIND_HEADING, "", text);
}

void page_text(Page *page, const char *text)
{
    add(page, KIND_TEXT, "", text);
}

void page_add(Page *page, const char *label, const char *format, ...)
{
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(page, KIND_LABELLED, label, text);
}

/* Draws the lines from `top` on that fit in `area`, and returns how many there are in all. */
static int lay_out(const App *app, const Page *page, Canvas *canvas, Area area, int top)
{
    const int indent = MIN(page->label_width + LABEL_GAP, area.width / 2);
    const char *at = buffer_text(&page->paragraphs), *end = at + page->paragraphs.length;
    int line = 0;
    while (at < end) {
        const char kind = *at, *label = at + 1, *text = label + strlen(label) + 1;
        at = text + strlen(text) + 1;
        if (kind == KIND_LABELLED) {
            const Area column = {area.x, area.y, indent - LABEL_GAP, area.height};
            const Area rest = {area.x + indent, area.y, area.width - indent, area.height};
            const int left = panel_paragraph(canvas, column, top - line,
                                             screen_style(app, canvas, ROLE_KEY), label);
            const int right = panel_paragraph(canvas, rest, top - line,
                                              screen_style(app, canvas, ROLE_TEXT), text);
            line += MAX(left, right);
        } else {
            const Role role = kind == KIND_HEADING ? ROLE_TITLE : ROLE_TEXT;
            line +=
                panel_paragraph(canvas, area, top - line, screen_style(app, canvas, role), text);
        }
    }
    return line;
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    Reader *self = (Reader *)mode;
    const Area room = screen_dialog_area(app);
    const int width = panel_centred(room, PAGE_WIDTH, 0).width;
    const int wanted = lay_out(app, &self->page, canvas, (Area){0, 0, width - 4, 0}, 0);
    const Area inside = panel_draw(canvas, panel_centred(room, width, MAX(wanted, 2) + 2),
                                   app->look.theme, self->title);
    self->rows = inside.height;
    self->top = CLAMP(self->top, 0, MAX(wanted - inside.height, 0));
    self->lines = lay_out(app, &self->page, canvas, inside, self->top);
    panel_scrollbar(canvas, inside, app->look.theme, (size_t)self->top, (size_t)self->lines);
}

static void handle(App *app, Mode *mode, const Event *event)
{
    static const Key pager_keys[][2] = {{'j', K_DOWN},    {'k', K_UP},   {' ', K_PAGE_DOWN},
                                        {'b', K_PAGE_UP}, {'g', K_HOME}, {'G', K_END}};
    Reader *self = (Reader *)mode;
    Key key = event_key(event);
    for (size_t i = 0; i < LENGTH(pager_keys); i++)
        key = key == pager_keys[i][0] ? pager_keys[i][1] : key;

    const int rows = self->rows ? self->rows : screen_dialog_area(app).height - 2;
    if (key == 'q' || key == '?' || key == K_ENTER)
        mode_close(app);
    else if (key == K_HOME || key == K_END)
        self->top = key == K_HOME ? 0 : INT32_MAX / 2;
    else
        self->top = (int)CLAMP(self->top + list_key_distance(key, rows), 0, INT32_MAX / 2);
}

static void release(App *app, Mode *mode)
{
    (void)app;
    buffer_free(&((Reader *)mode)->page.paragraphs);
}

void page_show(App *app, const char *title, Page *page)
{
    static const Hint hints[] = {{"next page", NULL, ' '},
                                 {"page back", NULL, 'b'},
                                 {"scroll", NULL, K_DOWN},
                                 {"close", NULL, K_ESCAPE},
                                 {0}};
    static const ModeType type = {handle, draw, hints, .release = release};
    Error error;
    error_no_memory(&error);
    Reader *self = page->paragraphs.failed ? NULL : mode_open(app, &type, sizeof *self, &error);
    if (!self) {
        buffer_free(&page->paragraphs);
        message_fail(app, &error);
        return;
    }
    self->title = title;
    self->page = *page;
}
