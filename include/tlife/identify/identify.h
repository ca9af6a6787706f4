/* What a pattern is, and what becomes of it. Every answer but KIND_UNKNOWN has been proved. */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/apgcode/object_counts.h"
#include "tlife/apgcode/object_names.h"
#include "tlife/base/json.h"
#include "tlife/engine/engine.h"
#include "tlife/life/document.h"

typedef enum {
    KIND_UNKNOWN,
    KIND_EMPTY,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_PUFFER,
    KIND_SETTLES,
    KIND_DIES,
} PatternKind;

#define IDENTIFY_DEFAULT_BUDGET UINT64_C(1000000)

/* Zeroed, these are the defaults. */
typedef struct {
    EngineOptions engine;
    /* With no budget it runs IDENTIFY_DEFAULT_BUDGET generations, or for three seconds of work. */
    bool has_budget;
    uint64_t budget;
    const CancelFlag *cancel;
    /* Called often, with the generations done. May be NULL. */
    void (*progress)(void *context, uint64_t generations);
    void *context;
    /* Makes the table of object names, as built_in_object_names() does. NULL names nothing. */
    ObjectNames *(*create_names)(const Rule *rule, Error *error);
} IdentifyOptions;

/* Generations are counted from the pattern as it was given. */
typedef struct {
    PatternKind kind;
    Rule *rule;
    Boundary boundary;
    Population population;
    Rect box;
    ObjectName name;

    /* The generations that were run, and the population's range in them. */
    uint64_t examined;
    Population least, most;
    /* If it settles, that of all that is left; 0 for what is empty, dies or is unknown. */
    uint64_t period;
    /* How far a spaceship or a puffer goes in a period. */
    Point shift;
    /* Whether a puffer leaves only spaceships. */
    bool is_rake;
    /* When it has died, or from when it is no more than periodic objects. */
    uint64_t lifespan;
    /* The population then; if the kind is unknown, when the budget ran out. */
    Population final_population;

    /* For what is periodic from the start. Otherwise empty, and a negative heat. */
    Apgcode apgcode;
    /* The mean number of cells that change in a generation. */
    double heat;
    /* The box that holds all the phases of an oscillator. */
    Rect envelope;

    /* The objects that it is or leaves, commonest first; empty if there are too many to count. */
    ObjectCounts census;
    ObjectNames *names;
} Identification;

/* Refuses a rule that is not of the 3x3 family. Whatever the result, end with
 * identification_free(). */
bool identify(const Document *document, const IdentifyOptions *inquiry, Identification *identity,
              Error *error);
void identification_free(Identification *identity);

const char *pattern_kind_name(PatternKind kind);

typedef struct {
    char text[80];
} SpeedText;

/* "c/4", "2c/5" or "(2,1)c/6". */
SpeedText speed_text(Point shift, uint64_t period);

/* Tells it in plain words, a line at a time. The first sums it up, and has a NULL label. */
typedef void DescriptionWriter(void *context, const char *label, const char *text);
void identification_describe(const Identification *identity, DescriptionWriter *tell,
                             void *context);

/* Writes the object that `tlife identify --json` prints. */
void identification_write_json(const Identification *identity, Json *json);
