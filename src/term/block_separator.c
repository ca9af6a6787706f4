/* Finds the block characters in the output of curses, and ends the runs of text around them. */
#include "block_separator.h"

#include "sequence.h"

#include <string.h>

enum { BLOCK_LEAD = 0xE2, BLOCK_LENGTH = 3 };

/* Whether the UTF-8 at `at` is a line, a block or a small shape: U+2500 to U+25BF. */
static bool is_block(const uint8_t *at, const uint8_t *end)
{
    return end - at >= BLOCK_LENGTH && at[0] == BLOCK_LEAD && at[1] >= 0x94 && at[1] <= 0x96;
}

/* Whether the bytes from `start` to `at` end with a control character or a control sequence. */
static bool follows_control(const uint8_t *start, const uint8_t *at)
{
    if (at == start || at[-1] < ' ')
        return true;
    if (at[-1] < '@' || at[-1] > '~')
        return false;
    for (at--; at > start && at[-1] >= '0' && at[-1] <= ';';)
        at--;
    return at - start >= 2 && at[-1] == '[' && at[-2] == ESCAPE;
}

void separate_blocks(const Buffer *frame, Buffer *to)
{
    const uint8_t *const start = (const uint8_t *)buffer_text(frame), *end = start + frame->length;
    const uint8_t *copied = start;
    for (const uint8_t *at = start; (at = memchr(at, BLOCK_LEAD, (size_t)(end - at))); at++) {
        if (!is_block(at, end))
            continue;
        const uint8_t *const after = at + BLOCK_LENGTH;
        if (at > copied && !follows_control(start, at)) {
            buffer_add(to, copied, (size_t)(at - copied));
            buffer_add_char(to, BLOCK_SEPARATOR);
            copied = at;
        }
        if (after < end && *after >= ' ') {
            buffer_add(to, copied, (size_t)(after - copied));
            buffer_add_char(to, BLOCK_SEPARATOR);
            copied = after;
        }
    }
    buffer_add(to, copied, (size_t)(end - copied));
    to->failed |= frame->failed;
}
