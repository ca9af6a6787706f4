/* What the scrolling lists in dialogs have in common. */
#pragma once

#include "tlife/screen/screen.h"

/* How many items a key moves by in a list that shows `rows` of them. It is 0 for other keys. */
int64_t list_key_distance(Key key, int rows);
/* Fills `row`, draws `text` in it, and makes a click on it press `key`. */
void list_draw_row(const Screen *screen, Area row, Role role, const char *text, Key key);
