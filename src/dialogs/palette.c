/* The list of the rule's states, in which the user chooses the one to draw. */
#include "open.h"

#include "tlife/board/tools.h"
#include "tlife/screen/state_palette.h"
#include "tlife/view/panel.h"

enum { PANEL_WIDTH = 52 };

/* Item i of the list is state i + 1. */
typedef struct {
    Dialog dialog;
    ListCursor list;
} PaletteDialog;

static const Rule *rule_of(const Dialog *dialog)
{
    return board_snapshot(dialog_board(dialog))->rule;
}

static void choose(Dialog *dialog, size_t item)
{
    const Request request = request_make("ink", number_text(item + 1).text);
    dialog_close_and_run(dialog, &request);
}

static void handle(Dialog *dialog, const Event *event)
{
    PaletteDialog *self = (PaletteDialog *)dialog;
    Key key = event_key(event);
    key = key == 'j' ? K_DOWN : key == 'k' ? K_UP : key;
    if (key == K_ENTER || key == ' ')
        choose(dialog, self->list.chosen);
    else if (key_is_click(key))
        choose(dialog, key - K_ITEM);
    else if (key == 'q' || key == 'E')
        dialog_close(dialog);
    else
        list_move(&self->list, list_key_distance(key, self->list.rows));
}

static Area panel_area(const Dialog *dialog, const ScreenLayout *layout)
{
    return panel_centred(layout->board, PANEL_WIDTH,
                         rule_states(rule_of(dialog)) - 1 + PANEL_FRAME_ROWS);
}

/* A host may change the rule while the list is open, so the states are counted each time. */
static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    PaletteDialog *self = (PaletteDialog *)dialog;
    self->list.count = (size_t)rule_states(rule_of(dialog)) - 1;
    self->list.rows = panel_inside(panel_area(dialog, layout)).height;
    list_move(&self->list, 0);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const ListCursor *list = &((const PaletteDialog *)dialog)->list;
    Area rows = panel_draw(screen->canvas, panel_area(dialog, &screen->layout),
                           screen_theme(screen), "State to draw");
    panel_scrollbar(screen->canvas, rows, screen_theme(screen), list->top, list->count);
    for (size_t i = list->top; i < list->count && rows.height > 0; i++) {
        const Area row = panel_take_rows(&rows, 1);
        state_palette_draw_entry(screen, row, rule_of(dialog), (uint8_t)(i + 1),
                                 i == list->chosen ? ROLE_CHOSEN : ROLE_TEXT);
        hotspots_add(screen->hotspots, (Hotspot){.area = row, .key = K_ITEM + (Key)i});
    }
}

bool palette_open(DialogStack *stack, Error *error)
{
    static const Hint hints[] = {{"draw with this", NULL, K_ENTER},
                                 {"choose", NULL, K_DOWN},
                                 {"cancel", NULL, K_ESCAPE},
                                 {0}};
    static const DialogType type = {handle, lay_out, draw, .hints = hints, .expects_answer = true};
    PaletteDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->list.count = (size_t)rule_states(rule_of(&self->dialog)) - 1;
    self->list.chosen = board_draw_state(dialog_board(&self->dialog)) - 1U;
    return true;
}
