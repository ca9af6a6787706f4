/* The state of the editor, shared by everything in this folder. */
#pragma once

#include "autosave.h"
#include "keymap.h"
#include "line_edit.h"
#include "message.h"
#include "mode.h"
#include "origins.h"
#include "party/party.h"
#include "task.h"

#include "tlife/app/launch.h"
#include "tlife/audio/audio.h"
#include "tlife/view/colouring.h"
#include "tlife/view/graph.h"
#include "tlife/view/viewport.h"
#include "tlife/world/edit.h"

/* How the board is shown. None of it changes the cells. */
typedef struct {
    const Theme *theme;
    Colouring colouring;
    bool grid, sharp, neighbours, graph, keep_fitting;
    /* Until then a guest has the host's. */
    bool has_own_colouring;
    /* The named scale last asked for: fitting zooms in no further. */
    int home_scale;
} Look;

/* Cells that follow the cursor until they are placed. */
typedef struct {
    /* Its cells are NULL when nothing floats. */
    Clip clip;
    /* The generations that it has been stepped. */
    uint64_t age;
    /* The cell of the clip that is under the cursor. */
    Point grip;
    PasteMode mode;
    /* Where the cells came from, if they are being moved. */
    Rect vacated;
    /* As they would land with the cursor at `preview_cursor`; NULL when that is not worked out. */
    Pattern *preview;
    Point preview_cursor;
} Floating;

typedef enum { DRAG_NONE, DRAG_PAINT, DRAG_SELECT, DRAG_PAN } DragKind;

typedef struct {
    DragKind kind;
    int x, y;
    /* The cell under the pointer. On a torus, past the grid once a selection crosses a seam. */
    Point cell;
} Drag;

/* Events that wait for a task's answer. Each owns its pasted bytes. */
typedef struct {
    Event *events;
    size_t first, count, capacity;
} HeldEvents;

struct App {
    int width, height;
    Nanoseconds now;
    bool is_finished;

    /* NULL until app_start(). All that is known of the world is in `snapshot`. */
    Runner *runner;
    Snapshot snapshot;
    /* Submitted and not yet collected, oldest first. */
    Task *tasks;
    HeldEvents held;
    /* Whether the next picture is worth a moment's wait for the runner. */
    bool expects_snapshot;
    /* NULL unless this is a hosted game. A guest has no runner. */
    Party *party;

    Pace pace;
    /* The generations between the last two pictures of play. */
    uint64_t stride;
    bool auto_pauses;
    Rain rain;
    double density;
    Origins origins;
    /* The last bounded universe, for when `b` comes round to it again. */
    Boundary last_grid;
    bool is_scattered, told_of_edge;
    Autosave autosave;

    Viewport viewport;
    Look look;
    Graph graph;
    Audio *audio;

    Point cursor;
    /* The state that is drawn. */
    uint8_t ink;
    bool pen_is_down;
    /* While `is_selecting`, the selection reaches from `anchor` to the cursor. */
    Rect selection;
    Point anchor;
    bool is_selecting;
    Drag drag;
    Clip clipboard;
    Point clipboard_grip;
    char *outgoing_text;
    Floating floating;

    /* Digits typed on the board: a count, or the start of a rule. */
    char digits[20];
    Keymap keymap;
    /* The dialog on top, if any. */
    Mode *mode;
    Hotspots hotspots;
    Recall recall;
    Messages messages;
    /* Config lines that wait for the world, each as "NUMBER COMMAND" and a NUL. */
    Buffer postponed;
};

/* app.c: takes in a new `snapshot`, given the generation of the one before. */
void app_adopt(App *app, uint64_t previous_generation);

/* input.c */
/* Handles the events that were held, as far as nothing holds them again. */
void input_release(App *app);
void input_discard(App *app);

/* board_input.c: events when no dialog is open. */
void board_handle(App *app, const Event *event);
KeyContext board_context(const App *app);
/* How to run a command line just now, for messages: its key, or ":line". */
KeyText board_key(const App *app, const char *line);

/* mouse.c */
bool mouse_handle(App *app, const Mouse *mouse, Error *error);

/* camera.c */
/* Brings the viewport, the sampled window and the rain's area in line with all else. */
void camera_update(App *app);
/* Also scrolls to it, and extends a selection. */
void camera_move_cursor(App *app, Point cell);
void camera_fit(App *app);
/* Fits only if there are cells and none is near the view. */
void camera_find_cells(App *app);
/* For a pattern that has just been opened. */
void camera_greet(App *app, bool fit);
/* Where random cells go: the grid, or along an unbounded side what is in sight. */
Rect camera_field(const App *app);

/* screen.c: where things go, from the top down. A part that has no room has no height. */
typedef struct {
    Area board, graph, status, message, hints;
} Layout;

Layout screen_layout(const App *app);
/* Where a dialog goes: the part of the board that the status line leaves. */
Area screen_dialog_area(const App *app);
Style screen_style(const App *app, const Canvas *canvas, Role role);

/* status.c: it may reach upwards from `line`. Returns its first row; `canvas` may be NULL. */
int status_draw(const App *app, Canvas *canvas, Area line);

/* hints.c */
void hints_draw(App *app, Canvas *canvas, Area line, const Hint *hints);
const Hint *hints_for_board(const App *app);

/* commands/sound.c */
void sound_service(App *app);
/* For the status line; NULL while nothing is on. */
const char *sound_status_word(const App *app);

/* config.c */
void config_run_postponed(App *app);

/* floating.c */
static inline bool is_floating(const App *app)
{
    return app->floating.clip.cells;
}

/* Takes over the clip's cells. */
void floating_begin(App *app, Clip clip, Point grip, Rect vacated);
void floating_end(App *app);
/* After a change to the clip. */
void floating_changed(App *app);
/* The clip where it would land now, for clip_free(). */
bool floating_placed(const App *app, Clip *placed, Error *error);
/* Borrowed; NULL when nothing floats. */
const Pattern *floating_preview(App *app);
