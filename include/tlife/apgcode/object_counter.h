/* Counting the separate objects among cells that have settled. */
#pragma once

#include "tlife/apgcode/object_counts.h"
#include "tlife/cell_list/cell_list.h"

enum { REMEMBERED_SHAPES = 4096 };

/* Start it zeroed but for `lab`, and `counts`, to which it adds. */
typedef struct {
    Lab *lab;
    ObjectCounts *counts;
    /* Whether objects come from soups, and from which just now. */
    bool notes_soups;
    uint64_t soup;
    /* Groups of cells that were met before, each with the codes of its objects. */
    struct Shape *shapes;
} Counter;

void counter_add(Counter *counter, const char *code);
/*
 * The cells should repeat within `period`. Where they do so only thanks to the edges of a grid,
 * each group that does not repeat on the plane counts as APGCODE_UNCLASSIFIED.
 */
void counter_add_objects(Counter *counter, Cells *cells, uint64_t period);
/*
 * For cells that need not repeat as a whole. If each group of them repeats on its own, counts
 * them; otherwise counts nothing and returns false.
 */
bool counter_add_if_calm(Counter *counter, Cells *cells, uint64_t period);
void counter_free(Counter *counter);
