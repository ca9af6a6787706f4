/*
 * The fields that messages are made of. One description of a layout serves to write it and to
 * read it: each function takes the value to write, and returns the value written or read.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/life/sample.h"

enum { WINDOW_MAX_SIDE = 4096, WINDOW_MAX_DOTS = 1 << 20 };

typedef struct {
    /* NULL when reading. */
    Buffer *out;
    const uint8_t *at, *end;
    /* Sticks once a field read is cut short or out of range; numbers then read as 0. */
    bool failed;
} Wire;

Wire wire_reading(const void *bytes, size_t length);
void wire_require(Wire *wire, bool condition);

uint128 wire_huge(Wire *wire, uint128 value);
uint64_t wire_number(Wire *wire, uint64_t value, uint64_t most);
bool wire_flag(Wire *wire, bool value);
/* Within the coordinate limit, or on it. */
Point wire_point(Wire *wire, Point point);
/* No larger than the limits above, and near the plane. */
SampleWindow wire_window(Wire *wire, SampleWindow window);

/* These two work in place. Text that is read is made printable, and must fit in `size`. */
void wire_bytes(Wire *wire, void *bytes, size_t length);
void wire_text(Wire *wire, char *text, size_t size);
