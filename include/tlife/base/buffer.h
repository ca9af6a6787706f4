/*
 * A growing string of bytes. Once an allocation fails, `failed` stays set and further additions are
 * ignored, so a caller need only check it once, at the end.
 */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>

/* Start it zeroed. Once anything has been added, a NUL follows the last byte. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* The contents as a string, which is "" if nothing has been added. */
const char *buffer_text(const Buffer *buffer);
/* Removes the first `length` bytes. The buffer must have at least that many. */
void buffer_consume(Buffer *buffer, size_t length);
/* Empties the buffer and resets `failed`, but keeps its memory for reuse. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
