/*
 * The tree inside a Pattern, for code that must keep its sharing: HashLife and macrocell files.
 *
 * A quad of level n is a square of 2^n cells a side, with no position of its own. Level
 * BLOCK_LEVEL is a leaf. NULL is the empty quad of any level, and no other quad is empty. Quads
 * are immutable and counted. Functions that make one set *failed when out of memory and then
 * return NULL; they never clear it, so a whole recursion can share one flag.
 */
#pragma once

#include "tlife/life/pattern.h"

typedef struct Quad Quad;

enum { QUAD_NW, QUAD_NE, QUAD_SW, QUAD_SE, QUAD_MAX_LEVEL = 63 };

Quad *quad_leaf(Bitplanes cells, bool *failed);
/* Takes over the references to the children, which share a level, even if it fails. */
Quad *quad_join(Quad *const children[4], bool *failed);
Quad *quad_retain(const Quad *quad);
void quad_release(Quad *quad);

/* These take NULL. */
const Quad *quad_child(const Quad *quad, int quadrant);
Bitplanes quad_cells(const Quad *leaf);
Population quad_population(const Quad *quad);
/* Whether it has several references: only then can a walk meet it twice. */
bool quad_is_shared(const Quad *quad);

/* Takes over `root`, whose centre is the origin. `level` is above BLOCK_LEVEL. */
Pattern *pattern_from_quad(Quad *root, int level);
/* The least level, above BLOCK_LEVEL, at which a quad centred on the origin holds it. */
int pattern_level(const Pattern *pattern);
/* The pattern as a quad centred on the origin. `level` is at least pattern_level(). */
Quad *pattern_to_quad(const Pattern *pattern, int level, bool *failed);

/* Remembers the results of a walk over shared quads. Start it zeroed. */
typedef struct {
    struct QuadMemoEntry *entries;
    size_t count, capacity;
} QuadMemo;

/* Up to four words, such as the addresses of the quads that a result came from. */
typedef struct {
    uintptr_t words[4];
} QuadKey;

bool quad_memo_find(const QuadMemo *memo, QuadKey key, uintptr_t *value);
/* False when out of memory. */
bool quad_memo_add(QuadMemo *memo, QuadKey key, uintptr_t value);
void quad_memo_free(QuadMemo *memo);

/* The same for results that are quads: the memo holds a reference, and a find gives a new one. */
bool quad_memo_find_quad(const QuadMemo *memo, QuadKey key, Quad **quad);
/* Returns `quad`. */
Quad *quad_memo_keep(QuadMemo *memo, QuadKey key, Quad *quad, bool *failed);
void quad_memo_free_quads(QuadMemo *memo);
