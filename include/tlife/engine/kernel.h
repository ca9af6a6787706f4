/*
 * Instruction sets. A source named *.simd.c is compiled once for each that the target has, with
 * SIMD_PORTABLE, SIMD_SSE2, SIMD_NEON, SIMD_AVX2 or SIMD_AVX512 defined; one is chosen at run time.
 */
#pragma once

#include "tlife/base/error.h"

typedef enum {
    KERNEL_AUTO,
    KERNEL_PORTABLE,
    KERNEL_SSE2,
    KERNEL_NEON,
    KERNEL_AVX2,
    KERNEL_AVX512,
    KERNEL_COUNT,
} Kernel;

const char *kernel_name(Kernel kernel);
/* Fails for an unknown name and for one that this processor cannot run, listing those it can. */
bool kernel_parse(const char *name, Kernel *kernel, Error *error);
bool kernel_is_usable(Kernel kernel);
/* `kernel`, or for KERNEL_AUTO the best that this processor has. */
Kernel kernel_resolve(Kernel kernel);
