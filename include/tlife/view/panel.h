/* Drawing helpers for dialogs: frames, wrapped text and scrolling lists. */
#pragma once

#include "tlife/view/theme.h"

/* What the frame of a panel takes from its width and its height. */
enum { PANEL_FRAME_COLUMNS = 4, PANEL_FRAME_ROWS = 2 };

/*
 * Returns an area of `width` by `height` in the middle of `within`. If it would nearly fill the
 * width or the height of `within`, it is stretched to fill it.
 */
Area panel_centred(Area within, int width, int height);
/* Clears `outer`, draws a titled frame if it is large enough, and returns the area inside. */
Area panel_draw(Canvas *canvas, Area outer, const Theme *theme, const char *title);
/* The inside that panel_draw() returns for `outer`, for laying out a panel without drawing it. */
Area panel_inside(Area outer);
/* Draws a line across a row of the inside of a framed panel, and joins it to the frame. */
void panel_divider(Canvas *canvas, Area row, const Theme *theme);
/* Removes up to `rows` rows from the top of *area, and returns the area that they cover. */
Area panel_take_rows(Area *area, int rows);

/*
 * Draws `text`, wrapped at spaces, leaving out its first `skipped` lines. Returns the number of
 * lines in the whole text, so an area of height 0 can be used to measure it.
 */
int panel_paragraph(Canvas *canvas, Area area, int skipped, Style style, const char *text);
/*
 * Draws a scrollbar on the frame to the right of `rows`, which show `total` lines from line `top`
 * on. Draws nothing if all the lines fit.
 */
void panel_scrollbar(Canvas *canvas, Area rows, const Theme *theme, size_t top, size_t total);

/*
 * The state of a scrolling list of `count` items. `chosen` is the highlighted item, and `rows`
 * items are visible, starting with item `top`.
 */
typedef struct {
    size_t count, chosen, top;
    int rows;
} ListCursor;

/* Moves the highlight by `items`, stopping at the ends, and scrolls to keep it visible. */
void list_move(ListCursor *list, int64_t items);
