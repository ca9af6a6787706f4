/* Allocates curses colour pairs as they are needed, because some terminals have only 64. */
#include "colour_pairs.h"

#include "tlife/base/number.h"
#include "tlife/view/colour.h"

#include <curses.h>
#include <limits.h>
#include <string.h>

static int index_of(int colour)
{
    return CLAMP(colour + 1, 0, PAIR_COLOURS - 1);
}

bool colour_pairs_are_rgb(void)
{
    return COLORS == 1 << 24;
}

/* Even where colours are RGB values, the first 8 numbers are the basic colours. */
static int terminal_colour(int colour)
{
    return colour < 16 || !colour_pairs_are_rgb() ? colour : (int)MAX(colour_rgb(colour), 8U);
}

static void define_pair(short pair, Style style)
{
    const int foreground = terminal_colour(style.foreground);
    const int background = terminal_colour(style.background);
#if NCURSES_VERSION_PATCH >= 20180127
    init_extended_pair(pair, foreground, background);
#else
    init_pair(pair, (short)foreground, (short)background);
#endif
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
    define_pair(*pair, style);
    return *pair;
}

void colour_pairs_reset(ColourPairs *pairs)
{
    memset(pairs, 0, sizeof *pairs);
}
