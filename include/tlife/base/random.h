/*
 * Counter-based random numbers: a value is a pure function of a key and an index. The same seed
 * must give the same cells in every release, so these functions never change.
 */
#pragma once

#include <stdint.h>

/* The SplitMix64 finaliser: a bijection in which every input bit reaches every output bit. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

/* The `index`th value for `key`. A result can serve as a key in turn, to index by x and then y. */
static inline uint64_t random_at(uint64_t key, uint64_t index)
{
    return random_mix(random_mix(key) + (index + 1) * 0x9E3779B97F4A7C15U);
}

/* A sequence of the values for one key. Set `key` to the seed and `index` to 0. */
typedef struct {
    uint64_t key, index;
} Random;

uint64_t random_next(Random *random);
/* The next value, scaled to the range from 0 to `bound` - 1. */
uint64_t random_below(Random *random, uint64_t bound);
/* A seed made from the time and the process id. It is too easy to guess to be used for secrets. */
uint64_t random_fresh_seed(void);
