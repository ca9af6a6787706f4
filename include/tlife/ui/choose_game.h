/* Using a new interface to choose among the games nearby, in place of opening a board. */
#pragma once

#include "tlife/dialogs/nearby_games.h"
#include "tlife/ui/ui.h"

/* The editor quits when a game is chosen or the user leaves. `choice` must outlive the Ui. */
bool ui_choose_game(Ui *ui, GameChoice *choice, Error *error);
