/*
 * Draws the editor on a canvas: the tab bar, the boards, the graph, and the three lines below them.
 *
 * Drawing only reads the editor. It changes nothing but the canvas and the list of hotspots.
 */
#pragma once

#include "tlife/editor/editor.h"
#include "tlife/screen/hotspots.h"

/* Where each part of the screen goes, from the top down. A part that has no room has no height. */
typedef struct {
    Area tabs, captions;
    /*
     * The current board's part, and on a split screen that of the board beside it. It includes the
     * row of `tabs` if the grid needs that for the top of its frame.
     */
    Area board, other_board;
    Area graph, status, message, hints;
    /* This lies over a corner of the board, and includes its frame. */
    Area minimap;
} ScreenLayout;

ScreenLayout screen_layout(const Editor *editor, int width, int height);
/* The same, but its `board` spans both sides of a split screen, since dialogs may cover both. */
ScreenLayout screen_layout_for_dialogs(const Editor *editor, int width, int height);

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
    /* The digits typed so far as a count, and the keys typed so far if they spell a rule, or "". */
    const char *digits, *typed_rule;
    bool messages_are_fading;
    /* Whether a script is running, so that advice about the keys would be wrong. */
    bool has_script;
    /* Whether the board carries the welcome, and the generation of its glider. */
    bool has_welcome;
    int welcome_generation;

    bool has_dialog, hides_cursor, hides_chat, hides_edge;
    /* Whether a dialog takes over the message line, and how many rows it needs from there up. */
    bool covers_message;
    int message_rows;
    /* The rows that a dialog covers at the bottom of the board. The picture moves up for it. */
    int covered_rows;
} InputState;

/* Returns plain words for a kind of boundary, such as "dead edges" or "infinite plane". */
const char *boundary_description(BoundaryKind kind);

/* Paints the whole canvas, and replaces the hotspots. Dialogs are then drawn over it. */
void screen_draw(const Screen *screen, const InputState *input);
