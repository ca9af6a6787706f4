/* The bytes of a guest's stamp, which is sent in pieces. man/tlife-protocol.7 has the layout. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/guest_edit.h"

enum { STAMP_MAX_SIDE = 1024, STAMP_MAX_BYTES = 64 << 10 };

/* Appends the stamp to the empty buffer `out`. Fails at once if it is past either limit. */
bool stamp_write(Buffer *out, const Stamp *stamp, Error *error);
/*
 * Returns false if the bytes are not a valid stamp. Otherwise the caller must free the clip, which
 * has no cells if memory ran out.
 */
bool stamp_read(const Buffer *bytes, Stamp *stamp);
