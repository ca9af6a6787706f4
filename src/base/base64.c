/* Encodes and decodes base64, which the C library lacks. */
#include "tlife/base/base64.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(const void *bytes, size_t size, char *text)
{
    const uint8_t *data = bytes;
    size_t digit = 0;
    for (; digit < BASE64_DIGITS(size); digit++) {
        /* A digit's six bits lie within the two bytes from `first` on. */
        const size_t first = digit * 6 / 8;
        const unsigned pair =
            (unsigned)data[first] << 8 | (first + 1 < size ? data[first + 1] : 0U);
        text[digit] = alphabet[pair >> (10 - digit * 6 % 8) & 63];
    }
    for (; digit % 4 != 0; digit++)
        text[digit] = '=';
    text[digit] = '\0';
}

size_t base64_span(const char *text)
{
    return strspn(text, alphabet);
}

static unsigned value_of(char digit)
{
    return (unsigned)(strchr(alphabet, digit) - alphabet);
}

void base64_decode(const char *text, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        /* A byte's eight bits lie within the two digits from `first` on. */
        const size_t first = i * 8 / 6;
        const unsigned pair = value_of(text[first]) << 6 | value_of(text[first + 1]);
        bytes[i] = (uint8_t)(pair >> (4 - i * 8 % 6));
    }
}
