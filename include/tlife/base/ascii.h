/* Tests for classes of ASCII characters. Unlike those of ctype.h, they ignore the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define DIGITS "0123456789"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Whether `c` is a printable ASCII character or ASCII white space. */
static inline bool is_ascii_text(uint32_t c)
{
    return (c >= ' ' && c < 0x7F) || (c >= '\t' && c <= '\r');
}

/*
 * Whether `c` is in `set`, which is never true of NUL. This is faster than strchr(), because the
 * compiler turns a short constant set into a few comparisons.
 */
static inline bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}
