/*
 * The list of changes made to a world, for undo, redo and going back to an earlier generation.
 *
 * Each change holds a copy of the whole world. While the change is applied, that is the world as it
 * was before the change. Once it is undone, it is the world as it was after. Undo and redo just
 * swap the copy with the present world. Patterns share their unchanged parts, so the copies cost
 * little.
 */
#pragma once

#include "tlife/world/universe.h"

/*
 * What undo restores besides the document: the starting pattern, and which edit the world is at.
 */
typedef struct {
    /* The starting pattern, to which world_revert() returns. */
    Pattern *start;
    uint64_t start_generation;
    /* The number of the world_load() that the pattern came from, or 0 for the first pattern. */
    uint64_t load_id;
    /*
     * The revisions of the present world and of the starting pattern. Each edit makes a new
     * revision, but running does not. Saves are recorded by revision.
     */
    uint64_t revision, start_revision;
    /* Whether the cells were edited while paused, so that the next run may make them the start. */
    bool start_is_outdated;
    /*
     * Whether any generations have been run since the starting pattern, and since the last edit.
     */
    bool ran_since_start, ran_since_edit;

    /* The revision at which cells were last drawn or erased, now and for the start, or 0. */
    uint64_t drawn_revision, start_drawn_revision;
    /* An unsaved revision whose drawing was lost by going back or reverting, or 0. */
    uint64_t dropped_revision;
    /*
     * Whether the last edit left any cells, and whether the pattern had any when it was loaded. An
     * empty board is worth saving only if one of them is set, since otherwise the user emptied it.
     */
    bool had_cells, was_loaded_with_cells;
} RevisionState;

/* Everything about a world that undo restores. */
typedef struct {
    Document document;
    RevisionState revisions;
} WorldState;

/* A generation of a run, from which the later generations can be replayed. */
typedef struct {
    Pattern *cells;
    uint64_t generation;
    /* The memory that it takes, which history_add_checkpoint() works out. */
    uint64_t bytes;
    /* The rain from this generation on. */
    Rain rain;
    /* Whether the rain changed here. Replay would be wrong without such a checkpoint. */
    bool changes_rain;
} Checkpoint;

typedef enum {
    CHANGE_EDIT,
    /* The world was played or stepped. */
    CHANGE_RUN,
    /*
     * The pattern was replaced or reverted, so going back cannot reach the runs before this change.
     */
    CHANGE_RESTART,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const char *label;
    WorldState state;
    /* If this is not empty, the change altered nothing but the cells in this rectangle. */
    Rect area;
    uint64_t bytes;
    /* How many changes the history had ever been given before this one. */
    uint64_t serial;
    /* For a run: the rain when it began, and its checkpoints, earliest first. */
    Rain rain;
    Checkpoint *checkpoints;
    size_t checkpoint_count, checkpoint_capacity;
} Change;

/*
 * Set `budget`, in bytes, and leave the rest zeroed. The first `done` changes are applied, and the
 * others have been undone. `bytes` is the memory that all of them take.
 */
typedef struct {
    Change *changes;
    size_t count, capacity, done;
    uint64_t budget, bytes;
    /* The `serial` of the next change. */
    uint64_t next_serial;
} History;

void world_state_free(WorldState *state);
void history_free(History *history);

/*
 * Makes room for one more change, so that history_add() cannot fail. Returns false without memory.
 */
bool history_reserve(History *history);
/*
 * Appends a change, takes ownership of its state, and drops the changes that could be redone. Call
 * history_reserve() first.
 */
Change *history_add(History *history, Change change);
/* Drops the changes that could be redone. */
void history_drop_undone(History *history);
/* Returns the latest change that is applied, or NULL if there is none. */
Change *history_latest(const History *history);
/*
 * Works out the memory that a change takes, and updates the total. It does not count what the
 * change's cells share with `present`, which is the cells that undoing or redoing it would replace.
 */
void history_update_size(History *history, Change *change, const Pattern *present);
/*
 * Appends a checkpoint to the latest change, which must be a run. It takes its own reference to the
 * cells. Returns false if memory runs out.
 */
bool history_add_checkpoint(History *history, Checkpoint checkpoint);
/*
 * Frees memory until the history is within its budget. It drops optional checkpoints first, then
 * the oldest changes, then the changes that could be redone, and last the start of the latest run.
 * One change to undo and one to redo are always kept. Returns whether anything but optional
 * checkpoints was dropped.
 */
bool history_trim(History *history);

/*
 * Finds the run that passed through *generation, and sets *from to the place to replay it from,
 * whose cells are borrowed. If the history does not go back that far, *generation is raised to the
 * earliest one that it holds. Returns NULL if there is no run since the last restart.
 */
const Change *history_find(const History *history, uint64_t *generation, Checkpoint *from);
