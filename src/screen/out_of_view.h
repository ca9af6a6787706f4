/*
 * Points to what is not on the screen: the live cells if none of them is in view, and otherwise the
 * rest of a grid that is larger than the window.
 */
#pragma once

#include "tlife/screen/screen.h"

/* Draws arrows at the sides of the board. */
void out_of_view_draw(const Screen *screen);
/* Each adds a sentence that names the key to press, or returns false if there is nothing to say. */
bool out_of_view_describe_cells(const Editor *editor, Buffer *text);
bool out_of_view_describe_grid(const Editor *editor, Buffer *text);
