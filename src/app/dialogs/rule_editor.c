/* The rule editor: a line to type in, two rows of toggles, and the well-known rules. */
#include "dialogs.h"

#include "tlife/base/text.h"
#include "tlife/life/rule3x3.h"
#include "tlife/view/panel.h"

#include <stdio.h>
#include <string.h>

typedef enum { FOCUS_TEXT, FOCUS_STAY, FOCUS_BORN, FOCUS_LIST } Focus;

enum { COUNTS = 9, FIRST_LISTED = K_ITEM + 2 * COUNTS };
enum { PANEL_WIDTH = 96, MEANING_ROWS = 3, TOGGLE_ROWS = 2, FIXED_ROWS = MEANING_ROWS + 6 };

/* The text is the one truth: the toggles and the list only write to it. */
typedef struct {
    Mode mode;
    LineEdit edit;
    /* Whether they wrote it, so that typing starts afresh. */
    bool is_written;
    Focus focus;
    int column;
    ListCursor list;
} RuleEditor;

/* Returns a new reference to the typed rule, or to the one in force if nothing is typed. */
static Rule *read_rule(const App *app, const RuleEditor *self, Error *error)
{
    Boundary boundary = {0};
    return self->edit.text[0] ? boundary_parse_with_rule(self->edit.text, &boundary, error)
                              : rule_retain(app->snapshot.rule);
}

/*
 * Copies the table that the toggles show: the typed rule's or, while the text is not a rule, that
 * of the rule in force. Returns false for a rule of another family, which has no toggles.
 */
static bool shown_table(const App *app, const RuleEditor *self, Rule3x3 *table)
{
    Error ignored;
    Rule *typed = read_rule(app, self, &ignored);
    const Rule3x3 *shown = rule_as_3x3(typed ? typed : app->snapshot.rule);
    const bool has_table = shown != NULL;
    if (has_table)
        *table = *shown;
    rule_release(typed);
    return has_table;
}

static void write_text(RuleEditor *self, const char *text)
{
    line_edit_free(&self->edit);
    line_edit_set(&self->edit, text);
    self->is_written = true;
}

static void flip(const App *app, RuleEditor *self)
{
    Rule3x3 rule;
    if (!shown_table(app, self, &rule) || self->column > rule3x3_neighbour_count(&rule))
        return;
    uint16_t *counts = self->focus == FOCUS_STAY ? &rule.survival : &rule.birth;
    *counts ^= (uint16_t)(1 << self->column);
    /* The table too, so that the letters of the other counts are kept. */
    const unsigned centre = self->focus == FOCUS_STAY ? BLOCK_CENTRE : 0;
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if ((block & BLOCK_CENTRE) == centre &&
            __builtin_popcount(block & rule3x3_neighbour_mask(&rule)) == self->column &&
            rule3x3_lives(&rule, block) != (*counts >> self->column & 1))
            rule.table[block / 64] ^= (uint64_t)1 << block % 64;

    char text[LINE_SIZE];
    const char *suffix = strchr(self->edit.text, ':');
    snprintf(text, sizeof text, "%s%.64s",
             (rule.totalistic ? rule3x3_text_survival_first : rule3x3_text_lettered)(&rule).text,
             suffix ? suffix : "");
    write_text(self, text);
}

static void choose_listed(RuleEditor *self, int64_t distance)
{
    const NamedRule *rules = rule_catalogue(&self->list.count);
    list_move(&self->list, distance);
    self->focus = FOCUS_LIST;
    write_text(self, rules[self->list.chosen].name);
}

static void accept(App *app, RuleEditor *self)
{
    Error ignored;
    char text[LINE_SIZE];
    Rule *rule = read_rule(app, self, &ignored);
    /* What is wrong is on show already, and the text stays to be mended. */
    if (!rule)
        return;
    rule_release(rule);
    text_copy(text, sizeof text, self->edit.text);
    recall_add(&app->recall, self->edit.prompt, self->edit.text);
    mode_close(app);
    if (text[0])
        app_command(app, "rule %s", text);
}

static void click(App *app, RuleEditor *self, Key item)
{
    if (item < FIRST_LISTED) {
        self->focus = item - K_ITEM < COUNTS ? FOCUS_STAY : FOCUS_BORN;
        self->column = (int)((item - K_ITEM) % COUNTS);
        flip(app, self);
    } else if (self->focus == FOCUS_LIST && item - FIRST_LISTED == self->list.chosen) {
        accept(app, self);
    } else {
        choose_listed(self, (int64_t)(item - FIRST_LISTED) - (int64_t)self->list.chosen);
    }
}

/* False for a key that belongs to the text. */
static bool steer(App *app, RuleEditor *self, Key key)
{
    const bool on_toggles = self->focus == FOCUS_STAY || self->focus == FOCUS_BORN;
    const int64_t distance = list_key_distance(key, self->list.rows);
    const bool leaves_list = key == K_UP && self->list.chosen == 0;
    if (self->focus == FOCUS_LIST && distance && !leaves_list)
        choose_listed(self, distance);
    else if (key == K_DOWN && self->focus == FOCUS_BORN)
        choose_listed(self, 0);
    else if (key == K_DOWN && (on_toggles || self->edit.recalled == 0))
        self->focus++;
    else if (key == K_UP && self->focus != FOCUS_TEXT)
        self->focus--;
    else if (on_toggles && (key == K_LEFT || key == K_RIGHT))
        self->column = (self->column + (key == K_LEFT ? COUNTS - 1 : 1)) % COUNTS;
    else if (on_toggles && key == ' ')
        flip(app, self);
    else
        return false;
    return true;
}

static void handle(App *app, Mode *mode, const Event *event)
{
    RuleEditor *self = (RuleEditor *)mode;
    const Key key = event_key(event);
    if (key == K_ENTER) {
        accept(app, self);
    } else if (key_is_click(key)) {
        click(app, self, key);
    } else if (!steer(app, self, key)) {
        if (self->is_written && self->focus != FOCUS_TEXT && (key_is_text(key) || !key))
            line_edit_set(&self->edit, "");
        if (line_edit_handle(app, &self->edit, event)) {
            self->focus = FOCUS_TEXT;
            self->is_written = false;
        }
    }
}

static void explain(Buffer *text, const Rule *rule)
{
    const NamedRule *known = rule_lookup(rule);
    if (rule_short_text(rule))
        buffer_printf(text, "%s = ", rule_short_text(rule));
    buffer_add_text(text, rule_display_text(rule));
    if (known)
        buffer_printf(text, " (%s)", known->name);
    buffer_add_text(text, ": ");
    rule_explain(rule, text);
}

static void draw_text(const App *app, const RuleEditor *self, Canvas *canvas, Area *room)
{
    Buffer text = {0};
    Area line = panel_take_rows(room, 1);
    const Rule3x3 *table = rule_as_3x3(app->snapshot.rule);
    buffer_printf(&text, "Rule [%s]: ",
                  table ? rule3x3_text_survival_first(table).text : rule_text(app->snapshot.rule));
    const int used = canvas_text(canvas, line.x, line.y, line.height * line.width / 2,
                                 screen_style(app, canvas, ROLE_KEY), buffer_text(&text));
    line_edit_draw(&self->edit, canvas,
                   (Area){line.x + used, line.y, line.width - used, line.height},
                   screen_style(app, canvas, ROLE_TEXT), self->focus == FOCUS_TEXT);

    Error error;
    Rule *rule = read_rule(app, self, &error);
    const bool is_good = rule != NULL;
    buffer_clear(&text);
    if (is_good)
        explain(&text, rule);
    rule_release(rule);
    const Area meaning = panel_take_rows(room, CLAMP(room->height - TOGGLE_ROWS, 1, MEANING_ROWS));
    if (!line_edit_draw_choices(
            app, &self->edit, canvas,
            (Area){meaning.x, meaning.y, meaning.width, MIN(meaning.height, 1)}))
        panel_paragraph(canvas, meaning, 0,
                        screen_style(app, canvas, is_good ? ROLE_TEXT : ROLE_ERROR),
                        is_good ? buffer_text(&text) : error.message);
    buffer_free(&text);
}

static void draw_toggles(App *app, const RuleEditor *self, Canvas *canvas, Area line, Focus row)
{
    Rule3x3 rule;
    if (!shown_table(app, self, &rule))
        return;
    const unsigned counts = row == FOCUS_STAY ? rule.survival : rule.birth;
    canvas_text(canvas, line.x, line.y, line.height * line.width,
                screen_style(app, canvas, ROLE_TITLE), row == FOCUS_STAY ? "Stay" : "Born");
    const bool is_roomy = line.width >= 5 + 4 * COUNTS;
    for (int count = 0; line.height && count <= rule3x3_neighbour_count(&rule); count++) {
        const bool is_on = counts >> count & 1;
        const bool has_focus = self->focus == row && self->column == count;
        const Area spot = {line.x + (is_roomy ? 6 + 4 * count : 5 + 3 * count), line.y, 3, 1};
        char text[16];
        snprintf(text, sizeof text, is_on ? "[%d]" : " %d ", count);
        canvas_text(canvas, spot.x, spot.y, line.x + line.width - spot.x,
                    screen_style(app, canvas,
                                 has_focus ? ROLE_CHOSEN
                                 : is_on   ? ROLE_GOOD
                                           : ROLE_FAINT),
                    text);
        hotspot_add(app,
                    (Hotspot){spot, K_ITEM + (Key)count + (row == FOCUS_BORN ? COUNTS : 0), NULL});
    }
}

static void draw_list(App *app, RuleEditor *self, Canvas *canvas, Area rows)
{
    const NamedRule *rules = rule_catalogue(&self->list.count);
    self->list.rows = rows.height;
    list_move(&self->list, 0);
    panel_scrollbar(canvas, rows, app->look.theme, self->list.top, self->list.count);
    for (size_t i = self->list.top; i < self->list.count && rows.height > 0; i++) {
        const Area line = panel_take_rows(&rows, 1);
        const bool is_chosen = self->focus == FOCUS_LIST && i == self->list.chosen;
        const Style style = screen_style(app, canvas, is_chosen ? ROLE_CHOSEN : ROLE_TEXT);
        char text[300];
        snprintf(text, sizeof text, "%-18s %-14s %s", rules[i].name, rules[i].rule,
                 rules[i].summary);
        canvas_fill(canvas, line, ' ', style);
        canvas_text(canvas, line.x, line.y, line.width, style, text);
        hotspot_add(app, (Hotspot){line, FIRST_LISTED + (Key)i, NULL});
    }
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    RuleEditor *self = (RuleEditor *)mode;
    const Area outer = panel_centred(screen_dialog_area(app), PANEL_WIDTH, FIXED_ROWS + 10);
    Area room = panel_draw(canvas, outer, app->look.theme, "Rule");
    draw_text(app, self, canvas, &room);
    draw_toggles(app, self, canvas, panel_take_rows(&room, 1), FOCUS_STAY);
    draw_toggles(app, self, canvas, panel_take_rows(&room, 1), FOCUS_BORN);
    panel_take_rows(&room, 1);
    draw_list(app, self, canvas, room);
}

static void release(App *app, Mode *mode)
{
    (void)app;
    line_edit_free(&((RuleEditor *)mode)->edit);
}

bool rule_editor_open(App *app, const char *text, Error *error)
{
    static const Hint hints[] = {{"apply", NULL, K_ENTER},
                                 {"toggles and list", NULL, K_DOWN},
                                 {"flip a toggle", NULL, ' '},
                                 {"cancel", NULL, K_ESCAPE},
                                 {0}};
    static const ModeType type = {handle, draw, hints, .release = release};
    RuleEditor *self = mode_open(app, &type, sizeof *self, error);
    if (!self)
        return false;
    self->edit.prompt = "Rule";
    self->edit.command = command_find("rule");
    line_edit_set(&self->edit, text);
    return true;
}
