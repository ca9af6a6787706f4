/*
 * The changes made to a world, for undo, redo and stepping back.
 *
 * A change holds the whole world as it is on the far side of that change: before it while it is
 * done, and after it once undone. Patterns share their unchanged parts, so that costs little.
 */
#pragma once

#include "tlife/world/universe.h"

/* What undo restores besides the document. */
typedef struct {
    Pattern *start;
    uint64_t start_generation;
    /* How many patterns had been loaded when this one was. */
    uint64_t load_id;
    /* Each edit makes a new revision; running does not. */
    uint64_t revision, start_revision;
    /* Whether an edit waits to become the starting position. */
    bool start_is_due;
    bool ran_since_start, ran_since_edit;
} RevisionState;

typedef struct {
    Document document;
    RevisionState standing;
} Moment;

/* A place in a run from which the rest can be replayed. */
typedef struct {
    Pattern *cells;
    uint64_t generation, bytes;
    Rain rain;
    /* The rain changed here, so replay cannot do without it. */
    bool is_needed;
} Checkpoint;

typedef enum {
    CHANGE_EDIT,
    CHANGE_RUN,
    /* The generations before it belong to another pattern. */
    CHANGE_RESTART,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const char *label;
    Moment moment;
    /* If not empty, nothing but the cells in here differs between the two sides. */
    Rect area;
    uint64_t bytes;
    /* Runs only: the rain at the start, and checkpoints in order. */
    Rain rain;
    Checkpoint *checkpoints;
    size_t checkpoint_count, checkpoint_capacity;
} Change;

/* Start it zeroed, but for `budget`. The first `done` changes are in force. */
typedef struct {
    Change *changes;
    size_t count, capacity, done;
    uint64_t budget, bytes;
} History;

void moment_free(Moment *moment);
void history_free(History *history);

/* Makes sure that the next history_add() cannot fail. */
bool history_reserve(History *history);
/* Takes over the change's moment, and forgets what could be redone. */
Change *history_add(History *history, Change change);
/* The latest change in force, or NULL. */
Change *history_latest(const History *history);
/* Counts the memory that a change holds beyond `present`, the cells on its other side. */
void history_weigh(History *history, Change *change, const Pattern *present);
/* Adds to the latest change, a run, retaining the cells. */
bool history_add_checkpoint(History *history, Checkpoint checkpoint);
/* Thins checkpoints, then drops changes, to meet the budget. Returns whether any change went. */
bool history_trim(History *history);

/*
 * The run that passed through *generation, with the place to replay it from (borrowed). If none
 * did, *generation is raised to the earliest that can be reached; NULL if there is no such run.
 */
const Change *history_find(const History *history, uint64_t *generation, Checkpoint *from);
