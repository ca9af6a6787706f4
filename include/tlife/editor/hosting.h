/* Starting a hosted game, which both `tlife host` and the `host` command do. */
#pragma once

#include "tlife/discovery/announcer.h"
#include "tlife/editor/editor.h"
#include "tlife/net/host.h"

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
 * Opens the current board to the game's guests, tells the user how they can join, and keeps any
 * listing current for as long as the game lasts. Leaves *game zeroed, even if it fails.
 */
bool editor_start_hosting(Editor *editor, NewGame *game, Error *error);
