/*
 * A series of samples of a pattern's population, and the period that they suggest. Such a period is
 * only a guess, which has to be proved on the cells.
 */
#pragma once

#include "tlife/cell_list/study_context.h"

/* A zeroed history is empty. When a history gets very long, its older half is dropped. */
typedef struct {
    uint64_t *samples;
    size_t count, capacity;
    /* The number of samples that came before samples[0]. */
    uint64_t dropped;
} PopulationHistory;

/* Appends a sample. A failed allocation is recorded in `study`. */
void population_history_add(StudyContext *study, PopulationHistory *history, uint64_t population);
/* Returns the sample that came `back` samples before the latest. That sample must exist. */
uint64_t population_history_recent(const PopulationHistory *history, size_t back);
/*
 * Returns the shortest period, in samples, for which the population has lately gained as much over
 * each period as over the period before. The gain may be zero. Returns 0 if there is no such
 * period.
 */
size_t population_history_period(const PopulationHistory *history);
/*
 * Returns the number of the first sample from which every sample equals the one `period` samples
 * later. Returns 0 if that holds for all the samples that are still kept.
 */
uint64_t population_history_periodic_since(const PopulationHistory *history, uint64_t period);
void population_history_free(PopulationHistory *history);
