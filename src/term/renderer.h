/* Curses, as a means to turn a canvas into the fewest bytes. It never touches the terminal. */
#pragma once

#include "tlife/view/canvas.h"
#include "tty.h"

typedef struct Renderer Renderer;

/* For the kind of terminal that the environment names. */
Renderer *renderer_open(Error *error);
/* Takes NULL. */
void renderer_close(Renderer *renderer);

Display renderer_display(const Renderer *renderer);
const Switches *renderer_switches(const Renderer *renderer);
/* Whether the clipboard's sequence will be understood or else ignored. */
bool renderer_takes_clipboard(const Renderer *renderer);

/* Makes the next frame a whole one. */
void renderer_forget(Renderer *renderer);
/* Appends the bytes that take the terminal from the last frame to `canvas`. */
void renderer_render(Renderer *renderer, const Canvas *canvas, Buffer *bytes);
