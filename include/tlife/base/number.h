/* Numbers as people type and read them. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Returned by value, so that `number_text(n).text` can be an argument of printf. */
typedef struct {
    char text[56];
} NumberText;

NumberText number_text(uint128 value);
/* With commas between thousands. */
NumberText number_grouped(uint128 value);
/* A size such as "1.5 GB". */
NumberText number_bytes(uint128 bytes);

/* Reads "1103", "1,000", "1e6", "2.5e3" or "2^30", exactly, up to `limit`. */
bool number_parse_count(const char *text, uint64_t limit, uint64_t *count, Error *error);
/* Reads "0.35" or "35%", from 0 to 1, whatever the locale. */
bool number_parse_fraction(const char *text, double *share, Error *error);
