/* The population graph: a bar chart of the population at the generations that were sampled. */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/view/theme.h"

enum { GRAPH_CAPACITY = 512 };

/* The samples from generation `first` to generation `last`. Its bar shows the highest. */
typedef struct {
    Population low, high, latest;
    uint64_t first, last;
    /* Whether some generation between the two was not sampled. */
    bool has_gaps;
} GraphColumn;

/* A zeroed Graph is empty. */
typedef struct {
    GraphColumn columns[GRAPH_CAPACITY];
    size_t count;
} Graph;

/*
 * Adds a sample as a column of its own, unless it repeats the last sample. It first drops the
 * columns that reach `generation`, and the oldest column if the graph is full.
 */
void graph_add(Graph *graph, uint64_t generation, Population population);
/* Adds a sample to the last column if that then spans at most `span` generations, or else anew. */
void graph_add_grouped(Graph *graph, uint64_t generation, Population population, uint64_t span);
/* Adds the columns of `later`, in place of any that reach its first generation. */
void graph_append(Graph *graph, const Graph *later);
/* Draws a heading, which says if generations are missing, and the latest columns that fit. */
void graph_draw(Canvas *canvas, Area area, const Theme *theme, const Graph *graph);
