/* The history of a population, and the period that it suggests. A suggestion is never a proof. */
#pragma once

#include "lab.h"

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
/* The period, in samples, that the changes have kept for longest up to now. 0 if none has. */
size_t rhythm_period(Lab *lab, const Rhythm *rhythm);
/* The first sample from which each equals the one `period` later; 0 if that is forgotten. */
uint64_t rhythm_steady_since(const Rhythm *rhythm, uint64_t period);
void rhythm_free(Rhythm *rhythm);
