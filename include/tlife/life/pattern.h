/*
 * A Pattern is a set of cells, each with a position and a state. Files, engines, the clipboard and
 * undo all exchange cells as this one type.
 *
 * A pattern never changes, so it can be shared freely, between threads too. It is a quadtree with
 * bitmap leaves (see quad.h), in which equal parts may be one shared node. The cost of an operation
 * depends on the number of distinct nodes, and not on the area.
 *
 * Every function that returns a Pattern returns a new reference, which the caller must pass to
 * pattern_release(), or NULL if memory runs out. These functions also return NULL when they are
 * given a NULL pattern, so a chain of calls needs only one check at its end.
 */
#pragma once

#include "tlife/base/error.h"
#include "tlife/life/sample.h"

typedef struct Pattern Pattern;

/*
 * Cells are stored in blocks of 64x64, whose corners are at multiples of 64. A block has one bit
 * plane for each bit of a cell's state.
 */
enum { BLOCK_LEVEL = 6, BLOCK_SIDE = 1 << BLOCK_LEVEL, MAX_PLANES = 8 };

/* The cells of a block. Bit x of rows[p * BLOCK_SIDE + y] is bit p of the state of cell (x, y). */
typedef struct {
    int planes;
    const uint64_t *rows;
} Bitplanes;

/* Returns a bit for each cell of row `y` that is not dead. */
static inline uint64_t bitplanes_occupied(Bitplanes cells, int64_t y)
{
    uint64_t bits = 0;
    for (int64_t plane = 0; plane < cells.planes; plane++)
        bits |= cells.rows[plane * BLOCK_SIDE + y];
    return bits;
}

/* `x` and `y` are counted from the block's corner. */
static inline uint8_t bitplanes_state(Bitplanes cells, int64_t x, int64_t y)
{
    unsigned state = 0;
    for (int64_t plane = 0; plane < cells.planes; plane++)
        state |= (unsigned)(cells.rows[plane * BLOCK_SIDE + y] >> x & 1) << plane;
    return (uint8_t)state;
}

typedef enum { COMBINE_OR, COMBINE_XOR, COMBINE_AND, COMBINE_WITHOUT } Combine;

/* Returns the pattern that has no cells. This never fails. */
Pattern *pattern_empty(void);
Pattern *pattern_retain(const Pattern *pattern);
/* Does nothing if `pattern` is NULL. */
void pattern_release(Pattern *pattern);
/* Releases *slot and stores `next` there. Returns whether `next` is not NULL. */
bool pattern_replace(Pattern **slot, Pattern *next);
/* Returns `pattern`. If that is NULL, it sets `error` to say that memory ran out. */
Pattern *pattern_or_error(Pattern *pattern, Error *error);

/*
 * The emptiness, the population and the bounding box are all known in constant time. The population
 * counts every cell that is not dead.
 */
bool pattern_is_empty(const Pattern *pattern);
Population pattern_population(const Pattern *pattern);
Rect pattern_box(const Pattern *pattern);
/* Returns the number of bits that the highest state needs: 1 for two states, 0 for no cells. */
int pattern_planes(const Pattern *pattern);
uint8_t pattern_state(const Pattern *pattern, Point cell);
bool pattern_equal(const Pattern *a, const Pattern *b);
/* Estimates the bytes of memory that the pattern holds. A shared node is counted once. */
uint64_t pattern_bytes(const Pattern *pattern);
/*
 * Estimates the bytes that `pattern` holds and does not share with `other`. Only nodes at the same
 * position in both count as shared, which suits a pattern made by editing the other.
 */
uint64_t pattern_bytes_beyond(const Pattern *pattern, const Pattern *other);
/*
 * Draws the pattern into a sample that sample_reset() has just cleared. The cost depends on the
 * size of the sample's window.
 */
void pattern_sample(const Pattern *pattern, Sample *sample);

/* Returns a pattern in which every cell of `rect` has `state`. */
Pattern *pattern_filled(Rect rect, uint8_t state);
/* Returns the cells that are inside `rect`, at the same positions. */
Pattern *pattern_inside(const Pattern *pattern, Rect rect);
/* Returns the cells that are outside `rect`, at the same positions. */
Pattern *pattern_outside(const Pattern *pattern, Rect rect);
/* Returns the cells moved by (dx, dy). Cells that would pass the coordinate limit are dropped. */
Pattern *pattern_moved(const Pattern *pattern, int64_t dx, int64_t dy);
/* Returns the cells flipped or rotated about the origin, in the way of rect_transformed(). */
Pattern *pattern_transformed(const Pattern *pattern, Symmetry symmetry);
/*
 * Combines two patterns cell by cell. COMBINE_OR takes the cell of `over` unless that is dead, and
 * otherwise the cell of `under`. COMBINE_XOR differs from OR in giving a dead cell where both have
 * one that is not dead. COMBINE_AND keeps `under` only where `over` is not dead, and
 * COMBINE_WITHOUT keeps `under` only where `over` is dead.
 */
Pattern *pattern_combined(const Pattern *under, const Pattern *over, Combine how);
/* Returns a cell of state 1 wherever the two patterns have different states. */
Pattern *pattern_differences(const Pattern *a, const Pattern *b);
/* Returns `under` with the cells inside `rect` replaced by the cells that `over` has there. */
Pattern *pattern_patched(const Pattern *under, const Pattern *over, Rect rect);
/* Returns the pattern with every state s other than 0 changed to map[s]. */
Pattern *pattern_recoloured(const Pattern *pattern, const uint8_t map[256]);
/* Returns the pattern without the cells whose state is `states` or higher. */
Pattern *pattern_limited(const Pattern *pattern, int states);

/* A visitor returns false to stop the iteration, and the iterating function then returns false. */
typedef bool BlockVisitor(void *context, Point corner, Bitplanes cells);
typedef bool RunVisitor(void *context, Point start, uint64_t length, uint8_t state);

/*
 * Visits each block that has cells and touches `rect`, in no particular order. The visitor gets the
 * whole block, including any cells outside `rect`.
 */
bool pattern_each_block(const Pattern *pattern, Rect rect, BlockVisitor *visit, void *context);
/*
 * Visits each maximal horizontal run of cells of one state other than dead, from left to right and
 * top to bottom. Also returns false if memory runs out.
 */
bool pattern_each_run(const Pattern *pattern, RunVisitor *visit, void *context);

/*
 * Builds a pattern from cells that are added in any order; row by row is fastest. The functions
 * that add cells report no errors. After a failed allocation, builder_finish() returns NULL. Every
 * builder function accepts the NULL that a failed builder_create() returns.
 */
typedef struct PatternBuilder PatternBuilder;

PatternBuilder *builder_create(void);
/*
 * A cell must not be added with two different states, because their bits would be ORed together.
 * Cells past the coordinate limit are dropped.
 */
void builder_add_cell(PatternBuilder *builder, Point cell, uint8_t state);
void builder_add_run(PatternBuilder *builder, Point start, uint64_t length, uint8_t state);
/* Adds the cell (start.x + i, start.y) for each bit i that is set in `bits`. */
void builder_add_bits(PatternBuilder *builder, Point start, uint64_t bits, uint8_t state);
/* Adds a block of cells. `corner` may be anywhere, but multiples of 64 are faster. */
void builder_add_block(PatternBuilder *builder, Point corner, Bitplanes cells);
/* Estimates the memory that the builder has used so far, for callers that enforce a limit. */
uint64_t builder_bytes(const PatternBuilder *builder);
bool builder_failed(const PatternBuilder *builder);
/* Frees the builder and returns its pattern, or NULL if any allocation has failed. */
Pattern *builder_finish(PatternBuilder *builder);
/* Frees the builder without making a pattern. */
void builder_discard(PatternBuilder *builder);
