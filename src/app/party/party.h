/* A hosted game, at either end, as the rest of the editor sees it. With no party these are idle. */
#pragma once

#include "../command.h"
#include "../mode.h"

#include "tlife/library/library.h"
#include "tlife/net/game.h"
#include "tlife/view/viewport.h"

typedef struct Party Party;

/* party.c */
size_t party_watch(const App *app, struct pollfd *watches);
Nanoseconds party_deadline(const App *app);
void party_service(App *app);
void party_end(App *app);
bool party_is_guest(const App *app);
/* Whether a game that is hosted here has anyone in it. */
bool party_has_guests(const App *app);
/* NULL with no party. */
const Roster *party_roster(const App *app);
/* Tells the other end what is in sight. A guest who follows the host's view moves there first. */
void party_aim(App *app);

/* signs.c: the status line's field, which is empty with no party. */
void party_status(const App *app, Buffer *text);
/* For the message line: while a guest is saving, and while there is no message. */
void party_describe_save(const App *app, Buffer *text);
bool party_has_state_to_describe(const App *app);
void party_describe_state(const App *app, Buffer *text);
const Hint *party_hints(const App *app);

/* chat.c: the latest lines, over the foot of `board`. */
void chat_draw_news(App *app, Canvas *canvas, Area board);

/* visiting.c, for guests only. */
/* After an event: moving the view ends the following. */
void visiting_note_input(App *app, const Viewport *before);
bool visiting_draw(App *app, StrokeKind kind, Point from, Point to, Error *error);
/* Fails once the host has gone. */
bool visiting_can_save(const App *app, Error *error);
bool visiting_save(App *app, const SourceFile *target, Format format, Error *error);
/* Anyone may call these two. The second returns whether there was a save to cancel. */
bool visiting_is_saving(const App *app);
bool visiting_cancel_save(App *app);

Handler cmd_host, cmd_invite, cmd_chat, cmd_who, cmd_follow, cmd_mute, cmd_voice, cmd_allow,
    cmd_deny, cmd_kick, cmd_ban, cmd_unban, cmd_lock, cmd_unlock;
