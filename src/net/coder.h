/* An adaptive binary range coder. As with a Wire, the same calls write and read. */
#pragma once

#include "wire.h"

/* The chance that a bit is 0, in 4096ths, less a half: a zeroed one is even. */
typedef int16_t Odds;

typedef struct {
    Wire *wire;
    /* The interval that is left, and when reading the number inside it. */
    uint32_t low, high, code;
} Coder;

Coder coder_begin(Wire *wire);
void coder_end(Coder *coder);
/* Passes on the top byte of the interval, once that is settled. */
void coder_shift(Coder *coder);

/* Returns the bit written or read, and learns from it. */
static inline bool coder_bit(Coder *coder, Odds *odds, bool bit)
{
    const uint64_t chance = (uint64_t)(*odds + 2048);
    const uint32_t middle = coder->low + (uint32_t)((coder->high - coder->low) * chance >> 12);
    if (!coder->wire->out)
        bit = coder->code > middle;
    coder->low = bit ? middle + 1 : coder->low;
    coder->high = bit ? coder->high : middle;
    *odds = (Odds)(*odds + ((bit ? -2048 : 2048) - *odds) / 16);
    while ((coder->low ^ coder->high) >> 24 == 0)
        coder_shift(coder);
    return bit;
}
