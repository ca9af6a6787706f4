/*
 * Treats a vector as 32-bit words, which hold the same row of consecutive bands of a tile. Only
 * *.simd.c files may include this.
 */
#pragma once

#include "tile.h"

#include "../simd/vector.h"

typedef uint32_t WordVector __attribute__((vector_size(VECTOR_BYTES)));

enum { WORDS = sizeof(WordVector) / sizeof(uint32_t) };

/* Returns the address of a row of a band. `bitmap` is 2 * plane + phase. */
SIMD_INLINE uint32_t *tile_word(Tile *tile, int bitmap, int row, unsigned band)
{
    return (uint32_t *)&tile->bitmaps[bitmap] + (ptrdiff_t)row * TILE_BANDS + band;
}

SIMD_INLINE WordVector words_load(const uint32_t *from)
{
    return (WordVector)vector_load(from);
}

/* Returns a mask that has all ones in its first `count` words. */
SIMD_INLINE WordVector first_words(unsigned count)
{
    static const int32_t indices[OVERRUN] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    typedef int32_t Indices __attribute__((vector_size(VECTOR_BYTES)));
    return (WordVector)((Indices)vector_load(indices) < (int32_t)count);
}

/* Returns a set in which bit i is 1 if word i is not 0. */
SIMD_INLINE Bands nonzero_words(WordVector words)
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
