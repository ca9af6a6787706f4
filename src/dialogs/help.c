/* The help dialog: an overview on one screen, the list of all commands behind it, and a search. */
#include "help_pages.h"
#include "line_edit.h"
#include "open.h"
#include "pager.h"

#include "tlife/view/panel.h"

enum { PANEL_WIDTH = 100, PANEL_HEIGHT = 21, COLUMNS = 2, LEAST_COLUMN_WIDTH = 36 };

typedef struct {
    Dialog dialog;
    TextPage columns[COLUMNS];
    /* The commands that match the search. Without one, it may also begin with the overview. */
    TextPage list;
    bool list_has_overview;
    LineEdit search;
    /* Whether keys are typed into the search. Otherwise they are those of a pager. */
    bool is_typing;
    bool shows_list;
    Scroll scroll;
    /* From lay_out(): whether the overview fits in the panel. If not, it scrolls with the list. */
    bool overview_fits;
} HelpDialog;

typedef struct {
    Area panel, search, body, footer;
} HelpLayout;

static HelpLayout divide(const ScreenLayout *layout)
{
    HelpLayout parts = {.panel = panel_centred(layout->board, PANEL_WIDTH, PANEL_HEIGHT)};
    Area rest = panel_inside(parts.panel);
    parts.search = panel_take_rows(&rest, rest.height > 1);
    parts.body = panel_take_rows(&rest, rest.height - (rest.height > 8));
    parts.footer = rest;
    return parts;
}

static Area column_of(Area body, int column)
{
    const int width = (body.width + 4) / COLUMNS;
    return (Area){body.x + column * width, body.y, column ? body.width - width : width - 1,
                  body.height};
}

static void write_list(HelpDialog *self)
{
    const Editor *editor = self->dialog.editor;
    text_page_free(&self->list);
    self->list_has_overview = !self->overview_fits && !self->search.text[0];
    for (int column = 0; self->list_has_overview && column < COLUMNS; column++)
        help_add_overview(&self->list, editor, column);
    help_add_commands(&self->list, editor, self->search.text);
    if (self->list.count == 0)
        text_page_add_text(&self->list, self->list.failed ? "Out of memory." : "No matches.");
}

static bool shows_overview(const HelpDialog *self)
{
    return self->overview_fits && !self->shows_list && !self->search.text[0];
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    HelpDialog *self = (HelpDialog *)dialog;
    const Area body = divide(layout).body;
    self->overview_fits = body.width >= COLUMNS * LEAST_COLUMN_WIDTH;
    for (int column = 0; self->overview_fits && column < COLUMNS; column++)
        self->overview_fits =
            text_page_lines(&self->columns[column], column_of(body, column).width) <= body.height;
    if (self->list_has_overview != (!self->overview_fits && !self->search.text[0]))
        write_list(self);
    scroll_limit(&self->scroll, text_page_lines(&self->list, body.width), body.height);
}

static void draw_search(const HelpDialog *self, const Screen *screen, Area line)
{
    if (self->is_typing || self->search.text[0])
        line_edit_draw_labelled(&self->search, screen, line, "Search: ", self->is_typing);
    else
        canvas_text(screen->canvas, line.x, line.y, line.height * line.width,
                    screen_style(screen, ROLE_FAINT),
                    "Press / to search, or Space to list all the commands.");
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    static const Hint reading[] = {{"search", NULL, '/'},
                                   {"next page", NULL, ' '},
                                   {"previous page", NULL, 'b'},
                                   {"close", NULL, K_ESCAPE},
                                   {0}};
    static const Hint typing[] = {
        {"done", NULL, K_ENTER}, {"scroll", NULL, K_DOWN}, {"close", NULL, K_ESCAPE}, {0}};
    const HelpDialog *self = (const HelpDialog *)dialog;
    const HelpLayout parts = divide(&screen->layout);
    const bool is_guest = !board_permits(dialog_board(dialog), PERMISSION_CONTROL);
    hints_draw(screen, self->is_typing ? typing : reading, 0);
    panel_draw(screen->canvas, parts.panel, screen_theme(screen), "Help");
    draw_search(self, screen, parts.search);
    canvas_text(screen->canvas, parts.footer.x, parts.footer.y,
                parts.footer.height * parts.footer.width, screen_style(screen, ROLE_FAINT),
                is_guest ? "You are a guest. The host controls play, and decides who can draw."
                         : "A number repeats a key, as in 30n. Press : to type a command by name.");
    if (shows_overview(self)) {
        for (int column = 0; column < COLUMNS; column++)
            text_page_draw(screen, &self->columns[column], column_of(parts.body, column), 0);
        return;
    }
    const int lines = text_page_draw(screen, &self->list, parts.body, self->scroll.top);
    panel_scrollbar(screen->canvas, parts.body, screen_theme(screen), (size_t)self->scroll.top,
                    (size_t)lines);
}

static void edit_search(HelpDialog *self, const Event *event)
{
    self->is_typing = true;
    if (event_key(event) != K_TAB && line_edit_handle(&self->search, &self->dialog, event)) {
        self->scroll.top = 0;
        write_list(self);
    }
}

/* The overview counts as the page before the top of the list. */
static void turn_page(HelpDialog *self, int64_t distance)
{
    if (shows_overview(self) && distance < SCROLL_TO_END) {
        self->shows_list = distance > 0;
        return;
    }
    self->shows_list = distance > 0 || (self->scroll.top > 0 && distance > -SCROLL_TO_END);
    scroll_by(&self->scroll, distance);
}

static void handle(Dialog *dialog, const Event *event)
{
    HelpDialog *self = (HelpDialog *)dialog;
    const Key key = event_key(event);
    const int64_t distance = self->is_typing ? list_key_distance(key, self->scroll.rows)
                                             : pager_key_distance(key, self->scroll.rows);
    /* On the overview there is nothing to scroll back to, so b, g and k can begin a search. */
    const bool scrolls =
        distance > 0 || (distance < 0 && !(shows_overview(self) && key_is_text(key)));
    if (self->is_typing && key == K_ENTER)
        self->is_typing = false;
    else if (!self->is_typing && pager_key_closes(key))
        dialog_close(dialog);
    else if (scrolls)
        turn_page(self, distance);
    else if (!self->is_typing && key == '/')
        self->is_typing = true;
    else if (self->is_typing || key_is_text(key) || key == K_BACKSPACE || !key)
        edit_search(self, event);
}

static void release(Dialog *dialog)
{
    HelpDialog *self = (HelpDialog *)dialog;
    for (int column = 0; column < COLUMNS; column++)
        text_page_free(&self->columns[column]);
    text_page_free(&self->list);
    line_edit_free(&self->search);
}

bool help_open(DialogStack *stack, Error *error)
{
    static const DialogType type = {
        .handle = handle, .lay_out = lay_out, .draw = draw, .release = release};
    HelpDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->search.prompt = "Help";
    self->overview_fits = true;
    for (int column = 0; column < COLUMNS; column++)
        help_add_overview(&self->columns[column], self->dialog.editor, column);
    write_list(self);
    if (!self->list.failed && !self->columns[0].failed && !self->columns[1].failed)
        return true;
    dialog_close(&self->dialog);
    return error_no_memory(error);
}
