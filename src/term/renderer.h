/*
 * Uses curses to turn a canvas into the bytes that update the terminal from the previous frame. It
 * only produces the bytes, and never reads or writes the terminal.
 */
#pragma once

#include "capabilities.h"

typedef struct Renderer Renderer;

/* Opens a renderer for the terminal type in $TERM, and sets LC_CTYPE from the environment. */
Renderer *renderer_open(Error *error);
/* `renderer` may be NULL. */
void renderer_close(Renderer *renderer);

const Capabilities *renderer_capabilities(const Renderer *renderer);

/* Makes the next frame redraw the whole screen. */
void renderer_invalidate(Renderer *renderer);
/* Appends the bytes that change the screen from the previous frame to `canvas`. */
void renderer_render(Renderer *renderer, const Canvas *canvas, Buffer *bytes);
