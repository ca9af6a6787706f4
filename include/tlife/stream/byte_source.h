/*
 * Reads the bytes of a file or of a block of memory, and unpacks them if they are gzip. Reading
 * fails once it passes STREAM_SIZE_LIMIT. To read text by lines, use line_source.h.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct ByteSource ByteSource;

/* Where the bytes come from. The caller keeps the descriptor open, or the memory valid. */
typedef struct {
    /* An open file descriptor, or -1 to read the `length` bytes at `bytes` instead. */
    int descriptor;
    const void *bytes;
    size_t length;
} ByteOrigin;

/* What has been learnt about the bytes so far. It is complete once they have all been read. */
typedef struct {
    bool is_gzip;
    /* Whether the gzip data was followed by bytes other than zeros, which were ignored. */
    bool has_trailing_bytes;
} ByteSourceInfo;

/* Returns NULL on failure. `cancel`, which may be NULL, also stops every later read. */
ByteSource *byte_source_open(ByteOrigin origin, const CancelFlag *cancel, Error *error);
/* Reads `size` bytes into `to` and sets *length, which is less than `size` only at the end. */
bool byte_source_read(ByteSource *source, uint8_t *to, size_t size, size_t *length, Error *error);
ByteSourceInfo byte_source_info(const ByteSource *source);
/* Frees the source, which may be NULL. It does not close the descriptor. */
void byte_source_close(ByteSource *source);
