/* Decides whether some cells are a free-standing part of a universe, as search.h defines that. */
#pragma once

#include "cell_reader.h"

#include "tlife/cell_list/cell_list.h"
#include "tlife/life/document.h"

/* The cells of a plain_document(), and what is needed to run parts of them. */
typedef struct {
    CellReader reader;
    /* The rule is borrowed from the document. */
    const Rule *rule;
    uint64_t generation;
    Rect grid;
    /* It records a failed allocation. */
    StudyContext *study;
} PlainUniverse;

/* Reads `cells` in place of the document's own. Close it even if this fails. */
bool plain_universe_open(PlainUniverse *universe, const Document *plain, const Pattern *cells,
                         StudyContext *study);
void plain_universe_close(PlainUniverse *universe);

/* Whether two different cells, `step` apart, touch. Of hexagons, only six touch each one. */
static inline bool cells_touch(const Rule *rule, Point step)
{
    return point_length(step) == 1 && !(step.x == -step.y && rule_is_hexagonal(rule));
}

/* The greatest distance at which two cells can share a neighbour. */
static inline int near_distance(const Rule *rule)
{
    return 2 * rule_range(rule);
}

/* How far from the cells is_free_standing() may read. */
int free_standing_margin(const Rule *rule);
/* Whether `cells`, moved by `shift`, are all there and are free-standing. */
bool is_free_standing(PlainUniverse *universe, const CellList *cells, Point shift);
