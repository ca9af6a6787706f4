/*
 * A patch and the halo around it, copied to where the cache can hold it. Only for *.simd.c files.
 *
 * It is cut into chunks one vector wide. Flat, a chunk is a vector for each row, from the top
 * down. Folded, it is FOLD columns of `band_rows` vectors each: see patch.simd.c.
 */
#pragma once

#include "patch.h"
#include "tlife/engine/vector.h"

enum {
    FOLD = 8,
    SLAB_MAX_CHUNKS = (PATCH_MAX_WIDTH + 2) / VECTOR_LANES + 1,
    SLAB_SPARES = 2,
};

typedef struct {
    const Grid *grid;
    /* The grid's cells that are wanted, and those that have to be known for that. */
    Rect cells, reach;
    int64_t first_word, chunks, band_rows;
    /* Whether its left and right sides meet, since it spans a torus exactly. */
    bool is_ring;
    /* Where each chunk's live cells are now; they move every generation. */
    uint64_t *alive[SLAB_MAX_CHUNKS], *spare[SLAB_SPARES];
    /* A column of dead cells. */
    uint64_t *blank;
    /* Under a Generations rule, the planes of each chunk in turn; these stay where they are. */
    uint64_t *states;
    /* In words. */
    int64_t chunk_stride;
} Slab;

static inline uint64_t *slab_plane(const Slab *slab, int64_t chunk, int plane)
{
    const int planes = slab->grid->planes;
    return planes == 1 ? slab->alive[chunk]
                       : slab->states + (chunk * planes + plane) * slab->chunk_stride;
}

/* Lays a slab out in the patch's scratch memory, and fills its planes, flat. */
void SIMD_NAME(slab_load)(Slab *slab, const Patch *patch);
/* Writes the wanted cells from its planes, flat, to the back page. */
void SIMD_NAME(slab_store)(const Slab *slab, PatchReport *report);

/* From flat to folded, and back. */
void SIMD_NAME(slab_fold)(const Slab *slab);
/* Folded: kills the cells just outside the grid. Whatever goes on beyond cannot cross them. */
void SIMD_NAME(slab_kill_rim)(const Slab *slab);

/* These two are for Generations rules. The first fills in `alive` from the states. */
void SIMD_NAME(slab_find_alive)(const Slab *slab, const Circuit *circuit);
/* Given what two states would make of a chunk in `alive`, moves its states on and mends that. */
void SIMD_NAME(slab_age)(const Slab *slab, const Circuit *circuit, int64_t chunk);
