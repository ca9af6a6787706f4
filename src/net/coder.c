/* The bytes at either end of the range coder. */
#include "coder.h"

/* Past the end there are zeros, which a writer therefore leaves out. */
static uint32_t next_byte(Wire *wire)
{
    return wire->at < wire->end ? *wire->at++ : 0;
}

Coder coder_begin(Wire *wire)
{
    Coder coder = {wire, 0, UINT32_MAX, 0};
    for (int i = 0; i < 4 && !wire->out; i++)
        coder.code = coder.code << 8 | next_byte(wire);
    return coder;
}

void coder_end(Coder *coder)
{
    if (coder->wire->out)
        buffer_add_char(coder->wire->out, (char)(coder->high >> 24));
}

void coder_shift(Coder *coder)
{
    if (coder->wire->out)
        buffer_add_char(coder->wire->out, (char)(coder->high >> 24));
    else
        coder->code = coder->code << 8 | next_byte(coder->wire);
    coder->low <<= 8;
    coder->high = coder->high << 8 | 0xFF;
}
