/* Converts between xterm's colour numbers and RGB, and finds lighter and darker shades. */
#include "tlife/view/colour.h"

#include "tlife/base/number.h"

#include <stdlib.h>

enum { FIRST_IN_CUBE = 16, FIRST_GREY = 232, LEVELS = 6 };

uint32_t colour_rgb(int colour)
{
    static const uint32_t levels[LEVELS] = {0, 95, 135, 175, 215, 255};
    if (colour >= FIRST_GREY)
        return 0x010101U * (uint32_t)(8 + 10 * (colour - FIRST_GREY));
    const int place = colour - FIRST_IN_CUBE;
    return levels[place / LEVELS / LEVELS] << 16 | levels[place / LEVELS % LEVELS] << 8 |
           levels[place % LEVELS];
}

int16_t colour_shade(int16_t colour, int steps, int darkest, int lightest)
{
    if (colour < FIRST_IN_CUBE || colour >= FIRST_GREY)
        return colour;
    for (int step = 0; step < abs(steps); step++) {
        int shade = FIRST_IN_CUBE;
        for (int unit = 1; unit <= LEVELS * LEVELS; unit *= LEVELS) {
            const int level = (colour - FIRST_IN_CUBE) / unit % LEVELS + (steps > 0 ? 1 : -1);
            shade += unit * CLAMP(level, 0, LEVELS - 1);
        }
        const int luminance = rgb_luminance(colour_rgb(shade));
        if (luminance < darkest || luminance > lightest)
            break;
        colour = (int16_t)shade;
    }
    return colour;
}

int16_t nearest_display_colour(uint32_t colour, Display display)
{
    const int channels[] = {(int)(colour >> 16 & 0xFF), (int)(colour >> 8 & 0xFF),
                            (int)(colour & 0xFF)};
    const int brightest = MAX(channels[0], MAX(channels[1], channels[2]));
    int basic = 0, cube = 0;
    for (int i = 0; i < 3; i++) {
        /* The eight basic colours have a bit for each channel. A dark colour keeps its hue. */
        basic |= (2 * channels[i] > brightest) << i;
        /* The levels of xterm's colour cube are 0, 95, 135, 175, 215 and 255. */
        cube = LEVELS * cube + (channels[i] < 48 ? 0 : MAX((channels[i] - 35) / 40, 1));
    }
    if (display.colours < 256)
        return (int16_t)basic;
    /* The cube has few greys, so use the 24 after it, whose levels are 8, 18 and so on. */
    const int darkest = MIN(channels[0], MIN(channels[1], channels[2]));
    const bool is_grey = brightest - darkest < 16 && brightest < 244;
    return (int16_t)(is_grey ? FIRST_GREY + CLAMP((brightest - 3) / 10, 0, 23)
                             : FIRST_IN_CUBE + cube);
}
