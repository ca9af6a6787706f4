/* Vectors of a tile's words: the same row of consecutive bands. Only for *.simd.c files. */
#pragma once

#include "tile.h"

#include "../simd/vector.h"

typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));

enum { WORDS = sizeof(Words) / sizeof(uint32_t) };

SIMD_INLINE uint32_t *sheet_at(Tile *tile, int sheet, int row, unsigned band)
{
    return (uint32_t *)&tile->sheets[sheet] + (ptrdiff_t)row * TILE_BANDS + band;
}

SIMD_INLINE Words words_load(const uint32_t *from)
{
    return (Words)vector_load(from);
}

/* All ones in the first `count` words. */
SIMD_INLINE Words first_words(unsigned count)
{
    static const int32_t indices[OVERRUN] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    typedef int32_t Indices __attribute__((vector_size(VECTOR_BYTES)));
    return (Words)((Indices)vector_load(indices) < (int32_t)count);
}

/* Bit i: whether word i is not 0. */
SIMD_INLINE Bands nonzero_words(Words words)
{
#if defined(SIMD_AVX512)
    return _mm512_test_epi32_mask((__m512i)words, (__m512i)words);
#elif defined(SIMD_AVX2) || defined(SIMD_SSE2)
    typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
#if defined(SIMD_AVX2)
    return (unsigned)__builtin_ia32_movmskps256((Floats)(words == 0)) ^ 0xFFU;
#else
    return (unsigned)__builtin_ia32_movmskps((Floats)(words == 0)) ^ 0xFU;
#endif
#else
    Bands bits = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < WORDS; i++)
        bits |= (Bands)(words[i] != 0) << i;
    return bits;
#endif
}
