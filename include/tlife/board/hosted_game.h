/* The hosted game that a board is part of, whether it is hosted here or was joined as a guest. */
#pragma once

#include "tlife/board/board.h"
#include "tlife/net/host.h"

typedef enum {
    GAME_HOSTING,
    /* Connected, but the host has not let this guest in yet. */
    GAME_WAITING,
    /* Joined, but the host has not sent its board yet. */
    GAME_LOADING,
    GAME_JOINED,
    GAME_DISCONNECTED,
} GamePhase;

typedef struct {
    GamePhase phase;
    /* This user, as the host lists them. */
    Member self;
    ChatRoom chat_room;
    /* How many of the newest chat lines arrived in the last few seconds. */
    size_t recent_lines;
    /* The step of the tour that the host is at. */
    HostTour tour;
    /* These three are for a guest. The pointer counts as moving for a few seconds after it has. */
    HostPresence presence;
    HostPointer pointer;
    bool pointer_is_moving;
    /* Why the connection ended. It is set only in GAME_DISCONNECTED. */
    Error end_reason;
} HostedGame;

/* NULL if the board is not in a hosted game. It is valid until hosting stops. */
const HostedGame *board_game(const Board *board);
/* Whether it is a guest's, and the connection has not ended. */
bool board_is_connected(const Board *board);
/* Whether it is a guest's, and the host has sent no picture of it. */
bool board_lacks_first_frame(const Board *board);

/* The functions from here to the next blank line need a board that is in a hosted game. */
bool board_say(Board *board, const char *text, Error *error);
/* How many lines others have said since board_mark_chat_read(). */
size_t board_unread_lines(const Board *board);
void board_mark_chat_read(Board *board);
/* While this is on, the host's processor load in the roster is refreshed every second. */
void board_watch_cpu_load(Board *board, bool is_on);
/* Reads the roster and the chat again now, to see the effect of something just done to the host. */
void board_refresh_game(Board *board);

/* Whether a remote board keeps its view on the host's. Moving the view turns that off. */
bool board_follows_host(const Board *board);
/* Fails unless the board is remote. */
bool board_set_follow_host(Board *board, bool is_on, Error *error);

/* Fails if the board is remote, and the clip is too large to be sent to its host. */
bool board_check_stamp(const Board *board, const Clip *clip, Error *error);
/* These two need a remote board, and PERMISSION_STAMP. The host answers an undo in the chat. */
bool board_send_stamp(Board *board, const Clip *clip, PasteMode mode, Error *error);
bool board_send_undo(Board *board, Error *error);

/* Opens a local board to guests. Takes over `host`, even if it fails. */
bool board_start_hosting(Board *board, Host *host, Error *error);
/* Disconnects the guests. Does nothing unless the game is hosted here. */
void board_stop_hosting(Board *board);
/* NULL unless the game is hosted here. */
Host *board_host(const Board *board);
/* Whether the game is hosted here, and anyone has joined it. */
bool board_has_guests(const Board *board);
/* Call this for a hosted board before each frame. Its cursor shows only if `is_current`. */
void board_show_pointer_to_guests(Board *board, bool is_current);
/* Does nothing unless the game is hosted here. The caption is empty once the tour is over. */
void board_show_tour_to_guests(Board *board, const HostTour *tour);
