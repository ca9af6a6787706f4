/* A count of the objects that soups leave, and the log in which it is kept. */
#pragma once

#include "tlife/apgcode/object_counts.h"
#include "tlife/apgcode/object_names.h"
#include "tlife/base/clock.h"
#include "tlife/census/soup.h"
#include "tlife/engine/engine.h"

#include <stdio.h>

/* The soups from `first` up to, but not including, `end`. */
typedef struct {
    uint64_t first, end;
} SoupRange;

/* Start it zeroed, but for the root and the rule, which census_free() releases. */
typedef struct {
    char root[ROOT_SIZE];
    Rule *rule;
    /* The soups that are counted: ascending, and with gaps between. */
    SoupRange *spans;
    size_t span_count, span_capacity;
    ObjectCounts counts;
} Census;

typedef struct {
    /* Only the kernel and the threads matter. */
    EngineOptions engine;
    const CancelFlag *cancel;
    /* Called on the caller's thread with about how many soups are done. May be NULL. */
    void (*progress)(void *context, uint64_t done);
    void *context;
} CensusOptions;

/* Part `index`, from 1, of `soups` shared among `count`. */
SoupRange census_shard(uint64_t soups, uint64_t index, uint64_t count);

/*
 * Adds the soups of `span`. The result does not depend on the options. Once cancelled it finishes
 * the soups in hand and succeeds, with fewer. It refuses a rule under which most soups never
 * settle, and any rule that is not of the 3x3 family with two states.
 */
bool census_run(Census *census, SoupRange span, const CensusOptions *options, Error *error);
/* Notes that these soups are counted. Fails if any already was. */
bool census_add_range(Census *census, SoupRange span, Error *error);
uint64_t census_soups(const Census *census);
/* Fails for another rule or root, and for soups that both have. */
bool census_merge(Census *census, const Census *other, Error *error);
void census_free(Census *census);

/*
 * Ranks the inventory and writes the log. With `names` it is for a terminal: in columns, with each
 * object's name and one soup in place of the list of samples. Both forms can be read back.
 */
void census_write(Census *census, const ObjectNames *names, FILE *stream);
/* Errors begin with `name` and the line. Whatever the result, end with census_free(). */
bool census_read(Census *census, FILE *stream, const char *name, Error *error);
