/* What the lines under the board say of a hosted game. */
#include "state.h"

#include <string.h>

static bool is_own(const App *app, const ChatLine *line)
{
    if (app->party->host)
        return line->speaker == SPEAKER_HOST;
    return strcmp(line->name.text, visiting_outlook(app)->name.text) == 0;
}

static size_t count_unread(const App *app)
{
    const Party *party = app->party;
    size_t unread = 0;
    const ChatLine *line;
    for (uint64_t age = 0; age < party->chat_room.line_count - party->lines_read &&
                           (line = chat_room_line(&party->chat_room, age));
         age++)
        unread += line->speaker != SPEAKER_GAME && !is_own(app, line);
    return unread;
}

static void add_standing(const App *app, Buffer *text)
{
    const GuestState *guest_state = visiting_outlook(app);
    if (guest_state->has_ended)
        buffer_add_text(text, "disconnected");
    else
        buffer_printf(text, "guest%s%s%s", guest_state->flags & MEMBER_MAY_DRAW ? ", may draw" : "",
                      guest_state->flags & MEMBER_MUTED ? ", muted" : "",
                      app->party->is_following ? ", following" : "");
}

void party_status(const App *app, Buffer *text)
{
    const Party *party = app->party;
    if (!party)
        return;
    const Roster *roster = &party->chat_room.roster;
    if (party->guest)
        add_standing(app, text);
    else
        buffer_printf(text, "%zu guest%s%s", roster->count - 1, roster->count == 2 ? "" : "s",
                      roster->is_locked ? ", locked" : "");
    if (count_unread(app))
        buffer_printf(text, ", %zu unread", count_unread(app));
}

void party_describe_save(const App *app, Buffer *text)
{
    const Download *copy = guest_session_download(guest_session(app->party->guest));
    buffer_add_text(text, "Saving a copy");
    if (copy->state == DOWNLOAD_RECEIVING)
        buffer_printf(text, ": %s of %s", number_bytes(copy->text.length).text,
                      number_bytes(copy->size).text);
    buffer_add_text(text, "... Esc cancels.");
}

static void describe_visit(const App *app, Buffer *text)
{
    const GuestState *guest_state = visiting_outlook(app);
    if (guest_state->has_ended)
        buffer_printf(text, "Disconnected: %s. This is the last picture; %s quits.",
                      guest_state->end_reason.message, board_key(app, "quit").text);
    else if (guest_state->frame_count == 0)
        buffer_add_text(text, "Waiting for the host's board...");
    else if (guest_state->flags & MEMBER_MAY_DRAW)
        buffer_printf(text, "You may draw: arrows move, %s draws.", board_key(app, "toggle").text);
    else
        buffer_printf(text, "The host's board is empty so far. %s chats.",
                      board_key(app, "chat").text);
}

bool party_has_state_to_describe(const App *app)
{
    if (party_is_guest(app))
        return visiting_outlook(app)->has_ended || app->snapshot.population == 0;
    return app->party && app->party->chat_room.roster.count == 1 &&
           !app->party->chat_room.roster.is_locked;
}

void party_describe_state(const App *app, Buffer *text)
{
    if (party_is_guest(app))
        describe_visit(app, text);
    else
        buffer_printf(text, "Join with: %s", host_invitation(app->party->host).command);
}

/* clang-format off */
#define VIEW_HINTS                                                                          \
    {"quit", "quit", 0}, {"fit", "fit", 0}, {"in", "zoom-in", 0}, {"out", "zoom-out", 0},   \
    {"grid", "grid", 0}, {"colours", "colouring", 0}, {"help", "help", 0}, {0}
#define GUEST_HINTS                                                                         \
    {"chat", "chat", 0}, {"who", "who", 0}, {"follow", "follow", 0}, {"save", "save", 0},   \
    VIEW_HINTS
#define HOST_HINTS(first_label)                                                             \
    {first_label, "play-pause", 0}, {"step", "step", 0}, {"chat", "chat", 0},               \
    {"who", "who", 0}, {"rule", "rule", 0}, {"save", "save", 0}, {"open", "open", 0},       \
    {"quit", "quit", 0}, {"revert", "revert", 0}, {"undo", "undo", 0},                      \
    {"clear", "clear", 0}, {"help", "help", 0}, {0}
/* clang-format on */

const Hint *party_hints(const App *app)
{
    static const Hint paused[] = {HOST_HINTS("play ")}, playing[] = {HOST_HINTS("pause")};
    static const Hint watching[] = {GUEST_HINTS}, left[] = {VIEW_HINTS};
    static const Hint drawing[] = {{"draw", "toggle", 0}, {"pen", "pen", 0}, GUEST_HINTS};
    if (!party_is_guest(app))
        return app->snapshot.playing ? playing : paused;
    const GuestState *guest_state = visiting_outlook(app);
    return guest_state->has_ended                 ? left
           : guest_state->flags & MEMBER_MAY_DRAW ? drawing
                                                  : watching;
}
