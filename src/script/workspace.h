/*
 * All of the editor's state that a script can see, as the script's own copy: a layer for each tab,
 * the clipboard and a few settings. It belongs to the script's thread, except while that thread
 * waits for the answer to a request. See channel.h.
 */
#pragma once

#include "script_clipboard.h"
#include "working_copy.h"

#include "tlife/editor/editor.h"
#include "tlife/view/viewport.h"

enum { LAYER_NAME_SIZE = 256 };

/* What a script has done to a view that the board does not show yet. They apply in this order. */
typedef struct {
    /* The area to fit, or RECT_NONE. */
    Rect fitted;
    bool has_scale, has_centre;
    int scale;
    Point centre;
} ViewChange;

typedef struct {
    WorkingCopy *copy;
    char name[LAYER_NAME_SIZE];
    Viewport viewport;
    /* Golly's magnification, which has steps that the viewport lacks. A cell is 2^mag pixels. */
    int mag;
    ViewChange view_change;
    uint8_t draw_state;
    /* Golly's option "autofit", and whether the script has set it since the last update. */
    bool keeps_fitting, sets_keeps_fitting;
    /* The colours that the script has set, each as 1 << 24 | 0xRRGGBB, or 0. They are not shown. */
    uint32_t colours[RULE_MAX_STATES];

    /* The layer's tab, or NULL until it has one. Only the editor's thread may use the board. */
    Board *board;
    /* Whether the tab had unsaved work before the script began, and whether it is in a game. */
    bool had_unsaved_work, is_in_game;
    /* The revision and the generation that the board had when the two were last the same. */
    uint64_t revision, generation;
    /* Where the script's changes begin in the board's history, once that is known. */
    bool has_undo_mark;
    uint64_t undo_mark;
    /* Whether the board has been given a new pattern, so that later ones need not count as new. */
    bool has_new_pattern;
} Layer;

/* Start it zeroed. */
typedef struct {
    Layer layers[EDITOR_MAX_BOARDS];
    size_t layer_count, current;
    ScriptClipboard clipboard;
    /* Golly's option "showgrid", and whether the script has set it since the last update. */
    bool shows_grid, sets_grid;
    /* Golly's option "tilelayers", which puts two tabs side by side. */
    bool is_split;
    /* Golly's option "stacklayers", and while it is on, the cells of all but the current layer. */
    bool is_stacked;
    Pattern *backdrop;
    /* The key from which the script's random cells and numbers are made. */
    uint64_t random_key;
} Workspace;

static inline Layer *workspace_layer(Workspace *workspace)
{
    return &workspace->layers[workspace->current];
}

void workspace_free(Workspace *workspace);
/* Works out `backdrop`, from layers whose documents have their cells. Without memory it is NULL. */
void workspace_stack_layers(Workspace *workspace);
/* Takes over the layer's reference to its working copy. There must be room for another layer. */
void workspace_insert_layer(Workspace *workspace, size_t index, const Layer *layer);
/* Takes a layer out, and gives the caller its reference to its working copy. */
Layer workspace_remove_layer(Workspace *workspace, size_t index);

/* These three change a layer's viewport, and record that for its board. */
void layer_fit(Layer *layer, Rect area);
void layer_set_centre(Layer *layer, Point centre);
void layer_set_mag(Layer *layer, int mag);
/* Returns the viewport, made to suit the rule and the boundary that the layer has now. */
Viewport *layer_viewport(Layer *layer);
/* Gives the layer the viewport of its board. */
void layer_adopt_viewport(Layer *layer, const Viewport *viewport);
