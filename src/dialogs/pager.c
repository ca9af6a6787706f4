/* Shows a page of text in a panel, and scrolls it with the keys of a pager. */
#include "dialog.h"

#include "tlife/base/memory.h"
#include "tlife/view/panel.h"

enum { PANEL_WIDTH = 100, FRAME_COLUMNS = 4, FRAME_ROWS = 2, LEAST_ROWS = 2 };

typedef struct {
    Dialog dialog;
    TextPage page;
    /*
     * The first line that is shown. A key may take it past the end, and lay_out() brings it back.
     */
    int top;
    /* From lay_out(): the panel, and how many rows of text fit in it. */
    Area panel;
    int rows;
} Pager;

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    Pager *self = (Pager *)dialog;
    const int width = panel_centred(layout->dialog, PANEL_WIDTH, 0).width;
    const int lines = text_page_draw(NULL, &self->page, (Area){0, 0, width - FRAME_COLUMNS, 0}, 0);
    self->panel = panel_centred(layout->dialog, width, MAX(lines, LEAST_ROWS) + FRAME_ROWS);
    self->rows = panel_inside(self->panel).height;
    self->top = CLAMP(self->top, 0, MAX(lines - self->rows, 0));
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const Pager *self = (const Pager *)dialog;
    const Area inside =
        panel_draw(screen->canvas, self->panel, screen_theme(screen), self->page.title);
    const int lines = text_page_draw(screen, &self->page, inside, self->top);
    panel_scrollbar(screen->canvas, inside, screen_theme(screen), (size_t)self->top, (size_t)lines);
}

static void handle(Dialog *dialog, const Event *event)
{
    static const Key synonyms[][2] = {{'j', K_DOWN},    {'k', K_UP},   {' ', K_PAGE_DOWN},
                                      {'b', K_PAGE_UP}, {'g', K_HOME}, {'G', K_END}};
    enum { FAR_DOWN = INT32_MAX / 2 };
    Pager *self = (Pager *)dialog;
    Key key = event_key(event);
    for (size_t i = 0; i < LENGTH(synonyms); i++)
        key = key == synonyms[i][0] ? synonyms[i][1] : key;

    if (key == 'q' || key == '?' || key == K_ENTER)
        dialog_close(dialog);
    else if (key == K_HOME || key == K_END)
        self->top = key == K_HOME ? 0 : FAR_DOWN;
    else
        self->top = (int)CLAMP(self->top + list_key_distance(key, self->rows), 0, FAR_DOWN);
}

static void release(Dialog *dialog)
{
    text_page_free(&((Pager *)dialog)->page);
}

bool dialogs_show_page(DialogStack *stack, TextPage *page, Error *error)
{
    static const Hint hints[] = {{"next page", NULL, ' '},
                                 {"page back", NULL, 'b'},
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
