/*
 * Draws the editor on a canvas: the board, the graph, and the three lines below them.
 *
 * Drawing only reads the editor. It changes nothing but the canvas and the list of hotspots.
 */
#pragma once

#include "tlife/editor/editor.h"
#include "tlife/screen/hotspots.h"

/* Where each part of the screen goes, from the top down. A part that has no room has no height. */
typedef struct {
    Area board, graph, status, message, hints;
    /* The room for dialogs: the board, less any rows that a wrapped status line takes from it. */
    Area dialog;
} ScreenLayout;

ScreenLayout screen_layout(const Editor *editor, int width, int height);
/* The `board` of screen_layout(), which is quicker to work out alone. */
Area screen_board_area(const Editor *editor, int width, int height);

/* All that a drawing function needs for one frame. */
typedef struct {
    const Editor *editor;
    ScreenLayout layout;
    Canvas *canvas;
    Hotspots *hotspots;
} Screen;

const Theme *screen_theme(const Screen *screen);
Style screen_style(const Screen *screen, Role role);

/* What the user is in the middle of, as far as it changes the screen under any dialog. */
typedef struct {
    /* The digits typed so far as a count, or "". */
    const char *digits;
    bool has_dialog, hides_cursor, hides_chat;
    /* Whether a dialog takes over the message line, and how many rows it needs from there up. */
    bool covers_message;
    int message_rows;
} InputState;

/* Paints the whole canvas, and replaces the hotspots. Dialogs are then drawn over it. */
void screen_draw(const Screen *screen, const InputState *input);
