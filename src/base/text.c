/* Reads and writes UTF-8 characters, makes text printable, and copies and trims strings. */
#include "tlife/base/text.h"

#include <string.h>

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

uint32_t utf8_next(const char **text)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*text)++;
    const unsigned char lead = (unsigned char)bytes[0];
    if (lead < 0x80)
        return lead;
    if (lead < 0xC2 || lead > 0xF4)
        return REPLACEMENT_CHARACTER;

    const int extra = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t character = lead & (0x3FU >> extra);
    for (int i = 1; i <= extra; i++) {
        if (!is_continuation(bytes[i]))
            return REPLACEMENT_CHARACTER;
        character = character << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[extra] || character > 0x10FFFF || surrogate)
        return REPLACEMENT_CHARACTER;
    *text += extra;
    return character;
}

size_t utf8_encode(uint32_t character, char bytes[UTF8_MAX])
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t extra = (size_t)(character >= 0x80) + (character >= 0x800) + (character > 0xFFFF);
    for (size_t i = extra; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(leads[extra] | character);
    return extra + 1;
}

size_t byte_order_mark_length(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool text_is_dash(uint32_t character)
{
    return (character >= 0x2010 && character <= 0x2014) || character == 0x2212;
}

bool text_is_printable(uint32_t character)
{
    const bool control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069) || character == 0x200E ||
                          character == 0x200F || character == 0x061C;
    return !control && !reorders && character <= 0x10FFFF;
}

void text_make_printable(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        const char *start = from;
        const uint32_t character = utf8_next(&from);
        if (character == REPLACEMENT_CHARACTER || !text_is_printable(character))
            *to++ = character == '\t' ? ' ' : '?';
        else
            while (start < from)
                *to++ = *start++;
    }
    *to = '\0';
}

bool text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    const bool whole = from[length] == '\0';
    while (length > 0 && is_continuation(from[length]))
        length--;
    memmove(to, from, length);
    to[length] = '\0';
    return whole;
}

void text_copy_part(char *to, size_t size, const char *from, size_t length)
{
    text_copy(to, length < size ? length + 1 : size, from);
}

char *text_trim(char *text)
{
    static const char spaces[] = " \t\r\n\v\f";
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length > 0 && strchr(spaces, text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}
