/*
 * Lets ordinary code call the build of a *.simd.c file that suits the processor.
 *
 * The Makefile compiles each *.simd.c file once for each instruction set of the target, with
 * SIMD_PORTABLE, SIMD_SSE2, SIMD_NEON, SIMD_AVX2 or SIMD_AVX512 defined.
 */
#pragma once

#include "tlife/engine/kernel.h"

/*
 * A *.simd.c file names what it exports with SIMD_NAME() from vector.h, which adds a different
 * suffix in each build. These macros declare all the builds, and list them in a table:
 *
 *     KERNEL_DECLARE(const Loops, tile_loops);        in a header
 *     const Loops SIMD_NAME(tile_loops) = {...};      in the *.simd.c file
 *     const Loops *const all[KERNEL_COUNT] = KERNEL_TABLE(tile_loops);
 *
 * Index the table with a result of kernel_resolve(). The type may also be a function type.
 */
#if defined(__x86_64__)
#define KERNEL_DECLARE(type, name) \
    extern type name##_portable, name##_sse2, name##_avx2, name##_avx512
#define KERNEL_TABLE(name)                                                  \
    {                                                                       \
        [KERNEL_PORTABLE] = &name##_portable, [KERNEL_SSE2] = &name##_sse2, \
        [KERNEL_AVX2] = &name##_avx2, [KERNEL_AVX512] = &name##_avx512      \
    }
#elif defined(__aarch64__)
#define KERNEL_DECLARE(type, name) extern type name##_portable, name##_neon
#define KERNEL_TABLE(name)                                                 \
    {                                                                      \
        [KERNEL_PORTABLE] = &name##_portable, [KERNEL_NEON] = &name##_neon \
    }
#else
#define KERNEL_DECLARE(type, name) extern type name##_portable
#define KERNEL_TABLE(name)                   \
    {                                        \
        [KERNEL_PORTABLE] = &name##_portable \
    }
#endif

/* The size in bytes of the widest vector of any kernel. This alignment suits every kernel. */
enum { KERNEL_ALIGNMENT = 64 };
