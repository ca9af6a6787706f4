/*
 * A test fixture that runs the dense backend with every usable kernel, and compares each with the
 * cell-by-cell reference. Any error in these functions fails the test.
 */
#pragma once

#include "engine/backend.h"
#include "support/cells.h"
#include "support/harness.h"
#include "support/reference.h"
#include "tlife/base/memory.h"

/* One backend for each usable kernel, all given the same calls, and the cells they should hold. */
typedef struct {
    const Rule *rule;
    Boundary boundary;
    Rect universe;
    Backend *backends[KERNEL_COUNT];
    int count;
    Pattern *expected;
} DenseFixture;

/* Returns a setup with the best kernel, one thread and plenty of memory. */
BackendSetup dense_setup(const Rule *rule, Boundary boundary);
/* Creates empty backends. The first gets `threads` threads, and each later one gets one more. */
DenseFixture fixture_create(const Rule *rule, Boundary boundary, int threads);
void fixture_destroy(DenseFixture *fixture);

/* Replaces the cells of `area` in every backend and in the expected cells. Releases `cells`. */
void fixture_set_cells(DenseFixture *fixture, Pattern *cells, Rect area);
/* Fills `area` with random cells. */
void fixture_set_soup(DenseFixture *fixture, Random *random, Rect area);
/* Steps the backends and the reference, and then compares them. */
void fixture_step(DenseFixture *fixture, uint64_t generations);
/* Steps only the backends. It is for steps that are too long for the reference. */
void fixture_step_backends(const DenseFixture *fixture, uint64_t generations);
/* Asserts that every backend has the expected cells, population and bounding box. */
void fixture_check(const DenseFixture *fixture);

/* Returns a random rectangle inside `within` that is at most `side` cells wide and high. */
Rect random_rect_within(Random *random, Rect within, uint64_t side);
