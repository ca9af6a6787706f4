/*
 * Compiles a 3x3 rule into a Circuit: a polynomial in the bits of the neighbour count if the rule
 * is totalistic, and otherwise a small binary decision diagram.
 */
#include "circuit.h"

#include "tlife/base/bits.h"

#include <string.h>

/*
 * Returns the two coefficients of a term, as Circuit.terms stores them. Each is the XOR of the
 * rule's results for all counts whose bits are a subset of the bits of `term`.
 */
static uint8_t coefficient(const Rule3x3 *rule, unsigned term)
{
    uint8_t sum = 0;
    for (unsigned count = 0; count <= term; count++) {
        if ((count & term) == count)
            sum ^= (uint8_t)((rule->birth >> count & 1) | (rule->survival >> count & 1) << 1);
    }
    return sum;
}

/* Returns a node of `level` that chooses between these two nodes, adding one if none exists yet. */
static uint8_t find_or_add_node(DecisionDiagram *diagram, int level, uint8_t if_dead,
                                uint8_t if_alive)
{
    if (if_dead == if_alive)
        return if_dead;
    for (uint8_t node = level ? diagram->ends[level - 1] : 2; node < diagram->ends[level]; node++) {
        if (diagram->nodes[node].if_dead == if_dead && diagram->nodes[node].if_alive == if_alive)
            return node;
    }
    const uint8_t node = diagram->ends[level]++;
    diagram->nodes[node].if_dead = if_dead;
    diagram->nodes[node].if_alive = if_alive;
    return node;
}

/*
 * Builds the diagram that tests the cells in the given order. It starts with the rule's 512
 * results, and each level halves that list by replacing each pair with a node that chooses.
 */
static DecisionDiagram diagram_in_order(const Rule3x3 *rule, const uint8_t cells[CIRCUIT_CELLS])
{
    DecisionDiagram diagram = {0};
    memcpy(diagram.cells, cells, sizeof diagram.cells);

    uint16_t blocks[BLOCK_COUNT] = {0};
    uint8_t values[BLOCK_COUNT] = {rule3x3_lives(rule, 0)};
    for (unsigned i = 1; i < BLOCK_COUNT; i++) {
        blocks[i] = (uint16_t)(blocks[i & (i - 1)] | 1U << cells[__builtin_ctz(i)]);
        values[i] = rule3x3_lives(rule, blocks[i]);
    }
    for (int level = 0; level < CIRCUIT_CELLS; level++) {
        diagram.ends[level] = level ? diagram.ends[level - 1] : 2;
        for (size_t i = 0; i < (size_t)BLOCK_COUNT >> (level + 1); i++)
            values[i] = find_or_add_node(&diagram, level, values[2 * i], values[2 * i + 1]);
    }
    diagram.root = values[0];
    return diagram;
}

/*
 * Builds a diagram with few nodes. The size depends greatly on the order of the cells, so this
 * swaps pairs of cells in the order for as long as a swap makes the diagram smaller.
 */
static DecisionDiagram small_diagram(const Rule3x3 *rule)
{
    DecisionDiagram best = diagram_in_order(rule, (const uint8_t[]){4, 0, 1, 2, 5, 8, 7, 6, 3});
    for (bool improved = true; improved;) {
        improved = false;
        for (int i = 0; i < CIRCUIT_CELLS; i++) {
            for (int j = 0; j < i; j++) {
                uint8_t cells[CIRCUIT_CELLS];
                memcpy(cells, best.cells, sizeof cells);
                cells[i] = best.cells[j];
                cells[j] = best.cells[i];
                const DecisionDiagram other = diagram_in_order(rule, cells);
                if (other.ends[CIRCUIT_CELLS - 1] < best.ends[CIRCUIT_CELLS - 1]) {
                    best = other;
                    improved = true;
                }
            }
        }
    }
    return best;
}

static CircuitKind kind_of(const Rule3x3 *rule)
{
    if (!rule->totalistic)
        return CIRCUIT_TABLE;
    if (rule->neighbourhood == NEIGHBOURS_HEXAGONAL)
        return CIRCUIT_HEXAGONAL;
    if (rule->neighbourhood == NEIGHBOURS_VON_NEUMANN)
        return CIRCUIT_VON_NEUMANN;
    return rule->birth == 1 << 3 && rule->survival == (1 << 2 | 1 << 3) ? CIRCUIT_LIFE
                                                                        : CIRCUIT_MOORE;
}

Circuit circuit_compile(const Rule3x3 *rule)
{
    Circuit circuit = {
        .kind = kind_of(rule), .planes = bit_width(rule->states - 1U), .states = rule->states};
    if (circuit.kind == CIRCUIT_TABLE)
        circuit.diagram = small_diagram(rule);
    for (unsigned term = 0; term < CIRCUIT_TERMS; term++)
        circuit.terms[term] = coefficient(rule, term);
    return circuit;
}
