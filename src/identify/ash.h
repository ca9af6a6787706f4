/*
 * Works out the apgcodes of a pattern's ash, which is the objects that it has settled into. Both
 * functions take a Fate of the kind FATE_SETTLES, on the plane or on a grid.
 */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/apgcode/object_counts.h"
#include "tlife/identify/fate.h"

/*
 * Adds the objects to `counts`. It adds nothing if counting would take too long, or if the rule
 * brings the empty space of a finite grid to life.
 */
void ash_count(StudyContext *study, const Fate *fate, const Rule *rule, const Boundary *boundary,
               ObjectCounts *counts);
/*
 * Returns the apgcode of all the cells together, which must have one velocity. The code is empty if
 * the cells would behave differently on the plane, or if finding it would take too long.
 */
Apgcode ash_apgcode(StudyContext *study, const Fate *fate, const Rule *rule,
                    const Boundary *boundary);
