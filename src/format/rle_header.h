/* The line "x = 3, y = 3, rule = B3/S23", as loosely as people write it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t width, height;
    /* Empty if there is none. */
    char rule[400];
    /* Runs that follow on the same line, or "". */
    const char *body;
} RleHeader;

/* Finds it anywhere in a line that is no remark. */
bool rle_header_parse(const char *line, RleHeader *header);
