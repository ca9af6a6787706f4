/* Helpers for the bits of a 64-bit word. */
#pragma once

#include "tlife/base/number.h"

/* A mask of the lowest `count` bits, for a count from 0 to 64. */
static inline uint64_t low_bits(int64_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* A mask of the bits from `from` up to but not including `to`. Both are clamped to 0 to 64. */
static inline uint64_t bit_range(int64_t from, int64_t to)
{
    from = MAX(from, 0);
    to = MIN(to, 64);
    return from >= to ? 0 : UINT64_MAX >> (64 - (to - from)) << from;
}

/* The number of binary digits in `value`, which must not be 0. */
static inline int bit_width(uint64_t value)
{
    return 64 - __builtin_clzll(value);
}
