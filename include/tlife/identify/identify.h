/*
 * Works out what a pattern is (a still life, a spaceship, a gun...) or what becomes of it. Every
 * answer other than KIND_UNKNOWN has been proved.
 */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/apgcode/object_counts.h"
#include "tlife/apgcode/object_names.h"
#include "tlife/base/json.h"
#include "tlife/engine/engine.h"
#include "tlife/identify/emissions.h"
#include "tlife/identify/growth_estimate.h"
#include "tlife/identify/measures.h"
#include "tlife/life/document.h"

typedef enum {
    KIND_UNKNOWN,
    KIND_EMPTY,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_PUFFER,
    /* It turns into, or already is, a collection of periodic objects that never meet. */
    KIND_SETTLES,
    KIND_DIES,
} PatternKind;

#define IDENTIFY_DEFAULT_BUDGET UINT64_C(1000000000000)
#define IDENTIFY_DEFAULT_TIME_LIMIT (3 * SECOND)

/*
 * What one call of identify() can leave for the next, to save time on small patterns. The calls
 * must be on one thread at a time, and have the same options. Start it zeroed.
 */
typedef struct {
    /* The rule and the boundary that the other fields are for. */
    Rule *rule;
    Boundary boundary;
    ObjectNames *names;
    Engine *engine;
} IdentifyCache;

void identify_cache_free(IdentifyCache *cache);

/* A zeroed struct gives the defaults. */
typedef struct {
    EngineOptions engine;
    /*
     * `budget` is the most generations to run. Without one, identify() stops after
     * IDENTIFY_DEFAULT_BUDGET generations or IDENTIFY_DEFAULT_TIME_LIMIT, whichever comes first.
     */
    bool has_budget;
    uint64_t budget;
    const CancelFlag *cancel;
    /* If not NULL, this is called often, with the number of generations run so far. */
    void (*progress)(void *context, uint64_t generations);
    void *context;
    /*
     * Makes the table of object names, as built_in_object_names() does. If NULL, nothing is named.
     */
    ObjectNames *(*create_names)(const Rule *rule, Error *error);
    /* Whether the measures of an oscillator keep the period of each cell. */
    bool keeps_cell_periods;
    /* If not 0, the processor time after which the search for a proof ends, budget or no budget. */
    Nanoseconds time_limit;
    /* If this is not NULL, a result is only valid until the cache is next used or freed. */
    IdentifyCache *cache;
} IdentifyOptions;

/* The result of identify(). Generations are counted from the pattern as it was given. */
typedef struct {
    PatternKind kind;
    /* The rule, boundary, population, bounding box and name of the pattern as it was given. */
    Rule *rule;
    Boundary boundary;
    Population population;
    Rect box;
    ObjectName name;

    /* How many generations were run, and the range of the population during them. */
    uint64_t generations_run;
    Population min_population, max_population;
    /* Whether some of those generations were skipped, so that the true range may be wider. */
    bool has_skipped_generations;
    /*
     * The period. For KIND_SETTLES it is the period of everything that is left. It is 0 for
     * KIND_EMPTY, KIND_DIES and KIND_UNKNOWN. A collection of oscillators may have a period that
     * does not fit, which is UINT64_MAX here; identification_period_text() has all its digits.
     */
    uint64_t period;
    Buffer period_digits;
    /* How far a spaceship or a puffer moves in a period. */
    Point shift;
    /* Whether a puffer leaves only spaceships. */
    bool is_rake;
    /* What a gun or a puffer emits. */
    Emissions emissions;
    /* For KIND_UNKNOWN, how the population seems to grow. */
    GrowthEstimate growth;
    /* The generation at which the pattern has died, or has become only periodic objects. */
    uint64_t lifespan;
    /* The population at `lifespan`, or for KIND_UNKNOWN at the last generation that was run. */
    Population final_population;

    /*
     * The code of a still life, an oscillator or a spaceship. It is empty if the pattern has none.
     */
    Apgcode apgcode;
    /* The heat, symmetry and other measures of a still life, an oscillator or a spaceship. */
    Measures measures;

    /*
     * The objects that the pattern consists of or leaves, commonest first. The table is empty if
     * there are too many to count.
     */
    ObjectCounts census;
    /* The table in which the names of the objects in `census` are looked up. */
    const ObjectNames *names;
    /* The same table, unless it belongs to a cache. */
    ObjectNames *own_names;
} Identification;

/*
 * Identifies the document's pattern. Under a History variant it sees just the live cells, under the
 * base rule, unless some cells are not passive. Guns and puffers are found only under a 3x3 rule,
 * and names, apgcodes and the census only under one that study_accepts_rule() accepts. Fails if the
 * engine fails, if memory runs out or if it is cancelled. Whatever the result, call
 * identification_free() afterwards.
 */
bool identify(const Document *document, const IdentifyOptions *options, Identification *result,
              Error *error);
void identification_free(Identification *result);

static inline const char *identification_period_text(const Identification *result)
{
    return buffer_text(&result->period_digits);
}

/*
 * Returns the word for a kind, such as "still life". The words are released as values in the JSON.
 */
const char *pattern_kind_name(PatternKind kind);

typedef struct {
    char text[80];
} SpeedText;

/* Returns a speed in its lowest terms, such as "c/4", "2c/5" or "(2,1)c/6". */
SpeedText speed_text(Point shift, uint64_t period);

/* Describes the result in plain words, by calling `write` for a summary and then each line. */
void identification_describe(const Identification *result, DescriptionWriter *write, void *context);

/* Appends the summary and the objects to `line`, with no line end. */
void identification_describe_briefly(const Identification *result, Buffer *line);

/* Writes the object that `tlife identify --json` prints. */
void identification_write_json(const Identification *result, Json *json);
