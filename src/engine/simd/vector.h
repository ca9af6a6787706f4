/*
 * The widest word of the instruction set being compiled for. Only for *.simd.c files.
 *
 * A Vector is VECTOR_LANES lanes of 64 bits, and C's own &, |, ^, ~, +, << and >> work on each
 * lane. For another lane width, cast it to a type made with vector_size(VECTOR_BYTES).
 */
#pragma once

#include "kernel_table.h"

#include <stdint.h>
#include <string.h>

#if defined(SIMD_AVX512)
#include <immintrin.h>
#define VECTOR_LANES 8
#define SIMD_NAME(name) name##_avx512
#elif defined(SIMD_AVX2)
#define VECTOR_LANES 4
#define SIMD_NAME(name) name##_avx2
#elif defined(SIMD_SSE2)
#define VECTOR_LANES 2
#define SIMD_NAME(name) name##_sse2
#elif defined(SIMD_NEON)
#define VECTOR_LANES 2
#define SIMD_NAME(name) name##_neon
#else
#define VECTOR_LANES 1
#define SIMD_NAME(name) name##_portable
#endif

#define VECTOR_BYTES (8 * VECTOR_LANES)
#define VECTOR_BITS (64 * VECTOR_LANES)

/*
 * For functions that are only fast once their constant arguments have been folded in. With a
 * sanitizer's checks in every copy, that would take many times as long to compile.
 */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SIMD_INLINE static inline __attribute__((always_inline))
#else
#define SIMD_INLINE static inline
#endif

#if VECTOR_LANES == 1
typedef uint64_t Vector;
#else
typedef uint64_t Vector __attribute__((vector_size(VECTOR_BYTES)));
#endif

#define VECTOR_ZERO ((Vector){0})

/* Loads and stores take any alignment. */
SIMD_INLINE Vector vector_load(const void *from)
{
    Vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

SIMD_INLINE void vector_store(void *to, Vector vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* `word` in every lane. */
SIMD_INLINE Vector vector_of(uint64_t word)
{
    return VECTOR_ZERO | word;
}

/* All lanes ORed together. */
SIMD_INLINE uint64_t vector_fold(Vector vector)
{
    uint64_t lanes[VECTOR_LANES], all = 0;
    vector_store(lanes, vector);
    for (int i = 0; i < VECTOR_LANES; i++)
        all |= lanes[i];
    return all;
}

SIMD_INLINE bool vector_is_zero(Vector vector)
{
#if defined(SIMD_AVX512)
    return !_mm512_test_epi64_mask((__m512i)vector, (__m512i)vector);
#elif defined(SIMD_AVX2)
    typedef long long Signed __attribute__((vector_size(VECTOR_BYTES)));
    return __builtin_ia32_ptestz256((Signed)vector, (Signed)vector);
#else
    return !vector_fold(vector);
#endif
}

/* a & ~b as one instruction, which gcc would otherwise merge with its neighbours into more. */
SIMD_INLINE Vector vector_without(Vector a, Vector b)
{
#if defined(SIMD_AVX2) && !defined(__clang__)
    typedef long long Signed __attribute__((vector_size(VECTOR_BYTES)));
    return (Vector)__builtin_ia32_andnotsi256((Signed)b, (Signed)a);
#else
    return a & ~b;
#endif
}

/*
 * Any function of three inputs: bit 4a + 2b + c of `table` is its value. Where one instruction
 * does that it is used, and elsewhere `formula`, which says the same with two-input operations.
 */
#if defined(SIMD_AVX512)
#define VECTOR_HAS_TERNARY 1
#define VECTOR_TERNARY(table, a, b, c, formula) \
    ((Vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#else
#define VECTOR_HAS_TERNARY 0
#define VECTOR_TERNARY(table, a, b, c, formula) (formula)
#endif

SIMD_INLINE Vector vector_xor3(Vector a, Vector b, Vector c)
{
    return VECTOR_TERNARY(0x96, a, b, c, (a ^ b) ^ c);
}

/* Beside vector_xor3() of the same arguments it makes a full adder, and shares a ^ b with it. */
SIMD_INLINE Vector vector_majority(Vector a, Vector b, Vector c)
{
    return VECTOR_TERNARY(0xE8, a, b, c, (a & b) | ((a ^ b) & c));
}

SIMD_INLINE Vector vector_xor_and(Vector a, Vector b, Vector c)
{
    return VECTOR_TERNARY(0x78, a, b, c, a ^ (b & c));
}

/* `set` where `mask` has ones, and `clear` elsewhere. */
SIMD_INLINE Vector vector_select(Vector mask, Vector set, Vector clear)
{
    return VECTOR_TERNARY(0xCA, mask, set, clear, (mask & set) | (~mask & clear));
}

/* vector_select() for a mask of whole bytes. */
SIMD_INLINE Vector vector_select_bytes(Vector mask, Vector set, Vector clear)
{
#if defined(SIMD_AVX2)
    typedef char Bytes __attribute__((vector_size(VECTOR_BYTES)));
    return (Vector)__builtin_ia32_pblendvb256((Bytes)clear, (Bytes)set, (Bytes)mask);
#else
    return vector_select(mask, set, clear);
#endif
}
