/*
 * The quadtree inside a Pattern. It is for code that must preserve the sharing of equal nodes, such
 * as HashLife and the reader and writer of macrocell files.
 *
 * A quad of level n is a square of 2^n cells a side, with no position of its own. A quad of level
 * BLOCK_LEVEL is a leaf. NULL is the empty quad of every level, and no other quad is empty. Quads
 * are immutable and reference-counted.
 *
 * A function that makes a quad sets *failed and returns NULL if memory runs out. No function clears
 * *failed, so a whole recursion can share one flag and check it at the end.
 */
#pragma once

#include "tlife/life/pattern.h"

typedef struct Quad Quad;

enum { QUAD_NW, QUAD_NE, QUAD_SW, QUAD_SE, QUAD_MAX_LEVEL = 63 };

Quad *quad_leaf(Bitplanes cells, bool *failed);
/*
 * Makes a quad from four children of equal level. It takes over the caller's references to the
 * children, even if it fails.
 */
Quad *quad_join(Quad *const children[4], bool *failed);
Quad *quad_retain(const Quad *quad);
void quad_release(Quad *quad);

/* The four functions that read a quad accept NULL, the empty quad. */

const Quad *quad_child(const Quad *quad, int quadrant);
Bitplanes quad_cells(const Quad *leaf);
Population quad_population(const Quad *quad);
/*
 * Whether the quad has several references. A quad with one reference has only one parent, so a
 * traversal needs to memoise its results only for shared quads.
 */
bool quad_is_shared(const Quad *quad);

/*
 * Makes a pattern from a quad that is centred on the origin, and takes over the reference to
 * `root`. `level` is the level of `root`, and must be above BLOCK_LEVEL.
 */
Pattern *pattern_from_quad(Quad *root, int level);
/*
 * Returns the lowest level above BLOCK_LEVEL at which a quad centred on the origin holds the
 * pattern.
 */
int pattern_level(const Pattern *pattern);
/* Returns the pattern as a quad centred on the origin. `level` must be at least pattern_level(). */
Quad *pattern_to_quad(const Pattern *pattern, int level, bool *failed);

/* A hash table that memoises the results of a traversal of shared quads. Initialise it to zero. */
typedef struct {
    struct QuadMemoEntry *entries;
    size_t count, capacity;
} QuadMemo;

/* A key of up to four words, such as the addresses of the quads that a result was computed from. */
typedef struct {
    uintptr_t words[4];
} QuadKey;

bool quad_memo_find(const QuadMemo *memo, QuadKey key, uintptr_t *value);
/* Adds an entry or replaces its value. Returns false if memory runs out. */
bool quad_memo_add(QuadMemo *memo, QuadKey key, uintptr_t value);
void quad_memo_free(QuadMemo *memo);

/*
 * Looks up a key in a memo whose values are quads. If the key is there, returns true and stores a
 * new reference in *quad.
 */
bool quad_memo_find_quad(const QuadMemo *memo, QuadKey key, Quad **quad);
/*
 * Stores `quad` under `key`, and returns `quad`. The memo takes a reference of its own. Sets
 * *failed if memory runs out.
 */
Quad *quad_memo_keep(QuadMemo *memo, QuadKey key, Quad *quad, bool *failed);
/* Frees a memo whose values are quads, and releases those quads. */
void quad_memo_free_quads(QuadMemo *memo);
