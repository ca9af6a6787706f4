/*
 * The extended Wechsler format, in which apgcodes spell cells. Strips of five rows are parted by
 * 'z'. Each column of a strip is a digit of base 32, its top cell lowest. 'w' and 'x' are two and
 * three empty columns, and 'y' with a digit of base 36 is four and that many more.
 *
 * More than two states take several such layers, parted by '_', one for each bit of a cell's
 * value: 1 if it is alive, and 4 * n - 2 if it is dying and has n generations left.
 */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/cell_list/cell_list.h"

#define SPELLING_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum {
    STRIP_HEIGHT = 5,
    MOST_LAYERS = 10,
    MOST_SPELT_CELLS = STRIP_HEIGHT * APGCODE_LONGEST_SPELLING,
};

static inline unsigned spelling_value(unsigned state, unsigned states)
{
    return state < 2 ? state : 4 * (states - state) - 2;
}

/* Replaces *best, which starts empty, if the cells spell shorter in some orientation. */
void spelling_improve(Lab *lab, const Cells *cells, Apgcode *best);
/* The code of cells that move in that way. */
Apgcode apgcode_of(Lab *lab, const Cells *cells, Motion motion);
/* The code that an object gets if it is too large to spell. */
Apgcode apgcode_oversized(Population population, Motion motion);
