/*
 * An adaptive binary range coder, which compresses the dots of frames. The same calls encode and
 * decode, depending on whether the Wire is writing or reading.
 */
#pragma once

#include "wire.h"

/* The estimated probability that a bit is 0, in 4096ths, minus 2048. So 0 means even odds. */
typedef int16_t Odds;

typedef struct {
    Wire *wire;
    /* The current interval and, when decoding, the input value that lies inside it. */
    uint32_t low, high, code;
} RangeCoder;

RangeCoder coder_begin(Wire *wire);
void coder_end(RangeCoder *coder);
/* Shifts out the top byte of the interval. Call it only when `low` and `high` share that byte. */
void coder_shift(RangeCoder *coder);

/* Encodes `bit`, or decodes a bit and ignores `bit`. Returns the bit, and adapts *odds to it. */
static inline bool coder_bit(RangeCoder *coder, Odds *odds, bool bit)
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
