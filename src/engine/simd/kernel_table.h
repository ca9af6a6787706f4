/* Lets ordinary code call the build of a *.simd.c file that suits the processor. */
#pragma once

#include "tlife/engine/kernel.h"

/*
 * Exporting from a *.simd.c file, whose definitions differ in name by SIMD_NAME() of vector.h:
 *
 *     KERNEL_DECLARE(const Loops, tile_loops);        in a header
 *     const Loops SIMD_NAME(tile_loops) = {...};      in the *.simd.c file
 *     const Loops *const all[KERNEL_COUNT] = KERNEL_TABLE(tile_loops);
 *
 * A resolved Kernel indexes the table. The type may be that of a function.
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

/* The widest vector of any kernel, in bytes: the alignment that suits them all. */
enum { KERNEL_ALIGNMENT = 64 };
