/* Driving engines in tests. Each of these fails the test rather than return an error. */
#pragma once

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/engine/engine.h"

#define R_PENTOMINO ".oo/oo./.o."
#define ACORN ".o...../...o.../oo..ooo"

/* Life on the plane, starting from `cells`, which it releases. */
Engine *life_engine(EngineOptions options, Pattern *cells);
void step_fully(Engine *engine, uint64_t generations);
/* Its cells, population and box. */
void assert_holds(Engine *engine, const Pattern *expected);
