/* What local and remote boards have in common, and the operations in which they differ. */
#pragma once

#include "cells_version.h"
#include "find_internal.h"
#include "live_outcome.h"
#include "measuring.h"
#include "placement_list.h"
#include "pointing_internal.h"
#include "source_files.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/world/changes.h"

/* An operation that is named after a public board_ function has that function's contract. */
typedef struct {
    /* Frees what this kind of board has added to the Board, but not the struct itself. */
    void (*close)(Board *board);
    size_t (*descriptors)(const Board *board, struct pollfd *descriptors);
    Nanoseconds (*deadline)(const Board *board);
    void (*update)(Board *board);
    /* Blocks until board_update() would leave nothing undone, or returns false at `deadline`. */
    bool (*wait)(Board *board, Nanoseconds deadline);
    /* Asks for the cells that are now in view. */
    void (*view_changed)(Board *board);
    bool (*check_permission)(const Board *board, Permission permission, Error *error);
    /* Appends a task to `tasks`, and sees to it that it is run. */
    void (*start_task)(Board *board, Task *task);
    Pace (*pace)(const Board *board);
    Activity (*activity)(const Board *board);
    bool (*cancel)(Board *board);
    /* The strokes are complete, with their state filled in. */
    bool (*draw_strokes)(Board *board, const Stroke *strokes, size_t count, Completion completion,
                         Error *error);
    bool (*save)(Board *board, const SaveRequest *request, Completion completion, Error *error);

    /* These three are called only while the board is in a hosted game. */
    bool (*say)(Board *board, const char *text, Error *error);
    void (*request_cpu_load)(Board *board);
    void (*read_chat_room)(Board *board, ChatRoom *chat_room);
} BoardType;

/* Why the view is where it is, which decides whether it is chosen again for other graphics. */
typedef enum { VIEW_CHOSEN_BY_USER, VIEW_FITTED, VIEW_FROM_PATTERN } ViewOrigin;

/* The latest changes that were found, and the world that they were found in. */
typedef struct {
    Changes changes;
    uint64_t load_id, revision, generation;
    /* Whether a search has been started for that world. It may have failed. */
    bool was_sought;
    VisitedPlaces visited;
} BusyPlaces;

/* See board_set_backdrop(). */
typedef struct {
    Pattern *cells;
    CellsVersion version;
} Backdrop;

typedef struct {
    bool has_screen;
    Viewport viewport;
    int preferred_scale;
    bool keeps_fitting, follows_host;
    /* The view follows a spaceship while the world is at this revision, so an edit ends that. */
    uint64_t spaceship_revision;
    Colouring colouring;
    /* Whether the user chose the colouring. Until then a remote board copies its host's. */
    bool has_own_colouring;
    Graph graph;
    ViewOrigin origin;
    /* How the view moves as the generations pass, and the generation that it has been moved to. */
    Velocity tracking;
    uint64_t tracked_generation;
    /* Its area is 0x0 while there is no minimap. */
    Viewport minimap;
    BusyPlaces busy;
    Backdrop backdrop;
    /* Whether the stride is the pattern's, so that another pattern does not keep it. */
    bool has_stride_of_pattern;
} BoardView;

typedef struct {
    uint8_t draw_state;
    bool pen_is_down;
    Selection selection;
    /* Its clip has no cells when nothing is floating. */
    FloatingPaste floating;
    Credit floating_credit;
    /* The rule that the latest paste came with, or NULL. */
    Rule *floating_rule;
    /* The floating cells as they land with the cursor at `preview_cursor`, or NULL. */
    Pattern *preview;
    Point preview_cursor;
    /* The rule whose states `preview` has. */
    Rule *preview_rule;
    PlacementList placements;
} BoardTools;

typedef struct GameLink GameLink;

/* The first member of a LocalBoard and of a RemoteBoard. */
struct Board {
    const BoardType *type;
    BoardOptions options;
    /* The time of the last update. */
    Nanoseconds now;
    /* How many calls of board_update() are in progress. */
    int update_depth;
    /* The tasks that have been submitted and have not ended, oldest first. */
    Task *tasks;

    Snapshot snapshot;
    bool expects_snapshot;
    uint64_t generations_per_frame;
    Boundary last_grid;
    /* The latest rule that had a rule_definition(), or NULL. No file may hold it any more. */
    Rule *last_table;
    bool expects_cells_at_edge;
    SourceFiles source_files;

    BoardView view;
    Point cursor;
    BoardTools tools;
    /* NULL until the outcome of a paste is first wanted. */
    OutcomeWorker *outcome_worker;
    BoardSearch search;
    BoardPointing pointing;
    /* Whether a dialog wants the object measured. `measuring` is NULL until something has. */
    bool is_measuring;
    Measuring *measuring;
    /* NULL unless the board is in a hosted game. */
    GameLink *game;
};

/* Allocates `size` bytes that begin with a Board, which has an empty snapshot. */
void *board_create(const BoardType *type, size_t size, const BoardOptions *options, Error *error);
/* Brings the rest of the board in line with a snapshot that has just been replaced. */
void board_snapshot_changed(Board *board, uint64_t previous_generation);
