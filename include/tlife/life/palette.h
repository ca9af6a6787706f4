/* The colours in which cells are drawn in PNG and GIF images. */
#pragma once

#include <stdint.h>

/*
 * Each colour is 0xRRGGBB, and applies to the states to which the rule gives no colour of its own.
 * Dying states fade from `dying` towards `dead`, and states that are only marks get a faint shade
 * of `dying`. `grid` is the colour of the lines between cells.
 */
typedef struct {
    uint32_t dead, alive, dying, grid;
} Palette;
