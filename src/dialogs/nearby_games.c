/* The live list of the games that are announced on the local network. */
#include "tlife/dialogs/nearby_games.h"

#include "dialog.h"
#include "pager.h"

#include "tlife/base/memory.h"
#include "tlife/view/panel.h"

#include <ctype.h>
#include <stdio.h>

enum { PANEL_WIDTH = 110, PANEL_HEIGHT = 30, GAP = 2, NOTE_ROWS = 2, LEAST_ROWS_FOR_ALL = 7 };
/* The widths of the columns, and those of a row below which a column is left out. */
enum { PLAYERS_WIDTH = 7, ACCESS_WIDTH = 10 };
enum { WIDTH_FOR_RULE = 62, WIDTH_FOR_PLAYERS = 48, WIDTH_FOR_HOST = 34, WIDTH_FOR_ACCESS = 20 };
enum { COLUMN_TITLE, COLUMN_HOST, COLUMN_RULE, COLUMN_PLAYERS, COLUMN_ACCESS, COLUMN_COUNT };

static const struct {
    const char *label, *advice;
    Role role;
} accesses[] = {
    [ACCESS_UNKNOWN] = {"", "Press Enter to join.", ROLE_TEXT},
    [ACCESS_OPEN] = {"open", "Press Enter to join.", ROLE_GOOD},
    [ACCESS_ASK] = {"ask", "Press Enter to ask the host to let you in.", ROLE_GOOD},
    [ACCESS_CODE] = {"needs code", "Press Enter, then type the host's code.", ROLE_WARNING},
    [ACCESS_LOCKED] = {"locked", "Nobody can join until the host unlocks it.", ROLE_FAINT},
};

typedef struct {
    Dialog dialog;
    GameChoice *choice;
    ListCursor list;
    /* Why games cannot be looked for at the moment. Its message is empty if they can. */
    Error interruption;
} NearbyDialog;

/* The highlighted game, or NULL if there is none or it has gone. */
static const NearbyGame *chosen_game(const NearbyDialog *self)
{
    const NearbyGames *games = &self->choice->games;
    const size_t index = nearby_games_find(games, self->choice->chosen.id);
    return index < games->count ? &games->games[index] : NULL;
}

static void move_choice(NearbyDialog *self, int64_t distance)
{
    list_move(&self->list, distance);
    if (self->list.count > 0)
        self->choice->chosen = self->choice->games.games[self->list.chosen];
}

/* If the chosen game goes, no other takes its place, since Enter may be on its way. */
static void follow_choice(NearbyDialog *self)
{
    GameChoice *choice = self->choice;
    self->list.count = choice->games.count;
    if (self->list.count == 0)
        choice->chosen.id[0] = '\0';
    else if (!choice->chosen.id[0])
        choice->failure.message[0] = '\0';
    if (chosen_game(self) && chosen_game(self)->listing.access != choice->chosen.listing.access)
        choice->failure.message[0] = '\0';
    if (chosen_game(self))
        self->list.chosen = (size_t)(chosen_game(self) - choice->games.games);
    if (chosen_game(self) || !choice->chosen.id[0])
        move_choice(self, 0);
    else
        list_move(&self->list, 0);
}

static void accept_choice(NearbyDialog *self)
{
    const NearbyGame *game = chosen_game(self);
    if (game && game->listing.access == ACCESS_LOCKED) {
        error_set(&self->choice->failure, "the game is locked; ask the host to unlock it");
    } else if (game) {
        self->choice->is_accepted = true;
        dialog_close(&self->dialog);
    }
}

static void click(NearbyDialog *self, size_t index)
{
    if (index == self->list.chosen && chosen_game(self))
        accept_choice(self);
    else if (index < self->list.count)
        move_choice(self, (int64_t)index - (int64_t)self->list.chosen);
}

static void handle(Dialog *dialog, const Event *event)
{
    NearbyDialog *self = (NearbyDialog *)dialog;
    const Key key = event_key(event);
    const int64_t distance = pager_key_distance(key, self->list.rows);
    self->choice->failure.message[0] = '\0';
    if (key == K_ENTER)
        accept_choice(self);
    else if (key == 'q')
        dialog_close(dialog);
    else if (key_is_click(key))
        click(self, key - K_ITEM);
    else if (distance)
        move_choice(self, !chosen_game(self) && distance == 1 ? 0 : distance);
}

static void update(Dialog *dialog)
{
    NearbyDialog *self = (NearbyDialog *)dialog;
    GameChoice *choice = self->choice;
    if (choice->browser &&
        game_browser_collect(choice->browser, &choice->games, &self->interruption))
        self->interruption.message[0] = '\0';
    follow_choice(self);
}

typedef struct {
    Area panel, header, rows, divider, note, hints;
} NearbyLayout;

/* The list takes the whole window, whichever of the editor's bars are on. */
static NearbyLayout divide(const ScreenLayout *layout)
{
    Area window = {0, 0, layout->board.width, layout->hints.y + layout->hints.height};
    const Area above = panel_take_rows(&window, window.height - (window.height > 3));
    NearbyLayout parts = {panel_centred(above, PANEL_WIDTH, PANEL_HEIGHT), .hints = window};
    Area rest = panel_inside(parts.panel);
    const int extras = rest.height >= LEAST_ROWS_FOR_ALL;
    const int note_rows = extras ? NOTE_ROWS : rest.height > 1;
    parts.header = panel_take_rows(&rest, extras);
    parts.rows = panel_take_rows(&rest, rest.height - extras - note_rows);
    parts.divider = panel_take_rows(&rest, extras);
    parts.note = rest;
    return parts;
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    NearbyDialog *self = (NearbyDialog *)dialog;
    self->list.rows = divide(layout).rows.height;
    follow_choice(self);
}

/* Each column is clipped by itself, so that no text of a listing can pass for another column. */
static void draw_columns(const Screen *screen, Area row, const char *const texts[COLUMN_COUNT],
                         Role role, Role access_role)
{
    int widths[COLUMN_COUNT] = {
        [COLUMN_HOST] = row.width >= WIDTH_FOR_HOST ? row.width / 4 : 0,
        [COLUMN_RULE] = row.width >= WIDTH_FOR_RULE ? row.width / 6 : 0,
        [COLUMN_PLAYERS] = row.width >= WIDTH_FOR_PLAYERS ? PLAYERS_WIDTH : 0,
        [COLUMN_ACCESS] = row.width >= WIDTH_FOR_ACCESS ? ACCESS_WIDTH : 0,
        [COLUMN_TITLE] = row.width,
    };
    for (int i = COLUMN_TITLE + 1; i < COLUMN_COUNT; i++)
        widths[COLUMN_TITLE] -= widths[i] ? widths[i] + GAP : 0;
    for (int i = 0, x = row.x; i < COLUMN_COUNT && row.height > 0; i++) {
        canvas_text(screen->canvas, x, row.y, widths[i],
                    screen_style(screen, i == COLUMN_ACCESS ? access_role : role), texts[i]);
        x += widths[i] ? widths[i] + GAP : 0;
    }
}

static void draw_game(const NearbyDialog *self, const Screen *screen, Area row, size_t index)
{
    const NearbyGame *game = &self->choice->games.games[index];
    const GameListing *listing = &game->listing;
    const bool is_chosen = game == chosen_game(self);
    const Role role = is_chosen ? ROLE_CHOSEN : ROLE_TEXT;
    char host[2 * LISTING_TEXT_SIZE], players[16] = "";
    snprintf(host, sizeof host, "%s@%s", listing->host, game->machine);
    if (listing->players)
        snprintf(players, sizeof players, "%*u", PLAYERS_WIDTH, listing->players);
    const char *const texts[] = {listing->title[0] ? listing->title : "(no title)", host,
                                 listing->rule, players, accesses[listing->access].label};
    list_draw_row(screen, row, role, "", K_ITEM + (Key)index);
    draw_columns(screen, row, texts, role, is_chosen ? role : accesses[listing->access].role);
}

static void draw_failure(const Screen *screen, Area area, const Error *failure)
{
    char text[sizeof failure->message + 1];
    snprintf(text, sizeof text, "%s.", failure->message);
    text[0] = (char)toupper((unsigned char)text[0]);
    panel_paragraph(screen->canvas, area, 0, screen_style(screen, ROLE_ERROR), text);
}

static void draw_empty_list(const NearbyDialog *self, const Screen *screen, Area area)
{
    if (self->interruption.message[0])
        draw_failure(screen, area, &self->interruption);
    else
        panel_paragraph(screen->canvas, area, 0, screen_style(screen, ROLE_TEXT),
                        "Looking for games on the local network...\n\n"
                        "A game appears here once its host runs:  tlife host --announce\n"
                        "If you have its address, leave and run:  tlife join ADDRESS");
}

static void draw_note(const NearbyDialog *self, const Screen *screen, Area area)
{
    const NearbyGame *game = chosen_game(self);
    char text[400] = "";
    if (game)
        snprintf(text, sizeof text, "%s\nIt is at %s.", accesses[game->listing.access].advice,
                 game->address);
    else if (self->list.count > 0)
        snprintf(text, sizeof text, "The game that you chose has gone. Choose another.");
    if (self->choice->failure.message[0])
        draw_failure(screen, area, &self->choice->failure);
    else
        panel_paragraph(screen->canvas, area, 0, screen_style(screen, ROLE_FAINT), text);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    static const Hint hints[] = {{"join", NULL, K_ENTER},
                                 {"", NULL, K_UP},
                                 {"choose", NULL, K_DOWN},
                                 {"leave", NULL, 'q'},
                                 {0}};
    static const char *const headings[] = {"Game", "Host", "Rule", "Players", "Access"};
    const NearbyDialog *self = (const NearbyDialog *)dialog;
    NearbyLayout parts = divide(&screen->layout);
    Screen window = *screen;
    window.layout.hints = parts.hints;
    canvas_clear(screen->canvas, screen_style(screen, ROLE_TEXT));
    hints_draw(&window, self->list.count ? hints : &hints[LENGTH(hints) - 2], 0);
    panel_draw(screen->canvas, parts.panel, screen_theme(screen), "Games nearby");
    panel_divider(screen->canvas, parts.divider, screen_theme(screen));
    draw_note(self, screen, parts.note);
    if (self->list.count == 0) {
        draw_empty_list(self, screen, parts.rows);
        return;
    }
    draw_columns(screen, parts.header, headings, ROLE_TITLE, ROLE_TITLE);
    panel_scrollbar(screen->canvas, parts.rows, screen_theme(screen), self->list.top,
                    self->list.count);
    for (size_t i = self->list.top; i < self->list.count && parts.rows.height > 0; i++)
        draw_game(self, screen, panel_take_rows(&parts.rows, 1), i);
}

static void release(Dialog *dialog)
{
    editor_quit(dialog->editor);
}

bool nearby_games_open(DialogStack *stack, GameChoice *choice, Error *error)
{
    static const DialogType type = {
        .handle = handle, .lay_out = lay_out, .draw = draw, .update = update, .release = release};
    NearbyDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->choice = choice;
    choice->is_accepted = false;
    if (choice->browser)
        self->dialog.descriptor = game_browser_descriptor(choice->browser);
    update(&self->dialog);
    return true;
}
