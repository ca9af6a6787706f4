/* Starting a hosted game, which both `tlife host` and the `host` command do. */
#pragma once

#include "tlife/discovery/announcer.h"
#include "tlife/editor/editor.h"
#include "tlife/net/host.h"

/*
 * Opens the current board to guests, and adds messages that tell how they can join. Takes over
 * `host`, even if it fails.
 */
bool editor_start_hosting(Editor *editor, Host *host, Error *error);

/* A game that is listening, but has no board yet. */
typedef struct {
    Host *host;
    /* NULL unless the game is to be announced. */
    Announcer *announcer;
    /* Whether it listens on every address only because it is announced. */
    bool listens_to_announce;
} NewGame;

/*
 * Starts listening. With `announces`, the default is to listen on every address, and it fails if
 * the game cannot be announced. On failure *game is left zeroed.
 */
bool new_game_open(NewGame *game, HostOptions options, bool announces, Error *error);
/* Takes a zeroed one too. */
void new_game_close(NewGame *game);
/*
 * Does what editor_start_hosting() does, and keeps the game's listing current for as long as it is
 * hosted. Leaves *game zeroed, even if it fails.
 */
bool editor_start_game(Editor *editor, NewGame *game, Error *error);
