/*
 * The basics of a Pattern: reference counts, conversion to and from its root quad, and queries such
 * as the state of a cell, equality and memory use.
 */
#include "quad_layout.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_LEVEL = BLOCK_LEVEL + 1 };

/* The only pattern whose root is NULL. It is not reference-counted. */
static Pattern empty_pattern = {.level = MIN_LEVEL};

Pattern *pattern_empty(void)
{
    return &empty_pattern;
}

Pattern *pattern_retain(const Pattern *pattern)
{
    Pattern *shared = (Pattern *)pattern;
    if (shared && shared->root)
        atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return shared;
}

void pattern_release(Pattern *pattern)
{
    if (!pattern || !pattern->root ||
        atomic_fetch_sub_explicit(&pattern->references, 1, memory_order_acq_rel) > 1)
        return;
    quad_release(pattern->root);
    free(pattern);
}

bool pattern_replace(Pattern **slot, Pattern *next)
{
    pattern_release(*slot);
    *slot = next;
    return next;
}

Pattern *pattern_or_error(Pattern *pattern, Error *error)
{
    if (!pattern)
        error_no_memory(error);
    return pattern;
}

int level_containing(Rect rect)
{
    const int64_t radius = MAX(MAX(-rect.left, -rect.top), MAX(rect.right, rect.bottom));
    int level = MIN_LEVEL;
    while (half_side(level) < radius)
        level++;
    return level;
}

/* Returns a quad of `level` with the same cells and centre as `root`. The cells must fit in it. */
static Quad *resized_root(const Quad *root, int level, bool *failed)
{
    if (!root || root->level == level)
        return quad_retain(root);
    Quad *corners[4];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const int inward = 3 - quadrant;
        const Quad *inner = root->children[quadrant];
        for (int from = root->level; from > level; from--)
            inner = quad_child(inner, inward);
        corners[quadrant] = quad_retain(inner);
        for (int from = root->level; from < level; from++) {
            Quad *children[4] = {NULL};
            children[inward] = corners[quadrant];
            corners[quadrant] = quad_join(children, failed);
        }
    }
    return quad_join(corners, failed);
}

Pattern *pattern_from_quad(Quad *root, int level)
{
    if (!root)
        return pattern_empty();
    bool failed = false;
    const int lowest = level_containing(placed_box((PlacedQuad){root, root_corner(level)}));
    Quad *fitted = resized_root(root, lowest, &failed);
    quad_release(root);
    Pattern *pattern = failed ? NULL : memory_alloc(1, sizeof *pattern);
    if (pattern)
        *pattern = (Pattern){.references = 1, .level = lowest, .root = fitted};
    else
        quad_release(fitted);
    return pattern;
}

Pattern *pattern_from_result(Quad *root, int level, QuadMemo *memo, bool failed)
{
    quad_memo_free_quads(memo);
    if (!failed)
        return pattern_from_quad(root, level);
    quad_release(root);
    return NULL;
}

int pattern_level(const Pattern *pattern)
{
    return pattern->level;
}

Quad *pattern_to_quad(const Pattern *pattern, int level, bool *failed)
{
    return resized_root(pattern->root, level, failed);
}

bool pattern_is_empty(const Pattern *pattern)
{
    return !pattern->root;
}

Population pattern_population(const Pattern *pattern)
{
    return quad_population(pattern->root);
}

Rect pattern_box(const Pattern *pattern)
{
    return placed_box(placed_root(pattern));
}

int pattern_planes(const Pattern *pattern)
{
    return pattern->root ? pattern->root->planes : 0;
}

const Quad *pattern_quad_at(const Pattern *pattern, Point cell, int level)
{
    const int64_t half = half_side(pattern->level);
    if (!rect_has((Rect){-half, -half, half, half}, cell))
        return NULL;
    const int64_t x = cell.x + half, y = cell.y + half;
    const Quad *quad = pattern->root;
    for (int bit = pattern->level - 1; quad && bit >= level; bit--)
        quad = quad->children[(x >> bit & 1) + 2 * (y >> bit & 1)];
    return quad;
}

uint8_t pattern_state(const Pattern *pattern, Point cell)
{
    return leaf_state(pattern_quad_at(pattern, cell, BLOCK_LEVEL), (int)(cell.x & (BLOCK_SIDE - 1)),
                      (int)(cell.y & (BLOCK_SIDE - 1)));
}

/*
 * Records a visit to a pair of quads, and returns whether the pair was visited before. Only shared
 * quads are recorded. If memory runs out the visit is not recorded, and its work is repeated.
 */
static bool visited_before(QuadMemo *visited, const Quad *a, const Quad *b)
{
    const QuadKey key = {{(uintptr_t)a, (uintptr_t)b}};
    uintptr_t unused;
    if (!quad_is_shared(a) && !quad_is_shared(b))
        return false;
    if (quad_memo_find(visited, key, &unused))
        return true;
    quad_memo_add(visited, key, 0);
    return false;
}

static bool quads_equal(QuadMemo *visited, const Quad *a, const Quad *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->population != b->population || a->planes != b->planes)
        return false;
    if (a->level == BLOCK_LEVEL)
        return memcmp(a->rows, b->rows, quad_bytes(a->planes) - sizeof(Quad)) == 0;
    /* A pair that was visited before is equal, because a difference would have ended the search. */
    if (visited_before(visited, a, b))
        return true;
    for (int i = 0; i < 4; i++)
        if (!quads_equal(visited, a->children[i], b->children[i]))
            return false;
    return true;
}

bool pattern_equal(const Pattern *a, const Pattern *b)
{
    QuadMemo visited = {0};
    const bool equal =
        rect_equal(pattern_box(a), pattern_box(b)) && quads_equal(&visited, a->root, b->root);
    quad_memo_free(&visited);
    return equal;
}

/*
 * An edit leaves the unchanged quads at the same positions, so descending both trees together finds
 * what they share.
 */
static uint64_t bytes_beyond(QuadMemo *visited, const Quad *quad, const Quad *other)
{
    if (!quad || quad == other || visited_before(visited, quad, NULL))
        return 0;
    uint64_t bytes = quad_bytes(quad->level == BLOCK_LEVEL ? quad->planes : 0);
    for (int i = 0; i < 4; i++)
        bytes += bytes_beyond(visited, quad->children[i], quad_child(other, i));
    return bytes;
}

uint64_t pattern_bytes_beyond(const Pattern *pattern, const Pattern *other)
{
    QuadMemo visited = {0};
    const uint64_t bytes =
        bytes_beyond(&visited, pattern->root, pattern->level == other->level ? other->root : NULL);
    quad_memo_free(&visited);
    return bytes;
}

uint64_t pattern_bytes(const Pattern *pattern)
{
    return pattern_bytes_beyond(pattern, pattern_empty());
}
