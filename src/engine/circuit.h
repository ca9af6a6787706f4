/*
 * A rule reduced to logic. This is plain data, the same for every instruction set; gates.h runs
 * it on a vector of cells at a time.
 */
#pragma once

#include "tlife/life/rule3x3.h"

typedef enum {
    /* B3/S23, by the smallest circuit known. */
    CIRCUIT_LIFE,
    /* Totalistic rules: adders count the neighbours, and a polynomial maps the count. */
    CIRCUIT_MOORE,
    CIRCUIT_HEXAGONAL,
    CIRCUIT_VON_NEUMANN,
    /* Any other table, as a decision diagram. */
    CIRCUIT_TABLE,
} CircuitKind;

enum {
    /* One for each count of neighbours, from 0 to 8. */
    CIRCUIT_TERMS = 9,
    CIRCUIT_CELLS = 9,
    /* The two constants, and the most decisions that a function of nine inputs can need. */
    CIRCUIT_NODES = 2 + 141,
};

/* Nodes 0 and 1 are dead and alive. Each other looks at a cell and yields an earlier node. */
typedef struct {
    /* Level l looks at this bit of a 3x3 block, and its nodes end before ends[l]. */
    uint8_t cells[CIRCUIT_CELLS], ends[CIRCUIT_CELLS];
    struct {
        uint8_t if_dead, if_alive;
    } nodes[CIRCUIT_NODES];
    uint8_t root;
} Diagram;

typedef struct {
    CircuitKind kind;
    /* The bits of a state: 1 unless it is a Generations rule. */
    int planes;
    int states;
    /*
     * Term t is the product of the count's bits that t has, and of a function of the centre cell.
     * Bit 0 of terms[t] is that function's value for a dead cell, and bit 1 for a live one.
     */
    uint8_t terms[CIRCUIT_TERMS];
    Diagram diagram;
} Circuit;

/* Takes B0 as it stands: on the plane, pass the table of what rule_on_plane() gives. */
Circuit circuit_compile(const Rule3x3 *rule);
