/*
 * A work area is a copy of a patch and its halo, in memory that is small enough for the cache. Only
 * *.simd.c files may include this.
 *
 * The area is cut into chunks that are one vector wide. While it is flat, a chunk is one vector for
 * each row, from the top down. While it is folded, a chunk is FOLD columns of `band_rows` vectors
 * each. patch.simd.c explains the folded layout.
 */
#pragma once

#include "../simd/vector.h"
#include "patch.h"

enum { FOLD = 8 };

/* The width of a chunk in cells. */
#define CHUNK_WIDTH ((int64_t)VECTOR_LANES * 64)

typedef struct {
    const Grid *grid;
    /* The cells to compute, and the same cells together with the halo that they depend on. */
    Rect cells, with_halo;
    /* The grid's word at which chunk 0 starts, the number of chunks, and the rows in a band. */
    int64_t first_word, chunks, band_rows;
    /* Whether the area spans a torus exactly, so that its sides meet and need no halo. */
    bool wraps_around;
    /* The sizes of a column and of a chunk, in words. */
    int64_t column_size, chunk_size;
    /*
     * The live cells of each chunk in turn. Each generation is written one column earlier in memory
     * than the generation before it.
     */
    uint64_t *alive;
    /*
     * Under a Generations rule, the bit planes of the states, one after another. Each is laid out
     * like `alive`, but does not move.
     */
    uint64_t *states;
    /* Three extra columns: one of dead cells, and two for saving the first column of a chunk. */
    uint64_t *blank, *spare[2];
} WorkArea;

static inline uint64_t *work_area_alive(const WorkArea *work, int64_t chunk)
{
    return work->alive + chunk * work->chunk_size;
}

static inline uint64_t *work_area_plane(const WorkArea *work, int64_t chunk, int plane)
{
    if (work->grid->planes == 1)
        return work_area_alive(work, chunk);
    return work->states + (plane * work->chunks + chunk) * work->chunk_size;
}

/* Sets up a work area in the patch's scratch memory, and fills it, flat, from the front buffer. */
void SIMD_NAME(work_area_load)(WorkArea *work, const Patch *patch);
/* Writes the computed cells of a flat work area to the back buffer, and fills in `report`. */
void SIMD_NAME(work_area_store)(const WorkArea *work, PatchReport *report);

/* Folds a flat work area, or unfolds a folded one. */
void SIMD_NAME(work_area_fold)(const WorkArea *work);
/*
 * In a folded work area, clears the line of cells just outside each edge of the grid. Whatever
 * happens beyond those lines then cannot affect the grid.
 */
void SIMD_NAME(work_area_clear_outside)(const WorkArea *work);

/* Under a Generations rule, computes `alive` from the states. */
void SIMD_NAME(work_area_find_alive)(const WorkArea *work, const Circuit *circuit);
/*
 * Under a Generations rule, advances the states of a chunk by one generation. On entry `alive`
 * holds the result of the two-state rule, and on return it holds the cells that are really alive.
 */
void SIMD_NAME(work_area_age)(const WorkArea *work, const Circuit *circuit, int64_t chunk);
