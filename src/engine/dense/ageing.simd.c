/*
 * Handles the dying states of a Generations rule in the dense engine's work area. Each cell's
 * update here needs no other cell, so these loops do not depend on how the cells are laid out.
 */
#include "../simd/gates.h"
#include "work_area.h"

void SIMD_NAME(work_area_find_alive)(const WorkArea *work, const Circuit *circuit)
{
    const int64_t words = work->chunk_size;
    for (int64_t chunk = 0; chunk < work->chunks; chunk++) {
        uint64_t *alive = memcpy(work_area_alive(work, chunk), work_area_plane(work, chunk, 0),
                                 (size_t)words * sizeof *alive);
        for (int plane = 1; plane < circuit->planes; plane++) {
            const uint64_t *bits = work_area_plane(work, chunk, plane);
            for (int64_t at = 0; at < words; at += VECTOR_LANES)
                vector_store(alive + at, vector_load(alive + at) & ~vector_load(bits + at));
        }
    }
}

SIMD_INLINE void age(int planes, int states, const WorkArea *work, int64_t chunk)
{
    uint64_t *alive = work_area_alive(work, chunk), *bits = work_area_plane(work, chunk, 0);
    const int64_t words = work->chunk_size, stride = work->chunks * work->chunk_size;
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
        age(planes, circuit->states, work, chunk); \
        break

void SIMD_NAME(work_area_age)(const WorkArea *work, const Circuit *circuit, int64_t chunk)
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
