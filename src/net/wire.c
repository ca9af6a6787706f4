/*
 * Writes and reads the protocol's fields: integers of seven bits a byte, and the flags, points,
 * sample windows and text that are built from them. Each wire_ function does both jobs. It writes
 * its value or reads into it, according to the direction of the Wire.
 */
#include "wire.h"

#include "tlife/base/text.h"

#include <string.h>

/* An integer is written as digits of DIGIT_BITS, each with MORE set unless it is the last. */
enum { MORE = 0x80, DIGIT_BITS = 7, MAX_DIGITS = 18 };

Wire wire_reading(const void *bytes, size_t length)
{
    return (Wire){.at = bytes, .end = (const uint8_t *)bytes + length};
}

void wire_require(Wire *wire, bool condition)
{
    wire->failed |= !condition;
}

static uint128 read_number(Wire *wire)
{
    uint128 value = 0;
    for (int i = 0; i < MAX_DIGITS && wire->at < wire->end && !wire->failed; i++) {
        value |= (uint128)(*wire->at & (MORE - 1)) << DIGIT_BITS * i;
        if (!(*wire->at++ & MORE))
            return value;
    }
    wire->failed = true;
    return 0;
}

uint128 wire_number128(Wire *wire, uint128 value)
{
    if (!wire->out)
        return read_number(wire);
    uint128 rest = value;
    for (; rest >= MORE; rest >>= DIGIT_BITS)
        buffer_add_char(wire->out, (char)(rest | MORE));
    buffer_add_char(wire->out, (char)rest);
    return value;
}

uint64_t wire_number(Wire *wire, uint64_t value, uint64_t limit)
{
    const uint128 number = wire_number128(wire, value);
    wire_require(wire, number <= limit);
    return wire->failed ? 0 : (uint64_t)number;
}

bool wire_flag(Wire *wire, bool value)
{
    return wire_number(wire, value, 1);
}

/* A number from -`limit` to `limit`. It is zigzag coded: the lowest bit holds the sign. */
static int64_t wire_signed(Wire *wire, int64_t value, int64_t limit)
{
    const uint64_t doubled = (uint64_t)value << 1;
    const uint64_t folded = wire_number(wire, value < 0 ? ~doubled : doubled, (uint64_t)limit << 1);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

Point wire_point(Wire *wire, Point point)
{
    point.x = wire_signed(wire, point.x, COORDINATE_LIMIT);
    point.y = wire_signed(wire, point.y, COORDINATE_LIMIT);
    return point;
}

Rect wire_rect(Wire *wire, Rect rect)
{
    if (!wire_flag(wire, !rect_is_empty(rect)))
        return RECT_NONE;
    const Point corner = wire_point(wire, rect_corner(rect));
    const Point beyond = wire_point(wire, (Point){rect.right, rect.bottom});
    rect = (Rect){corner.x, corner.y, beyond.x, beyond.y};
    wire_require(wire, !rect_is_empty(rect));
    return wire->failed ? RECT_NONE : rect;
}

SampleWindow wire_window(Wire *wire, SampleWindow window)
{
    window.shift = (int32_t)wire_number(wire, (uint64_t)window.shift, WINDOW_MAX_SHIFT);
    const int64_t reach = (COORDINATE_LIMIT >> window.shift) + WINDOW_MAX_SIDE;
    window.x = wire_signed(wire, window.x, reach);
    window.y = wire_signed(wire, window.y, reach);
    window.width = (int32_t)wire_number(wire, (uint64_t)window.width, WINDOW_MAX_SIDE);
    window.height = (int32_t)wire_number(wire, (uint64_t)window.height, WINDOW_MAX_SIDE);
    wire_require(wire, window.width * window.height <= WINDOW_MAX_DOTS);
    return window;
}

void wire_bytes(Wire *wire, void *bytes, size_t length)
{
    if (wire->out) {
        buffer_add(wire->out, bytes, length);
    } else if (length <= (size_t)(wire->end - wire->at)) {
        memcpy(bytes, wire->at, length);
        wire->at += length;
    } else {
        memset(bytes, 0, length);
        wire->failed = true;
    }
}

void wire_text(Wire *wire, char *text, size_t size)
{
    const size_t length = (size_t)wire_number(wire, wire->out ? strlen(text) : 0, size - 1);
    wire_bytes(wire, text, length);
    if (wire->out)
        return;
    text[length] = '\0';
    wire_require(wire, strlen(text) == length);
    text_make_printable(text);
}

WireText wire_long_text(Wire *wire, WireText text, size_t limit)
{
    const size_t length = (size_t)wire_number(wire, text.length, limit);
    if (wire->out) {
        buffer_add(wire->out, text.bytes, length);
        return text;
    }
    wire_require(wire, length <= (size_t)(wire->end - wire->at) && !memchr(wire->at, 0, length));
    if (wire->failed)
        return (WireText){"", 0};
    wire->at += length;
    return (WireText){(const char *)wire->at - length, length};
}
