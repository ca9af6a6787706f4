/*
 * Decides whether a pattern survives beside another. What has to survive is its body: the islands
 * that it has now, that are not spaceships, and that it would keep on its own. Each must be seen
 * again, though not all at once, since a reflector in a dense stream is never at rest.
 */
#pragma once

#include "evolution.h"

#include "tlife/cell_list/cell_list.h"

/*
 * The body is taken at several generations, and it is enough for one of them to recur. At any one,
 * an island may be busy with a spaceship that will no longer come.
 */
enum { BODY_SAMPLES = 4 };

typedef struct {
    CellList cells;
    bool recurs_alone, recurs_together;
} BodyIsland;

typedef struct {
    Pattern *body;
    /* The cells of the islands, which borrow them. */
    CellList cells;
    BodyIsland *islands;
    size_t count;
} BodySample;

typedef struct {
    BodySample samples[BODY_SAMPLES];
} Survival;

/* Takes the body from the first generations. Call survival_free() afterwards. */
Survival survival_create(Evolution *evolution);
void survival_free(Survival *survival);
/* Forgets what has been observed. */
void survival_reset(Survival *survival);
/*
 * Call this for each generation of the final period, with the cells as they are alone, as they are
 * laid beside the other pattern, and as they have evolved together with it.
 */
void survival_observe(Survival *survival, const Pattern *alone, const Pattern *apart,
                      const Pattern *together);
/* The box of the islands that the pattern keeps on its own. It is empty if there are none. */
Rect survival_body_box(const Survival *survival);
/* This is also true if there is no body. */
bool survival_is_intact(const Survival *survival);
