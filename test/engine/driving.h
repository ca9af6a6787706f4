/* Driving engines in tests. Each of these fails the test rather than return an error. */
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
/* Life on the plane, starting from `cells`, which it releases. */
Engine *life_engine(EngineOptions options, Pattern *cells);
void step_fully(Engine *engine, uint64_t generations);
/* Its cells, population and box. */
void assert_holds(Engine *engine, const Pattern *expected);
