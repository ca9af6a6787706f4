/*
 * Defines Vector, the widest register of the instruction set that is being compiled for, and
 * bitwise operations on it. Only *.simd.c files may include this.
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
 * Marks a function that is fast only when it is inlined and its constant arguments are folded in.
 * Inlining is not forced under a sanitizer, whose checks in every copy would make the compilation
 * many times slower.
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

/* vector_load() and vector_store() accept addresses of any alignment. */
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

/* Returns a vector that has `word` in every lane. */
SIMD_INLINE Vector vector_broadcast(uint64_t word)
{
    return VECTOR_ZERO | word;
}

/* Returns the OR of all the lanes. */
SIMD_INLINE uint64_t vector_or_lanes(Vector vector)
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
    return !vector_or_lanes(vector);
#endif
}

/*
 * Returns a & ~b in one instruction. Given the plain expression, gcc merges it with the surrounding
 * operations and produces more instructions.
 */
SIMD_INLINE Vector vector_and_not(Vector a, Vector b)
{
#if defined(SIMD_AVX2) && !defined(__clang__)
    typedef long long Signed __attribute__((vector_size(VECTOR_BYTES)));
    return (Vector)__builtin_ia32_andnotsi256((Signed)b, (Signed)a);
#else
    return a & ~b;
#endif
}

/*
 * Computes any bitwise function of three inputs: bit 4a + 2b + c of `table` is the result for the
 * input bits a, b and c. AVX-512 does that in one instruction. Other instruction sets evaluate
 * `formula`, which must be the same function written with two-input operations. Code that is
 * compiled only under VECTOR_HAS_TERNARY may leave `formula` empty.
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

/*
 * Returns the bits that are set in at least two inputs. This is the carry of a full adder whose sum
 * is vector_xor3(), and the compiler computes a ^ b only once for both.
 */
SIMD_INLINE Vector vector_majority(Vector a, Vector b, Vector c)
{
    return VECTOR_TERNARY(0xE8, a, b, c, (a & b) | ((a ^ b) & c));
}

SIMD_INLINE Vector vector_xor_and(Vector a, Vector b, Vector c)
{
    return VECTOR_TERNARY(0x78, a, b, c, a ^ (b & c));
}

/* Returns the bits of `set` where `mask` has ones, and the bits of `clear` elsewhere. */
SIMD_INLINE Vector vector_select(Vector mask, Vector set, Vector clear)
{
    return VECTOR_TERNARY(0xCA, mask, set, clear, (mask & set) | (~mask & clear));
}

/*
 * Selects like vector_select(), but each byte of `mask` must be all ones or all zeros. That is
 * faster on AVX2.
 */
SIMD_INLINE Vector vector_select_bytes(Vector mask, Vector set, Vector clear)
{
#if defined(SIMD_AVX2)
    typedef char Bytes __attribute__((vector_size(VECTOR_BYTES)));
    return (Vector)__builtin_ia32_pblendvb256((Bytes)clear, (Bytes)set, (Bytes)mask);
#else
    return vector_select(mask, set, clear);
#endif
}
