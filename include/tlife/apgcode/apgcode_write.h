/* Works out the apgcode of a periodic object. apgcode.h says what an apgcode is. */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/cell_list/cell_stepper.h"

/* A character encodes at most five cells, so an object with more cells than this is oversized. */
enum { APGCODE_MAX_CELLS = 5 * APGCODE_MAX_ENCODED_LENGTH };

/* Returns the code of cells that repeat as `motion` says. */
Apgcode apgcode_of(StudyContext *study, const CellList *cells, Motion motion);
/* Returns the code of an object that is too large to encode, such as "ov_p30". */
Apgcode apgcode_oversized(Population population, Motion motion);
/*
 * Encodes one phase, without a prefix, in each orientation that the rule allows. *best is replaced
 * by any result that is shorter, or equally long and earlier in ASCII order. Start with *best
 * empty. It stays empty if the cells are too large to encode.
 */
void apgcode_keep_shortest_encoding(StudyContext *study, const CellList *cells, Apgcode *best);
