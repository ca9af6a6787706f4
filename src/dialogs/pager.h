/* The keys and the scroll position of a dialog that shows a page of text. */
#pragma once

#include "tlife/input/event.h"

#include <stdbool.h>

/* A distance in lines that reaches past the end of any page. */
enum { SCROLL_TO_END = INT32_MAX / 2 };

typedef struct {
    /* The first line that is shown, and how many lines fit. */
    int top, rows;
} Scroll;

/* This may scroll past the end of the page, and scroll_limit() then brings it back. */
void scroll_by(Scroll *scroll, int64_t lines);
/* Fits the scroll position to a page of `lines` lines, of which `rows` are shown. */
void scroll_limit(Scroll *scroll, int lines, int rows);

/* How many lines down a key scrolls, as in less(1), or 0 if it does not scroll. */
int64_t pager_key_distance(Key key, int rows);
bool pager_key_closes(Key key);
