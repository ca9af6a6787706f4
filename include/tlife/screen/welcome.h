/* The welcome that an empty board carries at the start: the name, a glider, and how to begin. */
#pragma once

#include "tlife/screen/screen.h"

/* The glider stops after this many generations, so that an idle editor can sleep. */
enum { WELCOME_GENERATIONS = 28 };
enum { WELCOME_TOUR_KEY = 't' };

/*
 * Whether WELCOME_TOUR_KEY starts the tour while the welcome is shown. It does unless the user has
 * bound it to something else, since its usual command, chat, has no use outside a hosted game.
 */
bool welcome_key_is_tour(const Editor *editor);
/* Draws over the board. `generation` is the glider's, from 0 to WELCOME_GENERATIONS. */
void welcome_draw(const Screen *screen, int generation);
