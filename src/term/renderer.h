/*
 * Uses curses to turn a canvas into the bytes that update the terminal from the previous frame. It
 * only produces the bytes, and never reads or writes the terminal.
 */
#pragma once

#include "tlife/view/canvas.h"
#include "tty.h"

typedef struct Renderer Renderer;

/* Opens a renderer for the terminal type in $TERM, and sets LC_CTYPE from the environment. */
Renderer *renderer_open(Error *error);
/* `renderer` may be NULL. */
void renderer_close(Renderer *renderer);

Display renderer_display(const Renderer *renderer);
const ScreenSequences *renderer_screen_sequences(const Renderer *renderer);
/* Whether it is safe to send the clipboard sequence: the terminal will obey it or ignore it. */
bool renderer_supports_clipboard(const Renderer *renderer);

/* Makes the next frame redraw the whole screen. */
void renderer_invalidate(Renderer *renderer);
/* Appends the bytes that change the screen from the previous frame to `canvas`. */
void renderer_render(Renderer *renderer, const Canvas *canvas, Buffer *bytes);
