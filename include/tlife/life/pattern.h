/*
 * Cells at fixed positions: the one type that joins files, engines, the clipboard and undo.
 *
 * A pattern never changes, so it is shared freely, between threads too. It is a quadtree with
 * bitmap leaves (quad.h) whose equal parts may be one node, and operations cost what the distinct
 * nodes cost, not the area. Every function that returns a Pattern returns a new reference, for
 * pattern_release(), or NULL when out of memory. Given a NULL pattern they return NULL, so a chain
 * of them needs one check.
 */
#pragma once

#include "tlife/life/sample.h"

typedef struct Pattern Pattern;

/* Cells are handled in blocks of 64x64, whose corners are at multiples of 64. */
enum { BLOCK_LEVEL = 6, BLOCK_SIDE = 1 << BLOCK_LEVEL, MAX_PLANES = 8 };

/* Bit x of rows[p * BLOCK_SIDE + y] is bit p of the state of cell (x, y). */
typedef struct {
    int planes;
    const uint64_t *rows;
} Bitplanes;

typedef enum { COMBINE_OR, COMBINE_XOR, COMBINE_AND, COMBINE_WITHOUT } Combine;

/* Never fails. */
Pattern *pattern_empty(void);
Pattern *pattern_retain(const Pattern *pattern);
/* Takes NULL. */
void pattern_release(Pattern *pattern);
/* Releases *slot and stores `next` there. Returns whether `next` is not NULL. */
bool pattern_replace(Pattern **slot, Pattern *next);

/* These three take constant time. Population counts every cell that is not dead. */
bool pattern_is_empty(const Pattern *pattern);
Population pattern_population(const Pattern *pattern);
Rect pattern_box(const Pattern *pattern);
/* The bits that its highest state needs: 1 for two states, 0 if it is empty. */
int pattern_planes(const Pattern *pattern);
uint8_t pattern_state(const Pattern *pattern, Point cell);
bool pattern_equal(const Pattern *a, const Pattern *b);
/* About how many bytes it holds, counting a shared node once. */
uint64_t pattern_bytes(const Pattern *pattern);
/* The same without what it shares with `other`, where one was edited into the other. */
uint64_t pattern_bytes_beyond(const Pattern *pattern, const Pattern *other);
/* Fills in a sample fresh from sample_reset(), at a cost that follows the window. */
void pattern_sample(const Pattern *pattern, Sample *sample);

/* Every cell of `rect` in `state`. */
Pattern *pattern_filled(Rect rect, uint8_t state);
Pattern *pattern_inside(const Pattern *pattern, Rect rect);
Pattern *pattern_outside(const Pattern *pattern, Rect rect);
/* Cells that would pass the coordinate limit are dropped. */
Pattern *pattern_moved(const Pattern *pattern, int64_t dx, int64_t dy);
/* About the origin, as rect_transformed(). */
Pattern *pattern_transformed(const Pattern *pattern, Symmetry symmetry);
/*
 * OR lays `over` on `under`. XOR does too, but kills where neither is dead. AND keeps `under`
 * where `over` is not dead, and WITHOUT keeps it where `over` is.
 */
Pattern *pattern_combined(const Pattern *under, const Pattern *over, Combine how);
/* `under` with the cells of `rect` replaced by those that `over` has there. */
Pattern *pattern_patched(const Pattern *under, const Pattern *over, Rect rect);
/* Every state s other than 0 becomes map[s]. */
Pattern *pattern_recoloured(const Pattern *pattern, const uint8_t map[256]);
/* Without the cells whose state is `states` or more. */
Pattern *pattern_limited(const Pattern *pattern, int states);

/* The visitors return false to stop the walk, which then returns false. */
typedef bool BlockVisitor(void *context, Point corner, Bitplanes cells);
typedef bool RunVisitor(void *context, Point start, uint64_t length, uint8_t state);

/* Each block that has cells and touches `rect`, whole, in no stated order. */
bool pattern_each_block(const Pattern *pattern, Rect rect, BlockVisitor *visit, void *context);
/* Each longest run of one state other than dead, in reading order. False if out of memory. */
bool pattern_each_run(const Pattern *pattern, RunVisitor *visit, void *context);

/* Collects cells in any order, fastest by rows. A failed allocation sticks until the finish. */
typedef struct PatternBuilder PatternBuilder;

PatternBuilder *builder_create(void);
/* Each cell should be given one state only. Cells past the coordinate limit are dropped. */
void builder_add_cell(PatternBuilder *builder, Point cell, uint8_t state);
void builder_add_run(PatternBuilder *builder, Point start, uint64_t length, uint8_t state);
/* Bit i of `bits` is the cell (start.x + i, start.y). */
void builder_add_bits(PatternBuilder *builder, Point start, uint64_t bits, uint8_t state);
/* `corner` need not be a multiple of 64, though that is faster. */
void builder_add_block(PatternBuilder *builder, Point corner, Bitplanes cells);
/* The memory taken so far, for callers that set a limit. */
uint64_t builder_bytes(const PatternBuilder *builder);
bool builder_failed(const PatternBuilder *builder);
/* Both free the builder. All builder functions take the NULL of a failed builder_create(). */
Pattern *builder_finish(PatternBuilder *builder);
void builder_discard(PatternBuilder *builder);
