/* The furniture of dialogs: frames, wrapped text and scrolling lists. */
#pragma once

#include "tlife/view/theme.h"

/* `width` by `height` in the middle of `within`; all of a side that it would nearly fill. */
Area panel_centred(Area within, int width, int height);
/* Clears `outer`, frames it where there is room, and returns the inside. */
Area panel_draw(Canvas *canvas, Area outer, const Theme *theme, const char *title);
/* Takes `rows` off the top of *area and returns them. */
Area panel_take_rows(Area *area, int rows);

/*
 * Draws `text`, wrapped at spaces, without its first `skipped` lines. Returns how many lines the
 * whole takes, so that an area of no height measures it.
 */
int panel_paragraph(Canvas *canvas, Area area, int skipped, Style style, const char *text);
/* Marks on the frame, to the right of `rows`, which part of `total` lines they show. */
void panel_scrollbar(Canvas *canvas, Area rows, const Theme *theme, size_t top, size_t total);

/* A place in a list of `count` items, of which `rows` show from `top` on. */
typedef struct {
    size_t count, chosen, top;
    int rows;
} ListCursor;

/* Moves the choice, as far as the ends, and scrolls to keep it in sight. */
void list_move(ListCursor *list, int64_t items);
