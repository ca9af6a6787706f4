/* A scene with all that it points to, for the tests of the board. */
#pragma once

#include "support/cells.h"
#include "tlife/view/scene.h"

#define FULL_DISPLAY ((Display){256, true})
#define COLOURLESS_DISPLAY ((Display){0, true})
#define ASCII_DISPLAY ((Display){0, false})

typedef struct {
    Viewport viewport;
    Pattern *cells, *floating;
    Colouring colouring;
    Sample sample;
    Scene scene;
    Canvas canvas;
    Buffer text;
} Stage;

/* An empty universe under Life on a canvas of its own. There is one stage, valid until the next. */
Stage *stage_open(int width, int height, int scale, const char *boundary);
void stage_set_cells(Stage *stage, Pattern *cells);
/* Samples the cells as the game does, repeating a torus. */
void stage_sample(Stage *stage);
/* Draws the last sample, and returns the canvas as text. */
const char *stage_redraw(Stage *stage, Display display);
const char *stage_draw(Stage *stage, Display display);
/* The first glyph of a cell that is in sight. */
Glyph stage_glyph(const Stage *stage, Point cell);

bool glyph_equal(Glyph a, Glyph b);
/* Any scale, boundary, area and place, the extremes often. */
Viewport random_viewport(Random *random);
/* A cell of the universe, often near the viewport's centre or the grid's edge. */
Point random_cell(Random *random, const Viewport *viewport);
