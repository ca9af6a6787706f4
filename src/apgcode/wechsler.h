/*
 * The extended Wechsler format, in which an apgcode encodes its cells.
 *
 * The cells are cut into strips of five rows, which are separated by 'z'. Each column of a strip is
 * one digit in base 32, whose lowest bit is the top cell. 'w' stands for two empty columns and 'x'
 * for three. 'y' followed by a digit n in base 36 stands for 4 + n empty columns.
 *
 * A pattern with more than two states is written as several such layers, separated by '_'. Each
 * state has a value, and layer i has the cells in whose value bit i is set.
 */
#pragma once

#define WECHSLER_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum { STRIP_HEIGHT = 5, MAX_LAYERS = 10 };

/* Returns a state's value: 1 for a live cell, and 4 * n - 2 for one that dies in n generations. */
static inline unsigned layer_bits(unsigned state, unsigned states)
{
    return state < 2 ? state : 4 * (states - state) - 2;
}
