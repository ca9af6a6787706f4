/* The history of a population, and the period that it suggests. A suggestion is never a proof. */
#pragma once

#include "tlife/cell_list/study_context.h"

/* Start it zeroed. Of a very long history only the later part is kept. */
typedef struct {
    uint64_t *samples;
    size_t count, capacity;
    /* How many came before samples[0]. */
    uint64_t forgotten;
} Rhythm;

void rhythm_add(Lab *lab, Rhythm *rhythm, uint64_t population);
/* The sample that came `back` before the latest. */
uint64_t rhythm_recent(const Rhythm *rhythm, size_t back);
/* The least period, in samples, over which the gain has lately stayed the same. 0 if none. */
size_t rhythm_period(const Rhythm *rhythm);
/* The first sample from which each equals the one `period` later; 0 if that is forgotten. */
uint64_t rhythm_steady_since(const Rhythm *rhythm, uint64_t period);
void rhythm_free(Rhythm *rhythm);
