/* Running the editor as either end of a hosted game. */
#pragma once

#include "console.h"
#include "options.h"

#include "tlife/net/guest.h"
#include "tlife/net/host.h"

/* Runs the editor, open to the guests of `host` unless that is NULL. Takes over `host`. */
ExitStatus edit_as_host(const Options *options, Host *host);
/* Runs the editor on the board of the game that `guest` has joined. Takes over `guest`. */
ExitStatus edit_as_guest(const Options *options, Guest *guest);
