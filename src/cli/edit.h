/* Running the editor as either end of a hosted game. */
#pragma once

#include "console.h"
#include "options.h"

#include "tlife/editor/hosting.h"
#include "tlife/net/guest.h"

/* Runs the editor, open to the guests of `game`. Takes over `game`. */
ExitStatus edit_as_host(const Options *options, NewGame game);
/* Runs the editor on the board of the game that `guest` has joined. Takes over `guest`. */
ExitStatus edit_as_guest(const Options *options, Guest *guest);
