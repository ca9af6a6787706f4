/* Converts between zoom levels and their names, such as "micro" and "1:8". */
#include "tlife/view/viewport.h"

#include <stdio.h>
#include <strings.h>

enum {
    /* Scales up to 1:65536 are written in full, and farther ones as a power of two. */
    LAST_PLAIN_SHIFT = 16
};

static const char *const names[] = {"macro", "large", "default", "small", "micro"};

ScaleText scale_text(int scale)
{
    ScaleText name;
    const int shift = scale - SCALE_MICRO;
    if (shift <= 0)
        snprintf(name.text, sizeof name.text, "%s", names[MAX(scale, SCALE_MACRO)]);
    else if (shift <= LAST_PLAIN_SHIFT)
        snprintf(name.text, sizeof name.text, "1:%d", 1 << shift);
    else
        snprintf(name.text, sizeof name.text, "1:2^%d", shift);
    return name;
}

bool scale_parse(const char *text, int *scale, Error *error)
{
    for (int named = SCALE_MACRO; named <= SCALE_MICRO; named++) {
        if (strcasecmp(text, names[named]) == 0) {
            *scale = named;
            return true;
        }
    }
    uint64_t side;
    if (text[0] == '1' && text[1] == ':' &&
        number_parse_count(text + 2, UINT64_C(1) << WINDOW_MAX_SHIFT, &side, error) &&
        __builtin_popcountll(side) == 1) {
        *scale = SCALE_MICRO + __builtin_ctzll(side);
        return true;
    }
    return error_set(error,
                     "invalid scale '%s'; use macro, large, default, small, micro or a power of "
                     "two such as 1:8",
                     text);
}
