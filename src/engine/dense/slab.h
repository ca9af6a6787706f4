/*
 * A patch and the halo around it, copied to where the cache can hold it. Only for *.simd.c files.
 *
 * It is cut into chunks one vector wide. Flat, a chunk is a vector for each row, from the top
 * down. Folded, it is FOLD columns of `band_rows` vectors each: see patch.simd.c.
 */
#pragma once

#include "../simd/vector.h"
#include "patch.h"

enum { FOLD = 8 };

/* In cells. */
#define CHUNK_WIDTH ((int64_t)VECTOR_LANES * 64)

typedef struct {
    const Grid *grid;
    /* The grid's cells that are wanted, and those that have to be known for that. */
    Rect cells, reach;
    int64_t first_word, chunks, band_rows;
    /* Whether its left and right sides meet, since it spans a torus exactly. */
    bool is_ring;
    /* In words. */
    int64_t column_size, chunk_size;
    /* The live cells of each chunk in turn. They move back in memory a column a generation. */
    uint64_t *alive;
    /* Under a Generations rule, each plane in turn, laid out likewise. These stay in place. */
    uint64_t *states;
    /* Three more columns: one of dead cells, and two for copies. */
    uint64_t *blank, *spare[2];
} Slab;

static inline uint64_t *slab_alive(const Slab *slab, int64_t chunk)
{
    return slab->alive + chunk * slab->chunk_size;
}

static inline uint64_t *slab_plane(const Slab *slab, int64_t chunk, int plane)
{
    if (slab->grid->planes == 1)
        return slab_alive(slab, chunk);
    return slab->states + (plane * slab->chunks + chunk) * slab->chunk_size;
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
