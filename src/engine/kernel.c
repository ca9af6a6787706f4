/* Names the kernels, and detects which of their instruction sets this processor has. */
#include "tlife/engine/kernel.h"

#include <stdio.h>
#include <string.h>

static const char *const names[KERNEL_COUNT] = {
    [KERNEL_AUTO] = "auto", [KERNEL_PORTABLE] = "portable", [KERNEL_SSE2] = "sse2",
    [KERNEL_NEON] = "neon", [KERNEL_AVX2] = "avx2",         [KERNEL_AVX512] = "avx512",
};

const char *kernel_name(Kernel kernel)
{
    return names[kernel];
}

#if defined(__x86_64__)
/* Each check must cover every extension that .make/build.mk enables for that kernel. */
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static bool has_avx512(void)
{
#ifdef EMULATE_AVX512
    return has_avx2();
#else
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
#endif
}
#endif

bool kernel_is_usable(Kernel kernel)
{
    switch (kernel) {
#if defined(__x86_64__)
    case KERNEL_AVX512:
        return has_avx512();
    case KERNEL_AVX2:
        return has_avx2();
    case KERNEL_SSE2:
#elif defined(__aarch64__)
    case KERNEL_NEON:
#endif
    case KERNEL_PORTABLE:
    case KERNEL_AUTO:
        return true;
    default:
        return false;
    }
}

Kernel kernel_resolve(Kernel kernel)
{
    if (kernel != KERNEL_AUTO)
        return kernel;
    Kernel best = KERNEL_COUNT - 1;
    while (!kernel_is_usable(best))
        best--;
    return best;
}

bool kernel_parse(const char *name, Kernel *kernel, Error *error)
{
    char usable[64] = "";
    bool known = false;
    for (Kernel each = KERNEL_AUTO; each < KERNEL_COUNT; each++) {
        const bool named = strcmp(name, names[each]) == 0;
        known |= named;
        if (!kernel_is_usable(each))
            continue;
        if (named) {
            *kernel = each;
            return true;
        }
        const size_t used = strlen(usable);
        snprintf(usable + used, sizeof usable - used, "%s%s", used ? ", " : "", names[each]);
    }
    if (known)
        return error_set(error, "this processor does not support the %s kernel; it supports %s",
                         name, usable);
    return error_set(error, "unknown kernel '%s'; this processor supports %s", name, usable);
}
