/* The states of a slab under a Generations rule. No cell needs another's, so any layout will do. */
#include "../simd/gates.h"
#include "slab.h"

void SIMD_NAME(slab_find_alive)(const Slab *slab, const Circuit *circuit)
{
    const int64_t words = slab->chunk_size;
    for (int64_t chunk = 0; chunk < slab->chunks; chunk++) {
        uint64_t *alive = memcpy(slab_alive(slab, chunk), slab_plane(slab, chunk, 0),
                                 (size_t)words * sizeof *alive);
        for (int plane = 1; plane < circuit->planes; plane++) {
            const uint64_t *bits = slab_plane(slab, chunk, plane);
            for (int64_t at = 0; at < words; at += VECTOR_LANES)
                vector_store(alive + at, vector_load(alive + at) & ~vector_load(bits + at));
        }
    }
}

SIMD_INLINE void age(int planes, int states, const Slab *slab, int64_t chunk)
{
    uint64_t *alive = slab_alive(slab, chunk), *bits = slab_plane(slab, chunk, 0);
    const int64_t words = slab->chunk_size, stride = slab->chunks * slab->chunk_size;
    for (int64_t at = 0; at < words; at += VECTOR_LANES) {
        Vector state[MAX_PLANES];
#pragma GCC unroll 8
        for (int plane = 0; plane < planes; plane++)
            state[plane] = vector_load(bits + plane * stride + at);
        vector_store(alive + at, gates_age_planes(planes, states, state, vector_load(alive + at)));
#pragma GCC unroll 8
        for (int plane = 0; plane < planes; plane++)
            vector_store(bits + plane * stride + at, state[plane]);
    }
}

#define AGE_CASE(planes)                           \
    case planes:                                   \
        age(planes, circuit->states, slab, chunk); \
        break

void SIMD_NAME(slab_age)(const Slab *slab, const Circuit *circuit, int64_t chunk)
{
    switch (circuit->planes) {
        AGE_CASE(2);
        AGE_CASE(3);
        AGE_CASE(4);
        AGE_CASE(5);
        AGE_CASE(6);
        AGE_CASE(7);
        AGE_CASE(8);
    default:
        break;
    }
}
