/* Showing the games nearby on the terminal, for `tlife join` with no address. */
#pragma once

#include "options.h"

#include "tlife/ui/choose_game.h"

/* Takes over the terminal until the user has chosen a game or left. `choice` then says which. */
bool choose_game(const Options *options, GameChoice *choice, Error *error);
