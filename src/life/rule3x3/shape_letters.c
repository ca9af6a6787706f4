/* Alan Hensel's letters for arrangements of neighbours, and Paul Callahan's for hexagonal ones. */
#include "internal.h"

#include "tlife/base/number.h"

/* The neighbours in clockwise order, so that turning a shape is rotating its bits. */
typedef struct {
    int length, turn;
    uint8_t bits[MAX_NEIGHBOURS];
    /* For up to half of the neighbours; beyond, a shape has the letter of its complement. */
    struct {
        const char *letters;
        const char *examples; /* each names its neighbours by their places in the ring */
    } shapes[MAX_NEIGHBOURS / 2 + 1];
} Ring;

/* From the north: even places are edges, and odd ones corners. */
static const Ring square = {
    8,
    2,
    {1, 2, 5, 8, 7, 6, 3, 0},
    {{"", ""},
     {"ce", "1 0"},
     {"aceikn", "01 13 02 04 03 15"},
     {"aceijknqry", "012 135 024 017 016 025 013 015 014 035"},
     {"aceijknqrtwyz", "0123 1357 0246 0134 0146 0136 0137 0125 0124 0345 0156 0135 0145"}},
};

static const Ring hexagon = {
    6, 1, {1, 5, 8, 7, 3, 0}, {{"", ""}, {"", ""}, {"mop", "02 01 03"}, {"mop", "013 012 024"}}};

static const Ring *ring_of(Neighbourhood neighbourhood)
{
    return neighbourhood == NEIGHBOURS_HEXAGONAL ? &hexagon : &square;
}

const char *shape_letters(Neighbourhood neighbourhood, int count)
{
    const Ring *ring = ring_of(neighbourhood);
    if (neighbourhood == NEIGHBOURS_VON_NEUMANN || count > ring->length)
        return "";
    return ring->shapes[MIN(count, ring->length - count)].letters;
}

/* Whether some turn or mirror image of the example lies wholly on the places in `taken`. */
static bool fits(const Ring *ring, const char *example, int count, unsigned taken)
{
    for (int start = 0; start < ring->length; start += ring->turn)
        for (int direction = -1; direction <= 1; direction += 2) {
            unsigned image = 0;
            for (int i = 0; i < count; i++)
                image |=
                    1U << (ring->length + start + direction * (example[i] - '0')) % ring->length;
            if (image == taken)
                return true;
        }
    return false;
}

int shape_of(Neighbourhood neighbourhood, unsigned block)
{
    if (neighbourhood == NEIGHBOURS_VON_NEUMANN)
        return 0;
    const Ring *ring = ring_of(neighbourhood);
    unsigned taken = 0;
    for (int place = 0; place < ring->length; place++)
        taken |= (block >> ring->bits[place] & 1) << place;
    if (2 * __builtin_popcount(taken) > ring->length)
        taken ^= (1U << ring->length) - 1;

    const int count = __builtin_popcount(taken);
    const char *example = ring->shapes[count].examples;
    for (int shape = 0; ring->shapes[count].letters[shape]; shape++, example += count + 1)
        if (fits(ring, example, count, taken))
            return shape;
    return 0;
}
