/*
 * Random cells. Each result is a pure function of its arguments, the same on any machine and in
 * any release. Keys come from random_at().
 */
#pragma once

#include "tlife/engine/engine.h"

/* Replaces `area` by cells alive with probability `density`, by bands, so in little memory. */
bool scatter_fill(Engine *engine, Rect area, double density, uint64_t key, const Cancel *cancel,
                  Error *error);
/* The same cells as a pattern. Refuses at once an area too large for memory. */
Pattern *scatter_soup(Rect area, double density, uint64_t key, const Cancel *cancel, Error *error);
/* Brings `count` dead cells of `area` to life, or all of them if there are fewer. */
bool scatter_add(Engine *engine, Rect area, uint64_t count, uint64_t key, const Cancel *cancel,
                 Error *error);
