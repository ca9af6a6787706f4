/*
 * Proves what a pattern does for ever, from two of its generations that are `period` apart.
 *
 * The proofs rely on the speed of light: in `period` generations, a cell can only be affected by
 * cells that are at most `period` times the range away. So once a neighbourhood of that radius has
 * been seen to evolve, it is known to evolve in the same way wherever and whenever it occurs again.
 */
#pragma once

#include "tlife/cell_list/cell_list.h"
#include "tlife/life/boundary.h"

/* A proof fails if the pattern has more groups or streams than this. */
enum { MAX_VELOCITIES = 32 };

/* Whether cells evolve alike after this move. An odd one turns triangular cells upside down. */
static inline bool shift_keeps_grid(const Rule *rule, Point shift)
{
    return !rule_is_triangular(rule) || ((shift.x ^ shift.y) & 1) == 0;
}

/*
 * Whether a proof about this many cells is likely to end before `deadline`, which is a time on
 * clock_thread_cpu_time() or NEVER. A proof takes about a microsecond a cell, and cannot be paused.
 */
static inline bool proof_fits_deadline(Population cells, Nanoseconds deadline)
{
    return cells <= CELL_LIST_MAX_CELLS &&
           (deadline == NEVER || clock_thread_cpu_time() + 1000 * (Nanoseconds)cells < deadline);
}

/* How far things of different velocities move in a period. */
typedef struct {
    Point items[MAX_VELOCITIES];
    size_t count;
} ShiftList;

/* Cells that all move by `shift` in a period, which may be zero. No other cell is in `box`. */
typedef struct {
    Rect box;
    Point shift;
} VelocityGroup;

/* The groups that a settled pattern consists of. */
typedef struct {
    VelocityGroup groups[MAX_VELOCITIES];
    size_t count;
} SeparationProof;

/*
 * Tries to prove that the cells are periodic groups which can never meet, such as still lifes with
 * gliders flying away from them. On success it fills in *separation. It may reorder both lists.
 */
bool prove_separation(CellList *before, CellList *after, uint64_t period, const Rule *rule,
                      const Boundary *boundary, SeparationProof *separation);

/* Everything of one velocity that a source emits. */
typedef struct {
    /* The tag that the proof gave its cells. */
    uint32_t tag;
    /* How far it moves in a period, which may be zero. */
    Point shift;
} FedStream;

/* A gun or a puffer: a periodic source that emits streams of objects for ever. */
typedef struct {
    /* This box holds the source, and nothing that does not repeat along with the source. */
    Rect box;
    /* How far the source moves in a period. */
    Point shift;
    /* Whether all of its output moves. */
    bool leaves_only_ships;
    /* Each stream is an evenly spaced row of objects by the time that it leaves `inner`. */
    FedStream streams[MAX_VELOCITIES];
    size_t stream_count;
    Rect inner;
} GrowthProof;

/*
 * Tries to prove that the cells, on the plane, consist of a gun or a puffer, the streams that it
 * emits, and other periodic objects that never meet anything. On success it fills in *growth. It
 * overwrites the tags of `before`. `study` must be that of a 3x3 rule.
 */
bool prove_growth(StudyContext *study, CellList *before, const CellList *after, uint64_t period,
                  GrowthProof *growth);
/*
 * Does the same where the streams have spaceships that prove_growth() does not recognise, because
 * they are in several pieces or have a long period. `shifts` says how far each kind moves.
 */
bool prove_growth_with_ships(StudyContext *study, CellList *before, const CellList *after,
                             uint64_t period, const ShiftList *shifts, GrowthProof *growth);
