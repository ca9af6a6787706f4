/* A board whose world is in this process. It is shared by local*.c, and private to them. */
#pragma once

#include "autosave.h"
#include "board_internal.h"

#include "tlife/world/edit_record.h"

/* What is remembered of a guest's drawing from one edit to the next. */
typedef struct {
    /* The serial number of the guest whose brush it is. */
    uint64_t author;
    /* The state that the guest's last toggle gave its cell, which a drag goes on with. */
    uint8_t state;
    /* The revision of the world after the guest's last stroke. */
    uint64_t revision;
    EditRecord last_edit;
} GuestBrush;

/* What board_roll_back() restores, besides the world. */
typedef struct {
    Pace pace;
    Viewport viewport;
    Point cursor;
    Boundary last_grid;
    Selection selection;
    uint8_t draw_state;
    ColouringKind colouring;
} RollbackPoint;

/* The state of BoardStart's `fills_window`. */
typedef struct {
    bool is_on;
    /* Whether the window has changed size since the grid was last fitted to it. */
    bool is_outdated;
    /* The scale at which the grid fills the window, which zooming does not change. */
    int scale;
} WindowGrid;

typedef struct {
    Board board;
    Runner *runner;
    /* The area for rain that was sent with the latest task. */
    Rect rain_area_sent;
    /* The memory that the engine still took after board_free_cache(). */
    uint64_t uncached_bytes;
    bool autosaves;
    Autosave autosave;
    RollbackPoint rollback;
    WindowGrid window_grid;

    /* NULL unless the board is open to guests. */
    Host *host;
    HostView view_sent;
    HostPointer pointer_sent;
    bool is_editing_for_guests;
    /* Only the world's thread touches these, until it has stopped. */
    GuestBrush guest_brushes[MAX_GUESTS];
} LocalBoard;

extern const BoardType local_board_type;

/* NULL if the board is remote. Like strchr(), it drops the const. */
static inline LocalBoard *as_local(const Board *board)
{
    return board->type == &local_board_type ? (LocalBoard *)board : NULL;
}

/* local_tasks.c */

void local_start_task(Board *board, Task *task);
/*
 * Calls the completions of finished jobs and frees them. If `is_closing`, all count as cancelled.
 */
void local_finish_tasks(LocalBoard *local, Job *jobs, bool is_closing);
/* If it is raining, has the rain fall on what is now in view. */
void local_move_rain(LocalBoard *local);

/* local_strokes.c */

bool local_draw_strokes(Board *board, const Stroke *strokes, size_t count, Completion completion,
                        Error *error);

/* guest_edits.c */

/* Submits the next batch of the edits that guests have sent, unless one is being made. */
void local_make_guest_edits(LocalBoard *local);

/* local_files.c */

bool local_save(Board *board, const SaveRequest *request, Completion completion, Error *error);

/* window_grid.c */

/* Resizes the grid if it fills the window, is blank, and the window has changed. */
void local_fit_grid_to_window(LocalBoard *local);

/* local_hosting.c */

/* Tells the guests the host's view and pace, if they have changed. */
void local_send_view(LocalBoard *local);
bool local_say(Board *board, const char *text, Error *error);
void local_request_cpu_load(Board *board);
void local_read_chat_room(Board *board, ChatRoom *chat_room);
