/* The list of the games nearby, which fills the window until one is chosen or the user leaves. */
#pragma once

#include "tlife/dialogs/dialogs.h"
#include "tlife/discovery/browser.h"

/* What the list shows, and what came of it. It can be shown again after a join has failed. */
typedef struct {
    /* Where the games come from. If it is NULL, `games` is shown as it is. */
    GameBrowser *browser;
    NearbyGames games;
    /* The highlighted game, which has an empty id if there is none. */
    NearbyGame chosen;
    /* Whether the user asked to join it. */
    bool is_accepted;
    /* Why the last join failed. It is shown until the next key, unless it is empty. */
    Error failure;
} GameChoice;

/* Closing the list quits the editor. `choice` must outlive it. */
bool nearby_games_open(DialogStack *stack, GameChoice *choice, Error *error);
