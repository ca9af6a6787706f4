/*
 * The user's terminal: it shows a canvas, and turns what is typed into events. Only one can be open
 * at a time. Apart from opening, closing and suspending it, nothing here blocks, so the caller can
 * run its own poll() loop.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/image/terminal_image.h"
#include "tlife/input/event.h"
#include "tlife/view/canvas.h"

#include <poll.h>

typedef struct Terminal Terminal;

enum { TERMINAL_DESCRIPTORS = 2 };

/*
 * Takes over the terminal on standard output. Keys are read from that terminal too, so standard
 * input may be a file or a pipe, as in `tlife -`. If there is no terminal, the error suggests
 * `tlife run`. Until terminal_close(), anything printed to the terminal through standard output or
 * standard error is dropped. Sets LC_CTYPE from the environment.
 */
Terminal *terminal_open(Error *error);
/* Restores the terminal, which a fatal signal or exit() also does. `terminal` may be NULL. */
void terminal_close(Terminal *terminal);

/*
 * Sets the function that receives events; with NULL they are dropped. Ctrl-Z and Ctrl-L are
 * handled by the terminal and never reach it. SIGINT reaches it as Ctrl-C.
 */
void terminal_set_handler(Terminal *terminal, EventHandler *handler, void *context);
/*
 * Sets a function that is called just before the process is suspended, and again once it has the
 * terminal back. It may be NULL, and is given the context of terminal_set_handler().
 */
typedef void SuspendHandler(void *context, bool is_suspended);
void terminal_set_suspend_handler(Terminal *terminal, SuspendHandler *handler);

/*
 * The canvas to draw on. It has the size of the window. Its display learns the terminal's
 * background colour and its graphics shortly after the first frame, if the terminal reports them.
 */
Canvas *terminal_canvas(Terminal *terminal);
/*
 * Sets the graphics that the user wants, which at first is GRAPHICS_AUTO, and returns the protocol
 * that is in use, or GRAPHICS_OFF. It may change the display of the canvas, and clear it.
 */
GraphicsMode terminal_use_graphics(Terminal *terminal, GraphicsMode wanted);
/*
 * Returns false if the terminal has fallen behind, so that a frame drawn now would be skipped. The
 * next frame is then due at terminal_deadline().
 */
bool terminal_begin_frame(Terminal *terminal);
/*
 * Queues the canvas for output. The frame is skipped if the terminal has fallen behind. A slow one
 * gets the pixels over several frames, which are due at terminal_deadline().
 */
void terminal_show(Terminal *terminal);
/*
 * The longest text, in bytes, that terminal_copy() sends, or 0 if this kind of terminal has no
 * clipboard. A terminal never acknowledges the text, and many ignore it unless they are configured
 * to accept it.
 */
size_t terminal_clipboard_limit(const Terminal *terminal);
/* Queues `text` for the system clipboard, unless it is longer than terminal_clipboard_limit(). */
void terminal_copy(Terminal *terminal, const char *text);
/* Writes as much of the queued output as the terminal will accept now. */
void terminal_flush(Terminal *terminal);

/* Fills in the descriptors that become ready when terminal_update() has work to do. */
void terminal_descriptors(const Terminal *terminal,
                          struct pollfd descriptors[TERMINAL_DESCRIPTORS]);
/*
 * The time at which terminal_update() and a new frame are due even if no descriptor is ready, or
 * NEVER.
 */
Nanoseconds terminal_deadline(const Terminal *terminal);

typedef struct {
    /* Whether the canvas has been resized, or has to be drawn again after a suspension. */
    bool was_resized;
    /* The signal that asks the program to end (SIGHUP if the terminal has gone), or 0. */
    int exit_signal;
} TerminalChanges;

/* Passes waiting input to the handler, and acts on signals. Ctrl-Z suspends the process here. */
TerminalChanges terminal_update(Terminal *terminal);
