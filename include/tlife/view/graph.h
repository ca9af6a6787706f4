/* The population of the generations that were shown, as a bar chart. */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/view/theme.h"

enum { GRAPH_CAPACITY = 512 };

/* Start it zeroed. */
typedef struct {
    struct {
        uint64_t generation;
        Population population;
    } points[GRAPH_CAPACITY];
    size_t count;
} Graph;

/* Forgets the points at or after `generation`, and the oldest when it is full. */
void graph_add(Graph *graph, uint64_t generation, Population population);
/* A heading, and below it a column for each of the latest points. */
void graph_draw(Canvas *canvas, Area area, const Theme *theme, const Graph *graph);
