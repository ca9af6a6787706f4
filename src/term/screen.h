/* Curses, as a means to turn a canvas into the fewest bytes. It never touches the terminal. */
#pragma once

#include "tlife/view/canvas.h"
#include "tty.h"

typedef struct Screen Screen;

/* For the kind of terminal that the environment names. */
Screen *screen_open(Error *error);
/* Takes NULL. */
void screen_close(Screen *screen);

Display screen_display(const Screen *screen);
const Switches *screen_switches(const Screen *screen);
/* Whether the clipboard's sequence will be understood or else ignored. */
bool screen_takes_clipboard(const Screen *screen);

/* Makes the next frame a whole one. */
void screen_forget(Screen *screen);
/* Appends the bytes that take the terminal from the last frame to `canvas`. */
void screen_render(Screen *screen, const Canvas *canvas, Buffer *bytes);
