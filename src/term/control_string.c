/* Finds where a control string ends, tells a reply from typed keys, and reads the background. */
#include "control_string.h"

#include "sequence.h"
#include "tlife/base/ascii.h"
#include "tlife/base/text.h"
#include "tlife/view/colour.h"

#include <stdlib.h>
#include <string.h>

bool control_string_starts(const uint8_t *bytes, size_t length)
{
    return length >= 2 && bytes[0] == ESCAPE && is_one_of((char)bytes[1], "P]_^X");
}

bool control_string_is_reply(const uint8_t *bytes, size_t length)
{
    size_t end = 2;
    while (end < length && is_digit((char)bytes[end]))
        end++;
    const uint8_t first = end < length ? bytes[end] : 0;
    const uint8_t second = end + 1 < length ? bytes[end + 1] : 0;
    switch (bytes[1]) {
    case ']':
        /* A numbered setting, such as "11;" for the background colour. */
        return end > 2 && first == ';';
    case 'P':
        /* A setting ("1$r"), a capability ("1+r"), a version (">|") or a checksum ("1!~"). */
        return is_one_of((char)first, "$+>!") && is_one_of((char)second, "ru|~");
    default:
        /* The graphics protocol of kitty replies with "Gi=". */
        return bytes[1] == '_' && first == 'G' && end + 2 < length && bytes[end + 2] == '=';
    }
}

StringStatus control_string_read(const uint8_t *bytes, size_t length)
{
    const uint8_t last = bytes[length - 1];
    if (bytes[length - 2] == ESCAPE)
        return last == '\\' ? STRING_COMPLETE : STRING_INTERRUPTED;
    if (last == '\a' && bytes[1] == ']' && length > 3)
        return STRING_COMPLETE;
    if (last == ESCAPE || (last >= ' ' && last != DELETE))
        return STRING_PARTIAL;
    return is_one_of((char)last, "\r\n") && control_string_is_reply(bytes, length)
               ? STRING_PARTIAL
               : STRING_INTERRUPTED;
}

void control_string_read_background(const uint8_t *bytes, size_t length, Background *background,
                                    uint32_t *background_rgb)
{
    /* Between these luminances, neither bright nor deep colours would stand out. */
    enum { LIGHTEST_DARK = 10, DARKEST_LIGHT = 60 };
    char text[64] = "";
    if (length >= sizeof text)
        return;
    memcpy(text, bytes, length);
    if (!text_starts_with(text, "\033]11;rgb:") && !text_starts_with(text, "\033]11;rgba:"))
        return;
    /* Each channel has one to four hexadecimal digits, as in "rgb:ffff/8080/0000". */
    uint32_t rgb = 0;
    const char *channel = strchr(text, ':');
    for (int i = 0; i < 3; i++) {
        const size_t digits = strspn(++channel, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (i < 2 && channel[digits] != '/'))
            return;
        rgb = rgb << 8 | (uint8_t)(strtoul(channel, NULL, 16) * 255 / ((1U << 4 * digits) - 1));
        channel += digits;
    }
    *background_rgb = rgb;
    const int luminance = rgb_luminance(rgb);
    *background = luminance <= LIGHTEST_DARK   ? BACKGROUND_DARK
                  : luminance >= DARKEST_LIGHT ? BACKGROUND_LIGHT
                                               : BACKGROUND_UNKNOWN;
}
