/* Hands out colour pairs, of which some terminals have only 64. */
#include "pairs.h"

#include "tlife/base/number.h"

#include <curses.h>
#include <limits.h>
#include <string.h>

static int index_of(int colour)
{
    return CLAMP(colour + 1, 0, PAIR_COLOURS - 1);
}

short pairs_find(Pairs *pairs, Style style)
{
    short *with_ink = pairs->by_colours[index_of(style.foreground)];
    short *pair = &with_ink[index_of(style.background)];
    if (*pair || (style.foreground == COLOUR_DEFAULT && style.background == COLOUR_DEFAULT))
        return *pair;
    if (pairs->defined + 1 >= MIN(COLOR_PAIRS, SHRT_MAX)) {
        pairs->ran_out = true;
        return with_ink[index_of(COLOUR_DEFAULT)];
    }
    *pair = (short)++pairs->defined;
    init_pair(*pair, style.foreground, style.background);
    return *pair;
}

void pairs_reset(Pairs *pairs)
{
    memset(pairs, 0, sizeof *pairs);
}
