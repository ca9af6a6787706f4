/* Parses and formats numbers as people write them. Also has the 128-bit types, MIN and MAX. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        const uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* `value` must be at least 2. */
static inline uint64_t smallest_prime_factor(uint64_t value)
{
    for (uint64_t factor = 2; factor <= value / factor; factor++)
        if (value % factor == 0)
            return factor;
    return value;
}

/* Returned by value, so that `number_text(n).text` can be an argument of printf. */
typedef struct {
    char text[56];
} NumberText;

NumberText number_text(uint128 value);
/* Formats a number with commas between the thousands, as in "1,234,567". */
NumberText number_grouped(uint128 value);
/* Formats a number from 10 up as its first two digits and an exponent, as in "1.2e18". */
NumberText number_abbreviated(uint128 value);
/* Formats a size in bytes, as in "1.5 GB". Each unit is 1,024 of the one before. */
NumberText number_bytes(uint128 bytes);

/* Parses a whole number such as "1103", "1,000", "2.5e3" or "2^30" exactly. Fails above `limit`. */
bool number_parse_count(const char *text, uint64_t limit, uint64_t *count, Error *error);
/* Parses a fraction from 0 to 1, written as "0.35" or "35%" whatever the locale. */
bool number_parse_fraction(const char *text, double *fraction, Error *error);
