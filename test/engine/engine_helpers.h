/* Helpers for tests that create, step and check engines. */
#pragma once

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/engine/engine.h"

#define R_PENTOMINO ".oo/oo./.o."
#define ACORN ".o...../...o.../oo..ooo"

/*
 * Calls engine_create(), so it may return NULL. Unless the options have a cost model, it supplies
 * one under which HashLife wins once it leaps far. No test then depends on the machine's speed.
 */
Engine *modelled_engine(EngineOptions options, const Rule *rule, const Boundary *boundary,
                        Error *error);
/*
 * Returns an engine that runs Life on the plane from `cells`, and releases `cells`. An error fails
 * the test.
 */
Engine *life_engine(EngineOptions options, Pattern *cells);
/* Advances by exactly `generations`, or fails the test. */
void step_fully(Engine *engine, uint64_t generations);
/* Asserts that the engine's cells, population and bounding box are those of `expected`. */
void assert_holds(Engine *engine, const Pattern *expected);
