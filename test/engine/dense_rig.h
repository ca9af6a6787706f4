/* A dense backend beside the cells that it should have. A call that fails, fails the test. */
#pragma once

#include "engine/backend.h"
#include "support/cells.h"
#include "support/harness.h"
#include "support/reference.h"
#include "tlife/base/memory.h"

/* One backend for each usable kernel, which are all given the same calls. */
typedef struct {
    const Rule *rule;
    Boundary boundary;
    Rect universe;
    Backend *backends[KERNEL_COUNT];
    int count;
    Pattern *expected;
} Rig;

BackendSetup rig_setup(const Rule *rule, Boundary boundary);
/* Empty. The kernels get 1, 2, 3... threads, starting from `threads`. */
Rig rig_create(const Rule *rule, Boundary boundary, int threads);
void rig_destroy(Rig *rig);

/* Releases `cells`. */
void rig_put(Rig *rig, Pattern *cells, Rect area);
void rig_put_soup(Rig *rig, Random *random, Rect area);
/* Steps the backends and the reference, and then checks. */
void rig_step(Rig *rig, uint64_t generations);
/* Steps only the backends, for a test that knows better than to run the reference. */
void rig_step_backends(const Rig *rig, uint64_t generations);
/* Compares cells, population and box. */
void rig_check(const Rig *rig);

/* Somewhere in `within`, and up to `side` each way. */
Rect rig_random_rect(Random *random, Rect within, uint64_t side);
