/* The list of who is in a hosted game. In it, the host has a key for each kind of moderation. */
#include "open.h"

#include "tlife/board/hosted_game.h"
#include "tlife/view/panel.h"

#include <stdio.h>
#include <string.h>

enum { PANEL_WIDTH = 46, HEADER_ROWS = 2 };

typedef struct {
    Dialog dialog;
    ListCursor list;
    /* The choice is kept by name, because people who join or leave shift the rows. */
    Nickname chosen;
    /* Whether to choose the next guest who is waiting once the chosen one has been removed. */
    bool moves_on;
} WhoDialog;

static const Roster *roster_of(const Dialog *dialog)
{
    return &board_game(dialog_board(dialog))->chat_room.roster;
}

/* Chooses the first guest who is waiting. Returns false if none is. */
static bool choose_waiting(WhoDialog *self)
{
    const Roster *roster = roster_of(&self->dialog);
    if (roster->waiting_count)
        self->chosen = roster->members[roster->count].name;
    return roster->waiting_count;
}

/* Moves the list's cursor to the chosen member, and returns them, or NULL if they have left. */
static const Member *find_chosen(WhoDialog *self)
{
    const Roster *roster = roster_of(&self->dialog);
    self->list.count = roster_length(roster);
    for (size_t i = 0; i < self->list.count; i++) {
        if (strcmp(roster->members[i].name.text, self->chosen.text) == 0) {
            self->list.chosen = i;
            return &roster->members[i];
        }
    }
    if (!self->moves_on || !choose_waiting(self))
        return NULL;
    self->moves_on = false;
    self->list.chosen = roster->count;
    return &roster->members[roster->count];
}

static void move_choice(WhoDialog *self, int64_t distance)
{
    list_move(&self->list, distance);
    self->moves_on = false;
    self->chosen = roster_of(&self->dialog)->members[self->list.chosen].name;
}

static void confirm_removal(Dialog *dialog, const char *command, const char *verb,
                            const Member *member)
{
    const char *name = member->name.text;
    Confirmation confirmation = {.yes = request_make(command, name)};
    Error error;
    snprintf(confirmation.text, sizeof confirmation.text, "%s %s?", verb, name);
    ((WhoDialog *)dialog)->moves_on = member->flags & MEMBER_IS_WAITING;
    if (!confirm_open(dialog->stack, &confirmation, &error))
        message_add_error(dialog_messages(dialog), &error);
}

static void admit(Dialog *dialog, const char *name)
{
    dialog_run_command(dialog, "admit", name);
    choose_waiting((WhoDialog *)dialog);
}

static void moderate(Dialog *dialog, const Member *member, Key key)
{
    if (key == 'L')
        dialog_run_command(dialog, roster_of(dialog)->is_locked ? "unlock" : "lock", "");
    else if (key == 'A')
        admit(dialog, EVERYONE);
    else if (!member)
        return;
    else if (key == 'a')
        admit(dialog, member->name.text);
    else if (key == 'm')
        dialog_run_command(dialog, member->flags & MEMBER_MUTED ? "voice" : "mute",
                           member->name.text);
    else if (key == 'd')
        dialog_run_command(dialog, member->flags & MEMBER_MAY_DRAW ? "deny" : "allow",
                           member->name.text);
    else if (key == 'K')
        confirm_removal(dialog, "kick", member->flags & MEMBER_IS_WAITING ? "Turn away" : "Kick",
                        member);
    else if (key == 'B')
        confirm_removal(dialog, "ban", "Ban", member);
}

static void handle(Dialog *dialog, const Event *event)
{
    WhoDialog *self = (WhoDialog *)dialog;
    const Member *member = find_chosen(self);
    Key key = event_key(event);
    key = key == 'j' ? K_DOWN : key == 'k' ? K_UP : key;
    if (key == 'w' || key == 'q' || key == K_ENTER)
        dialog_close(dialog);
    else if (key_is_click(key) && key - K_ITEM < self->list.count)
        move_choice(self, (int64_t)(key - K_ITEM) - (int64_t)self->list.chosen);
    else if (list_key_distance(key, self->list.rows))
        move_choice(self, list_key_distance(key, self->list.rows));
    else if (board_host(dialog_board(dialog)))
        moderate(dialog, member, key);
}

typedef struct {
    Area panel, header, rows;
} WhoLayout;

static WhoLayout divide(const Dialog *dialog, const ScreenLayout *layout)
{
    const int height = (int)roster_length(roster_of(dialog)) + HEADER_ROWS + PANEL_FRAME_ROWS;
    WhoLayout parts = {.panel = panel_centred(layout->board, PANEL_WIDTH, height)};
    parts.rows = panel_inside(parts.panel);
    parts.header = panel_take_rows(&parts.rows, MIN(HEADER_ROWS, parts.rows.height - 1));
    return parts;
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    WhoDialog *self = (WhoDialog *)dialog;
    find_chosen(self);
    self->list.rows = divide(dialog, layout).rows.height;
    list_move(&self->list, 0);
}

static void draw_member(const WhoDialog *self, const Screen *screen, Area row, size_t index)
{
    const HostedGame *game = board_game(dialog_board(&self->dialog));
    const Member *member = &game->chat_room.roster.members[index];
    const char *name = member->name.text;
    const bool is_chosen = strcmp(name, self->chosen.text) == 0;
    char text[80];
    snprintf(text, sizeof text, "%-*s %s%s%s%s%s%s", (int)sizeof member->name.text, name,
             index == 0 ? "Host " : "", member->flags & MEMBER_IS_WAITING ? "Waiting " : "",
             member->flags & MEMBER_MUTED ? "Mute " : "",
             member->flags & MEMBER_MAY_DRAW ? "Draw " : "",
             member->flags & MEMBER_IS_OUTDATED ? "Old tlife " : "",
             strcmp(name, game->self.name.text) == 0 ? "(you)" : "");
    list_draw_row(screen, row, is_chosen ? ROLE_CHOSEN : ROLE_TEXT, text, K_ITEM + (Key)index);
}

static const Hint *hints_for(const Dialog *dialog)
{
    static const Hint reading[] = {{"scroll", NULL, K_DOWN}, {"close", NULL, K_ESCAPE}, {0}};
    static const Hint moderating[] = {{"choose", NULL, K_DOWN},  {"allow drawing", NULL, 'd'},
                                      {"mute", NULL, 'm'},       {"kick", NULL, 'K'},
                                      {"ban", NULL, 'B'},        {"lock", NULL, 'L'},
                                      {"close", NULL, K_ESCAPE}, {0}};
    static const Hint admitting[] = {{"choose", NULL, K_DOWN},  {"let in", NULL, 'a'},
                                     {"let all in", NULL, 'A'}, {"turn away", NULL, 'K'},
                                     {"ban", NULL, 'B'},        {"lock", NULL, 'L'},
                                     {"close", NULL, K_ESCAPE}, {0}};
    if (!board_host(dialog_board(dialog)))
        return reading;
    return roster_of(dialog)->waiting_count ? admitting : moderating;
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const WhoDialog *self = (const WhoDialog *)dialog;
    const Roster *roster = roster_of(dialog);
    WhoLayout parts = divide(dialog, &screen->layout);
    hints_draw(screen, hints_for(dialog), 0);
    panel_draw(screen->canvas, parts.panel, screen_theme(screen), "Who is here");
    char header[80];
    snprintf(header, sizeof header, "CPU load on the host: %u%%%s", roster->load,
             roster->is_locked ? "   Locked" : "");
    panel_paragraph(screen->canvas, parts.header, 0, screen_style(screen, ROLE_FAINT), header);
    panel_scrollbar(screen->canvas, parts.rows, screen_theme(screen), self->list.top,
                    roster_length(roster));
    for (size_t i = self->list.top; i < roster_length(roster) && parts.rows.height > 0; i++)
        draw_member(self, screen, panel_take_rows(&parts.rows, 1), i);
}

static void release(Dialog *dialog)
{
    if (board_game(dialog_board(dialog)))
        board_watch_cpu_load(editor_mutable_board(dialog->editor), false);
}

bool who_open(DialogStack *stack, Error *error)
{
    static const DialogType type = {handle, lay_out, draw, .release = release, .needs_game = true};
    Board *board = editor_mutable_board(dialogs_editor(stack));
    WhoDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    const Roster *roster = roster_of(&self->dialog);
    /* If nobody is waiting, the first guest is chosen, or the host if there is nobody else. */
    if (!choose_waiting(self))
        self->chosen = roster->members[roster->count > 1 ? 1 : 0].name;
    board_watch_cpu_load(board, true);
    return true;
}
