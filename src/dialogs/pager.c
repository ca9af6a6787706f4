/* Shows a page of text in a panel, and scrolls it with the keys of a pager. */
#include "pager.h"

#include "dialog.h"

#include "tlife/base/memory.h"
#include "tlife/view/panel.h"

enum { PANEL_WIDTH = 100, LEAST_ROWS = 2 };

typedef struct {
    Dialog dialog;
    TextPage page;
    Scroll scroll;
    /* From lay_out(). */
    Area panel;
} Pager;

void scroll_by(Scroll *scroll, int64_t lines)
{
    scroll->top = (int)CLAMP(scroll->top + lines, 0, SCROLL_TO_END);
}

void scroll_limit(Scroll *scroll, int lines, int rows)
{
    scroll->rows = rows;
    scroll->top = CLAMP(scroll->top, 0, MAX(lines - rows, 0));
}

int64_t pager_key_distance(Key key, int rows)
{
    static const Key synonyms[][2] = {{'j', K_DOWN},    {'k', K_UP},   {' ', K_PAGE_DOWN},
                                      {'b', K_PAGE_UP}, {'g', K_HOME}, {'G', K_END}};
    for (size_t i = 0; i < LENGTH(synonyms); i++)
        key = key == synonyms[i][0] ? synonyms[i][1] : key;
    if (key == K_HOME || key == K_END)
        return key == K_HOME ? -SCROLL_TO_END : SCROLL_TO_END;
    return list_key_distance(key, rows);
}

bool pager_key_closes(Key key)
{
    return key == 'q' || key == '?' || key == K_ENTER;
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    Pager *self = (Pager *)dialog;
    const int width = panel_centred(layout->board, PANEL_WIDTH, 0).width;
    const int lines = text_page_lines(&self->page, width - PANEL_FRAME_COLUMNS);
    self->panel = panel_centred(layout->board, width, MAX(lines, LEAST_ROWS) + PANEL_FRAME_ROWS);
    scroll_limit(&self->scroll, lines, panel_inside(self->panel).height);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const Pager *self = (const Pager *)dialog;
    const Area inside =
        panel_draw(screen->canvas, self->panel, screen_theme(screen), self->page.title);
    const int lines = text_page_draw(screen, &self->page, inside, self->scroll.top);
    panel_scrollbar(screen->canvas, inside, screen_theme(screen), (size_t)self->scroll.top,
                    (size_t)lines);
}

static void handle(Dialog *dialog, const Event *event)
{
    Pager *self = (Pager *)dialog;
    const Key key = event_key(event);
    if (pager_key_closes(key))
        dialog_close(dialog);
    else
        scroll_by(&self->scroll, pager_key_distance(key, self->scroll.rows));
}

static void release(Dialog *dialog)
{
    text_page_free(&((Pager *)dialog)->page);
}

bool dialogs_show_page(DialogStack *stack, TextPage *page, Error *error)
{
    static const Hint hints[] = {{"next page", NULL, ' '},
                                 {"previous page", NULL, 'b'},
                                 {"scroll", NULL, K_DOWN},
                                 {"close", NULL, K_ESCAPE},
                                 {0}};
    static const DialogType type = {
        .handle = handle, .lay_out = lay_out, .draw = draw, .release = release, .hints = hints};
    if (page->failed)
        return error_no_memory(error);
    Pager *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->page = *page;
    *page = (TextPage){0};
    return true;
}
