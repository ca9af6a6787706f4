/* All that one thread needs to take soups from their numbers to an inventory of objects. */
#pragma once

#include "tlife/apgcode/object_counter.h"
#include "tlife/census/census.h"

/* It points into itself, so it must stay where it was opened. */
typedef struct {
    const Census *census;
    Lab lab;
    Engine *engine;
    Counter counter;
    ObjectCounts counts;
    /* How many soups were given up on. */
    uint64_t spoilt;
} Kitchen;

/* Whatever the result, end with kitchen_close(), which also takes a zeroed one. */
bool kitchen_open(Kitchen *kitchen, const Census *census, Kernel kernel, Error *error);
bool kitchen_cook(Kitchen *kitchen, uint64_t soup, Error *error);
void kitchen_close(Kitchen *kitchen);
