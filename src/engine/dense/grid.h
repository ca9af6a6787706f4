/*
 * The cells of a finite universe, twice over: rows of bits, on a plane for each bit of a state.
 *
 * The dense engine counts from `origin`, the corner of the first 64x64 block that the universe
 * touches, so that its words and blocks line up with those of a Pattern.
 */
#pragma once

#include "blockset.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

/* One of the two copies. Bit i of word w is the cell at x = 64 w + i; bits outside are 0. */
typedef struct {
    uint64_t *words;
    /* Every block that has a cell, and until it is next counted perhaps one that put emptied. */
    BlockSet occupied;
    /* The blocks that have changed since they were counted. */
    BlockSet uncounted;
} Page;

typedef struct {
    Boundary boundary;
    Point origin;
    /* The universe, in cells and in blocks. */
    Rect cells, blocks;
    int planes;
    /* In words, from a row to the next and from a plane to the next. */
    int64_t stride, plane_stride;
    /* The front page is the present generation, and a pass writes the back one. */
    Page pages[2];
    int front;
} Grid;

/* The measurements alone. */
Grid grid_plan(const Boundary *boundary, int planes);
uint128 grid_bytes(const Grid *grid);
/* grid_free() follows, even if this fails. */
bool grid_allocate(Grid *grid);
void grid_free(Grid *grid);

/* A vector may be read from any word of any row. */
static inline uint64_t *grid_row(const Grid *grid, int page, int plane, int64_t y)
{
    return grid->pages[page].words + plane * grid->plane_stride +
           (y - grid->cells.top) * grid->stride;
}

/* Where the front page is not dead. */
static inline uint64_t grid_occupancy(const Grid *grid, int64_t word, int64_t y)
{
    uint64_t any = 0;
    for (int plane = 0; plane < grid->planes; plane++)
        any |= grid_row(grid, grid->front, plane, y)[word];
    return any;
}

/* Whether its edges are joined in a way that only boundary_resolve() knows. */
static inline bool grid_is_twisted(const Grid *grid)
{
    return grid->boundary.kind != BOUNDARY_DEAD && !boundary_repeats(&grid->boundary);
}

/* The blocks that `cells` touches. */
static inline Rect blocks_of(Rect cells)
{
    return (Rect){cells.left >> BLOCK_LEVEL, cells.top >> BLOCK_LEVEL,
                  (cells.right + BLOCK_SIDE - 1) >> BLOCK_LEVEL,
                  (cells.bottom + BLOCK_SIDE - 1) >> BLOCK_LEVEL};
}

/* The part of `within` that is in `blocks`, which must touch it. */
static inline Rect cells_of(Rect blocks, Rect within)
{
    return (Rect){MAX(blocks.left * BLOCK_SIDE, within.left),
                  MAX(blocks.top * BLOCK_SIDE, within.top),
                  MIN(blocks.right * BLOCK_SIDE, within.right),
                  MIN(blocks.bottom * BLOCK_SIDE, within.bottom)};
}

static inline Rect cells_of_block(Point block, Rect within)
{
    return cells_of((Rect){block.x, block.y, block.x + 1, block.y + 1}, within);
}

/* The bits of a word that `cells`, which is inside one block, covers. */
static inline uint64_t mask_of(Rect cells)
{
    return low_bits(cells.right - cells.left) << cells.left % BLOCK_SIDE;
}

/* The part of the universe that is in `area`, given in the universe's own coordinates. */
Rect grid_part(const Grid *grid, Rect area);
/* One bit of the state of a cell at most one step outside, wherever the boundary says it is. */
bool grid_resolved_bit(const Grid *grid, int plane, Point cell);

/*
 * Copies one word of the front page's rows from `top` to `bottom`, to every `step`th word of `to`.
 * They may be anywhere: outside is copies of a grid that repeats, and otherwise 0.
 */
void grid_read_column(const Grid *grid, int plane, int64_t word, int64_t top, int64_t bottom,
                      uint64_t *to, int64_t step);

/* As the backend's put and take, with `cells` counted from `origin`. */
void grid_put(Grid *grid, const Pattern *pattern, Rect cells);
Pattern *grid_take(const Grid *grid, Rect cells);
