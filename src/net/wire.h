/*
 * Writes and reads the fields that messages are made of. The same calls do both, so a layout is
 * described only once: each function takes the value to write, which is ignored when reading, and
 * returns the value written or read.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/life/sample.h"

enum { WINDOW_MAX_SIDE = 4096, WINDOW_MAX_DOTS = 1 << 20 };

typedef struct {
    /* The buffer to write to, or NULL when reading the bytes from `at` to `end`. */
    Buffer *out;
    const uint8_t *at, *end;
    /* Set for good once a field is truncated or out of range. Numbers then read as 0. */
    bool failed;
} Wire;

typedef struct {
    const char *bytes;
    size_t length;
} WireText;

Wire wire_reading(const void *bytes, size_t length);
/* Sets `failed` unless `condition` holds. */
void wire_require(Wire *wire, bool condition);

uint128 wire_number128(Wire *wire, uint128 value);
/* A number from 0 to `limit`. */
uint64_t wire_number(Wire *wire, uint64_t value, uint64_t limit);
bool wire_flag(Wire *wire, bool value);
/* A point whose coordinates are at most COORDINATE_LIMIT from 0. */
Point wire_point(Wire *wire, Point point);
/* A rectangle within the range of coordinates. An empty one is read as RECT_NONE. */
Rect wire_rect(Wire *wire, Rect rect);
/* A window within WINDOW_MAX_SIDE and WINDOW_MAX_DOTS, in or near the range of coordinates. */
SampleWindow wire_window(Wire *wire, SampleWindow window);

/*
 * These write from, or read into, the memory given. Text that is read must fit in `size` with its
 * NUL, and is made printable.
 */
void wire_bytes(Wire *wire, void *bytes, size_t length);
void wire_text(Wire *wire, char *text, size_t size);
/*
 * Text of at most `limit` bytes, with no NUL in it or after it. Text that is read is not copied or
 * made printable: the result points into the message. On failure it is empty.
 */
WireText wire_long_text(Wire *wire, WireText text, size_t limit);
