/*
 * Implements in plain C the few AVX-512 intrinsics that the engines use. `make test-emulated` uses
 * this file in place of the compiler's header, so that the 512-bit kernels can be tested on
 * processors without AVX-512.
 */
#pragma once

#include <stdint.h>

typedef long long __m512i __attribute__((vector_size(64)));

static inline __m512i _mm512_ternarylogic_epi64(__m512i a, __m512i b, __m512i c, int table)
{
    __m512i result = {0};
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++) {
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}

static inline uint8_t _mm512_test_epi64_mask(__m512i a, __m512i b)
{
    unsigned mask = 0;
    for (int lane = 0; lane < 8; lane++)
        mask |= (unsigned)((a[lane] & b[lane]) != 0) << lane;
    return (uint8_t)mask;
}

static inline uint16_t _mm512_test_epi32_mask(__m512i a, __m512i b)
{
    typedef uint32_t Halves __attribute__((vector_size(64)));
    const Halves both = (Halves)(a & b);
    unsigned mask = 0;
    for (int lane = 0; lane < 16; lane++)
        mask |= (unsigned)(both[lane] != 0) << lane;
    return (uint16_t)mask;
}
