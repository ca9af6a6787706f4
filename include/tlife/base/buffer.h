/* A growing string of bytes. A failed allocation sticks, so a writer checks once, at the end. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>

/* Start it zeroed. Once anything was added, a NUL follows the last byte. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Never NULL. */
const char *buffer_text(const Buffer *buffer);
/* Removes the first `length` bytes. */
void buffer_consume(Buffer *buffer, size_t length);
/* Empties it and forgets a failure, keeping the memory. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
