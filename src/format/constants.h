/* The numbers on which a format's reader and its writer must agree. */
#pragma once

/* In a macrocell file of two states, the leaves are squares of 8x8 cells. */
enum { LEAF_LEVEL = 3, LEAF_SIDE = 1 << LEAF_LEVEL };

/*
 * The value of the key "HexMap" in a .grd whose hexagonal MAP rule has the bottom row first, as in
 * other programs. A .grd without the key has the top row first.
 */
enum { HEX_MAP_VERSION = 2 };
