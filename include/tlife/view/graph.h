/* The population graph: a bar chart of the population at each generation that was shown. */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/view/theme.h"

enum { GRAPH_CAPACITY = 512 };

/* A zeroed Graph is empty. */
typedef struct {
    struct {
        uint64_t generation;
        Population population;
    } points[GRAPH_CAPACITY];
    size_t count;
} Graph;

/*
 * Appends a point. It first drops the points at or after `generation`, and the oldest point if the
 * graph is full.
 */
void graph_add(Graph *graph, uint64_t generation, Population population);
/* Draws a heading, and below it one column for each of the latest points that fit. */
void graph_draw(Canvas *canvas, Area area, const Theme *theme, const Graph *graph);
