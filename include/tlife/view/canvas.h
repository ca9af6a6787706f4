/* A screenful of styled characters, which the editor draws and the terminal shows. */
#pragma once

#include "tlife/base/buffer.h"

#include <stdint.h>

/* What the terminal can show. */
typedef struct {
    /* 0, 8 or 256. */
    int colours;
    bool unicode;
} Display;

enum { COLOUR_DEFAULT = -1 };
enum { STYLE_BOLD = 1, STYLE_DIM = 2, STYLE_REVERSE = 4, STYLE_UNDERLINE = 8 };

/* Colours are xterm's numbers, below Display.colours. */
typedef struct {
    int16_t foreground, background;
    uint8_t flags;
} Style;

#define STYLE_PLAIN ((Style){COLOUR_DEFAULT, COLOUR_DEFAULT, 0})

/* A rectangle of the screen, in characters. */
typedef struct {
    int x, y, width, height;
} Area;

/* `character` is 0 in the second column of a wide one. */
typedef struct {
    uint32_t character;
    Style style;
} Glyph;

/* Start it zeroed, but for `display`. Drawing is clipped, so any coordinates will do. */
typedef struct {
    Display display;
    int width, height;
    Glyph *glyphs;
    /* Where the terminal's own cursor shows, for typing. */
    bool has_caret;
    int caret_x, caret_y;
} Canvas;

bool area_has(Area area, int x, int y);
/* 0x0 if they do not meet. */
Area area_intersection(Area a, Area b);
bool style_equal(Style a, Style b);

/* False, with the size 0x0, when out of memory. */
bool canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);
Area canvas_area(const Canvas *canvas);
/* All spaces, and no caret. */
void canvas_clear(Canvas *canvas, Style style);
/* NULL outside the canvas. */
Glyph *canvas_at(const Canvas *canvas, int x, int y);
void canvas_put(Canvas *canvas, int x, int y, uint32_t character, Style style);
void canvas_fill(Canvas *canvas, Area area, uint32_t character, Style style);

/*
 * Draws UTF-8 text in at most `room` columns, ending with an ellipsis if it had to be cut, and
 * returns the number of columns used. A control or unassigned character shows as '?', and a
 * combining character is left out.
 *
 * On a display without Unicode, common symbols (arrows, box lines, dots, dashes, blocks) become
 * similar ASCII characters, and any other character becomes a '?' in each of its columns.
 */
int canvas_text(Canvas *canvas, int x, int y, int room, Style style, const char *text);
/* The columns that canvas_text() needs to draw all of `text`. It is the same on every display. */
int canvas_text_width(const char *text);

/* Appends the characters, a line for each row without its trailing spaces. */
void canvas_dump(const Canvas *canvas, Buffer *text);
