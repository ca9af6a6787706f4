/*
 * A board is one open pattern, with its file, view, cursor, selection and floating paste.
 *
 * The cells are either in a world in this process (a local board) or in a host's (a remote board).
 * Both kinds have the same interface, and a remote board refuses what a guest may not do. All that
 * is known about the cells is in the board's snapshot, which board_update() replaces.
 *
 * A board belongs to one thread. The only calls that wait for the world's thread are
 * board_settle(), board_keep_unsaved_work(), board_take_universe() and board_close().
 *
 * The rest of the interface is in the other headers of this folder.
 */
#pragma once

#include "tlife/base/message_log.h"
#include "tlife/library/recovery.h"
#include "tlife/net/guest.h"
#include "tlife/world/pace.h"
#include "tlife/world/snapshot.h"

#include <poll.h>

typedef struct Board Board;

enum { BOARD_MAX_DESCRIPTORS = 6 };

typedef struct {
    /* Where the board reports what happens by itself, such as play stopping. */
    MessageLog *messages;
    /* Called for each new snapshot, with whether it is of a later generation. May be NULL. */
    void (*on_snapshot)(void *context, const Board *board, bool has_advanced);
    void *context;
    /* A board whose screen area, zoom and colouring the new one starts with, or NULL. */
    const Board *copy_view_from;
    /* The pool in which a local board's engine shares its memory limit, or NULL. */
    MemoryPool *memory;
    /* Marks the recovery copy, so that the boards of one editor can be recovered together. */
    RecoveryOwner owner;
} BoardOptions;

/* What a local board is told about the pattern that it starts with. */
typedef struct {
    SourceFile source;
    /* Whether to zoom out if that is needed to show all the cells. */
    bool fit;
    bool expects_cells_at_edge;
    /* Whether the grid was sized to the window. While it is blank, it then keeps to that size. */
    bool fills_window;
    /* Whether to keep a recovery copy of unsaved work on disk. */
    bool autosaves;
    /* A local board whose auto-pause and limit for undo the new one starts with, or NULL. */
    const Board *copy_settings_from;
} BoardStart;

/* Takes over `universe`, even if it fails. */
Board *board_open_local(Universe *universe, const BoardStart *start, const BoardOptions *options,
                        Error *error);
/* Takes over `guest`, even if it fails. */
Board *board_open_remote(Guest *guest, const BoardOptions *options, Error *error);
/* Cancels all work in progress and deletes the recovery copy. Takes NULL. */
void board_close(Board *board);
/*
 * Stops a local board for good, and hands its universe over to the caller. After that the board can
 * only be closed. Returns NULL for a remote board.
 */
Universe *board_take_universe(Board *board);

/* Fills in the descriptors that become ready when board_update() has work, and returns how many. */
size_t board_descriptors(const Board *board, struct pollfd descriptors[BOARD_MAX_DESCRIPTORS]);
/* When board_update() is due even if no descriptor is ready, or NEVER. */
Nanoseconds board_deadline(const Board *board);
/* Takes in the latest snapshot, and calls the completions of the work that has ended. */
void board_update(Board *board, Nanoseconds now);
/* Whether board_update() is in progress, as it is in a completion. It must not be closed then. */
bool board_is_updating(const Board *board);
/* Whether something has been asked for whose effect a new snapshot is about to show. */
bool board_expects_snapshot(const Board *board);
/*
 * Waits until all tasks have ended and the snapshot is up to date, and returns true, or until
 * `deadline`, and returns false. It updates the board without advancing the board's clock.
 */
bool board_settle(Board *board, Nanoseconds deadline);

/* Valid until the next update. A remote board's is empty until the host has sent one. */
const Snapshot *board_snapshot(const Board *board);
/* The last bounded grid that the board has had, or the plane if it has had none. */
Boundary board_last_grid(const Board *board);

typedef enum {
    /* To play, edit, undo and load. */
    PERMISSION_CONTROL,
    PERMISSION_DRAW,
    /* To place a paste, and to take back one's own last drawing. */
    PERMISSION_STAMP,
    /* To have all the cells, as for saving, copying or identifying them. */
    PERMISSION_READ,
    /* Everyone has this. */
    PERMISSION_VIEW,
} Permission;

/* Fails with the reason if the user does not have `permission` on this board now. */
bool board_check_permission(const Board *board, Permission permission, Error *error);
bool board_permits(const Board *board, Permission permission);

Pace board_pace(const Board *board);
/* Has no effect without PERMISSION_CONTROL. */
void board_set_pace(Board *board, Pace pace);
/* See runner_stride(). A remote board has a stride of 1, which cannot be set. */
uint64_t board_stride(const Board *board);
void board_set_stride(Board *board, uint64_t stride);
/* How many generations the latest advance covered if it was made by play, and otherwise 0. */
uint64_t board_generations_per_frame(const Board *board);

/* Set for a random fill. The editor then does not warn when cells reach a dead edge. */
bool board_expects_cells_at_edge(const Board *board);
void board_set_expects_cells_at_edge(Board *board, bool expects_cells_at_edge);
/*
 * Where random cells go: the whole grid, or along an unbounded side the part that is in view.
 * Without a screen that is the area which the universe was given for rain. Fails if it has none.
 */
bool board_random_area(const Board *board, Rect *area, Error *error);

/* Call this when the window has changed size, after board_set_area(). See `fills_window`. */
void board_window_resized(Board *board);
/* Ends `fills_window`, once the user has chosen a size. */
void board_keep_grid_size(Board *board);

/*
 * board_roll_back() takes back what has been done since board_set_rollback_point(): changes to the
 * world, unless a guest has drawn since, and to the pace, the view, the cursor and the tools. Both
 * need PERMISSION_CONTROL.
 */
bool board_set_rollback_point(Board *board, Error *error);
bool board_roll_back(Board *board, Error *error);

/* Has a local board that is idle free what its engine has cached since it last did. */
void board_free_cache(Board *board);

/* Call this once a task has loaded a pattern. It resets the tools, and brings the cells in view. */
void board_show_new_pattern(Board *board, const SourceFile *source);
