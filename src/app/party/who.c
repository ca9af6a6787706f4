/* The list of who is there, in which the host has a key for each kind of moderation. */
#include "state.h"

#include "../dialogs/dialogs.h"

#include "tlife/view/panel.h"

#include <stdio.h>
#include <string.h>

enum { PANEL_WIDTH = 46, HEAD_ROWS = 2 };

typedef struct {
    Mode mode;
    ListCursor list;
    /* The choice is a person, wherever comings and goings move them. */
    Nickname chosen;
} Who;

/* NULL if they have left. */
static const Member *find_chosen(Who *self, const Roster *roster)
{
    self->list.count = roster->count;
    for (size_t i = 0; i < roster->count; i++) {
        if (strcmp(roster->members[i].name.text, self->chosen.text) == 0) {
            self->list.chosen = i;
            return &roster->members[i];
        }
    }
    return NULL;
}

static void choose(Who *self, const Roster *roster, int64_t distance)
{
    list_move(&self->list, distance);
    self->chosen = roster->members[self->list.chosen].name;
}

static void moderate(App *app, const Member *member, Key key)
{
    const char *name = member->name.text;
    char line[COMMAND_LINE_SIZE];
    if (key == 'm') {
        app_command(app, "%s %s", member->flags & MEMBER_MUTED ? "voice" : "mute", name);
    } else if (key == 'd') {
        app_command(app, "%s %s", member->flags & MEMBER_MAY_DRAW ? "deny" : "allow", name);
    } else if (key == 'K' || key == 'B') {
        snprintf(line, sizeof line, "%s %s", key == 'K' ? "kick" : "ban", name);
        question_ask(app, (Answers){line, NULL}, "%s %s?", key == 'K' ? "Kick" : "Ban", name);
    }
    party_catch_up(app);
}

static void handle(App *app, Mode *mode, const Event *event)
{
    Who *self = (Who *)mode;
    const Roster *roster = &app->party->chat_room.roster;
    const Member *member = find_chosen(self, roster);
    Key key = event_key(event);
    key = key == 'j' ? K_DOWN : key == 'k' ? K_UP : key;
    if (key == 'w' || key == 'q' || key == K_ENTER)
        mode_close(app);
    else if (key >= K_ITEM && key - K_ITEM < roster->count)
        choose(self, roster, (int64_t)(key - K_ITEM) - (int64_t)self->list.chosen);
    else if (list_key_distance(key, self->list.rows))
        choose(self, roster, list_key_distance(key, self->list.rows));
    else if (app->party->host && key == 'L')
        app_command(app, roster->is_locked ? "unlock" : "lock");
    else if (app->party->host && member)
        moderate(app, member, key);
}

static void draw_member(App *app, Canvas *canvas, Area row, size_t index, bool is_chosen)
{
    const Member *member = &app->party->chat_room.roster.members[index];
    const bool is_self = app->party->host
                             ? index == 0
                             : strcmp(member->name.text, visiting_outlook(app)->name.text) == 0;
    char text[80];
    snprintf(text, sizeof text, "%-*s %s%s%s%s", NICKNAME_SIZE, member->name.text,
             index == 0 ? "Host " : "", member->flags & MEMBER_MUTED ? "Mute " : "",
             member->flags & MEMBER_MAY_DRAW ? "Draw " : "", is_self ? "(you)" : "");
    const Style style = screen_style(app, canvas, is_chosen ? ROLE_CHOSEN : ROLE_TEXT);
    canvas_fill(canvas, row, ' ', style);
    canvas_text(canvas, row.x, row.y, row.width, style, text);
    hotspot_add(app, (Hotspot){row, K_ITEM + (Key)index, NULL});
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    Who *self = (Who *)mode;
    const Roster *roster = &app->party->chat_room.roster;
    const Area outer =
        panel_centred(screen_dialog_area(app), PANEL_WIDTH, (int)roster->count + HEAD_ROWS + 2);
    Area rows = panel_draw(canvas, outer, app->look.theme, "Who is here");
    const Area head = panel_take_rows(&rows, MIN(HEAD_ROWS, rows.height - 1));
    char text[80];
    snprintf(text, sizeof text, "CPU load on the host: %u%%%s", roster->load,
             roster->is_locked ? "   Locked" : "");
    panel_paragraph(canvas, head, 0, screen_style(app, canvas, ROLE_FAINT), text);

    const bool is_there = find_chosen(self, roster);
    self->list.rows = rows.height;
    list_move(&self->list, 0);
    panel_scrollbar(canvas, rows, app->look.theme, self->list.top, roster->count);
    for (size_t i = self->list.top; i < roster->count && rows.height > 0; i++)
        draw_member(app, canvas, panel_take_rows(&rows, 1), i, is_there && i == self->list.chosen);
}

static void release(App *app, Mode *mode)
{
    (void)mode;
    app->party->load_due = NEVER;
}

bool cmd_who(App *app, const Call *call, Error *error)
{
    (void)call;
    static const Hint for_guests[] = {{"scroll", NULL, K_DOWN}, {"close", NULL, K_ESCAPE}, {0}};
    static const Hint for_host[] = {{"choose", NULL, K_DOWN},  {"let draw", NULL, 'd'},
                                    {"mute", NULL, 'm'},       {"kick", NULL, 'K'},
                                    {"ban", NULL, 'B'},        {"lock", NULL, 'L'},
                                    {"close", NULL, K_ESCAPE}, {0}};
    static const ModeType types[] = {{handle, draw, for_guests, .release = release},
                                     {handle, draw, for_host, .release = release}};
    Who *self = party_require(app, error)
                    ? mode_open(app, &types[app->party->host != NULL], sizeof *self, error)
                    : NULL;
    if (!self)
        return false;
    const Roster *roster = &app->party->chat_room.roster;
    self->chosen = roster->members[roster->count > 1].name;
    app->party->load_due = 0;
    return true;
}
