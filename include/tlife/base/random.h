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

/* The `index`th value under `key`. A result is itself a good key, for a further dimension. */
static inline uint64_t random_at(uint64_t key, uint64_t index)
{
    return random_mix(random_mix(key) + (index + 1) * 0x9E3779B97F4A7C15U);
}

/* Consecutive values under one key. */
typedef struct {
    uint64_t key, index;
} Random;

uint64_t random_next(Random *random);
/* From 0 to `bound` - 1. */
uint64_t random_below(Random *random, uint64_t bound);
/* A different seed each time; not for secrets. */
uint64_t random_fresh_seed(void);
