/* Allocates curses colour pairs as they are needed, because some terminals have only 64. */
#include "colour_pairs.h"

#include "tlife/base/number.h"

#include <curses.h>
#include <limits.h>
#include <string.h>

static int index_of(int colour)
{
    return CLAMP(colour + 1, 0, PAIR_COLOURS - 1);
}

short colour_pairs_find(ColourPairs *pairs, Style style)
{
    short *by_background = pairs->by_colours[index_of(style.foreground)];
    short *pair = &by_background[index_of(style.background)];
    if (*pair || (style.foreground == COLOUR_DEFAULT && style.background == COLOUR_DEFAULT))
        return *pair;
    if (pairs->defined + 1 >= MIN(COLOR_PAIRS, SHRT_MAX)) {
        pairs->ran_out = true;
        return by_background[index_of(COLOUR_DEFAULT)];
    }
    *pair = (short)++pairs->defined;
    init_pair(*pair, style.foreground, style.background);
    return *pair;
}

void colour_pairs_reset(ColourPairs *pairs)
{
    memset(pairs, 0, sizeof *pairs);
}
