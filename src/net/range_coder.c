/* The byte input and output of the range coder. The coding of a bit is inline in range_coder.h. */
#include "range_coder.h"

/* Bytes past the end of the input read as 0, so the encoder need not write a full last value. */
static uint32_t next_byte(Wire *wire)
{
    return wire->at < wire->end ? *wire->at++ : 0;
}

RangeCoder coder_begin(Wire *wire)
{
    RangeCoder coder = {wire, 0, UINT32_MAX, 0};
    for (int i = 0; i < 4 && !wire->out; i++)
        coder.code = coder.code << 8 | next_byte(wire);
    return coder;
}

void coder_end(RangeCoder *coder)
{
    if (coder->wire->out)
        buffer_add_char(coder->wire->out, (char)(coder->high >> 24));
}

void coder_shift(RangeCoder *coder)
{
    if (coder->wire->out)
        buffer_add_char(coder->wire->out, (char)(coder->high >> 24));
    else
        coder->code = coder->code << 8 | next_byte(coder->wire);
    coder->low <<= 8;
    coder->high = coder->high << 8 | 0xFF;
}
