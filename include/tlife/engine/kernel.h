/*
 * A kernel is a build of the engines' inner loops for one instruction set, such as AVX2. The
 * program contains every kernel for its architecture, and chooses one at run time.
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
/*
 * Reads a kernel's name. Fails if the name is unknown or this processor cannot run that kernel. The
 * error then lists the kernels that the processor can run.
 */
bool kernel_parse(const char *name, Kernel *kernel, Error *error);
/* Whether this processor can run the kernel. KERNEL_AUTO is always usable. */
bool kernel_is_usable(Kernel kernel);
/* Returns `kernel`, or for KERNEL_AUTO the usable kernel with the widest vectors. */
Kernel kernel_resolve(Kernel kernel);
