/*
 * The letters by which isotropic rules name arrangements of neighbours, as in "B2-a/S12". Alan
 * Hensel devised the letters for the square grid, and Paul Callahan those for the hexagonal grid.
 */
#include "internal.h"

#include "tlife/base/number.h"

/* The neighbours of a cell in clockwise order. In this order, rotating a shape rotates its bits. */
typedef struct {
    /*
     * The number of neighbours, and the number of positions that the smallest rotation moves them.
     */
    int length, rotation_step;
    /* For each position in the ring, the bit of a 3x3 block that holds that neighbour. */
    uint8_t bits[MAX_NEIGHBOURS];
    /*
     * The shapes for each count up to half of the neighbours. A shape with more neighbours has the
     * letter of its complement.
     */
    struct {
        const char *letters;
        /* One example for each letter, written as the ring positions of its live neighbours. */
        const char *examples;
    } shapes[MAX_NEIGHBOURS / 2 + 1];
} NeighbourRing;

/* This ring starts at the north, so even positions are edge neighbours and odd ones are corners. */
static const NeighbourRing square = {
    8,
    2,
    {1, 2, 5, 8, 7, 6, 3, 0},
    {{"", ""},
     {"ce", "1 0"},
     {"aceikn", "01 13 02 04 03 15"},
     {"aceijknqry", "012 135 024 017 016 025 013 015 014 035"},
     {"aceijknqrtwyz", "0123 1357 0246 0134 0146 0136 0137 0125 0124 0345 0156 0135 0145"}},
};

static const NeighbourRing hexagon = {
    6, 1, {1, 5, 8, 7, 3, 0}, {{"", ""}, {"", ""}, {"mop", "02 01 03"}, {"mop", "013 012 024"}}};

static const NeighbourRing *ring_of(Neighbourhood neighbourhood)
{
    return neighbourhood == NEIGHBOURS_HEXAGONAL ? &hexagon : &square;
}

const char *shape_letters(Neighbourhood neighbourhood, int count)
{
    const NeighbourRing *ring = ring_of(neighbourhood);
    if (neighbourhood == NEIGHBOURS_VON_NEUMANN || count > ring->length)
        return "";
    return ring->shapes[MIN(count, ring->length - count)].letters;
}

/* Whether some rotation or reflection of `example` has exactly the ring positions in `live`. */
static bool matches_example(const NeighbourRing *ring, const char *example, int count,
                            unsigned live)
{
    for (int start = 0; start < ring->length; start += ring->rotation_step)
        for (int direction = -1; direction <= 1; direction += 2) {
            unsigned image = 0;
            for (int i = 0; i < count; i++)
                image |=
                    1U << (ring->length + start + direction * (example[i] - '0')) % ring->length;
            if (image == live)
                return true;
        }
    return false;
}

int shape_of(Neighbourhood neighbourhood, unsigned block)
{
    if (neighbourhood == NEIGHBOURS_VON_NEUMANN)
        return 0;
    const NeighbourRing *ring = ring_of(neighbourhood);
    unsigned live = 0;
    for (int position = 0; position < ring->length; position++)
        live |= (block >> ring->bits[position] & 1) << position;
    if (2 * __builtin_popcount(live) > ring->length)
        live ^= (1U << ring->length) - 1;

    const int count = __builtin_popcount(live);
    const char *example = ring->shapes[count].examples;
    for (int shape = 0; ring->shapes[count].letters[shape]; shape++, example += count + 1)
        if (matches_example(ring, example, count, live))
            return shape;
    return 0;
}
