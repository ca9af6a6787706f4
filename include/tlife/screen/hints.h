/* The bottom line of the screen, which lists the most useful keys. Each one can be clicked. */
#pragma once

#include "tlife/screen/screen.h"

/*
 * A word for what a key does. The key is the one bound to `command` or, if that is NULL, `key`. A
 * hint with an empty label shares that of the next one, as in "+/- speed". A list of hints ends
 * with one whose label is NULL.
 */
typedef struct {
    const char *label;
    const char *command;
    Key key;
} Hint;

/*
 * Draws as many hints as fit, in order, but always the last one, which leads to help or closes. If
 * the first `essential` of them would not fit, the hints are set closer together.
 */
void hints_draw(const Screen *screen, const Hint *hints, int essential);
