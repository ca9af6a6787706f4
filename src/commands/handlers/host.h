/* The checks that the commands of hosted games share. */
#pragma once

#include "../call.h"

#include "tlife/board/hosted_game.h"

/* Fails, saying how to start one, unless the board is in a hosted game. */
bool require_game(const Call *call, Error *error);
/* Returns the Host if the game is hosted here. Otherwise it sets the error and returns NULL. */
Host *require_host(const Call *call, Error *error);
