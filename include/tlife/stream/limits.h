/*
 * The limits on the size of a file. They apply to writing as well as to reading, so that tlife
 * never saves a file that it cannot open again.
 */
#pragma once

#include <stdint.h>

/* The largest file in bytes. A gzip file must be within it both before and after unpacking. */
#define STREAM_SIZE_LIMIT (UINT64_C(1) << 30)

/*
 * Each line takes a fixed time to handle, however short it is, so the number of short lines has a
 * limit of its own. A line is short if, with its line end, it has fewer than SHORT_LINE_BYTES.
 */
enum { SHORT_LINE_BYTES = 8, MAX_SHORT_LINES = 1 << 22 };

/* The limit on short lines in words, for messages. */
#define TOO_MANY_SHORT_LINES "more than 4,194,304 lines of under 8 bytes"
