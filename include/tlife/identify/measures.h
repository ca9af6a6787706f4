/* Measures a still life, an oscillator or a spaceship over one period. */
#pragma once

#include "tlife/base/json.h"
#include "tlife/engine/engine.h"
#include "tlife/life/document.h"
#include "tlife/life/transitions.h"

typedef struct {
    /* The object. After `period` generations, and no fewer, it is back, moved by `shift`. */
    const Document *document;
    uint64_t period;
    Point shift;
    /* An engine for the document's rule and boundary. Its cells may be replaced. */
    Engine *engine;
    const CancelFlag *cancel;
    /*
     * The value of clock_thread_cpu_time() after which whatever has not been measured is left out,
     * or 0 for no limit.
     */
    Nanoseconds deadline;
    /* Whether to keep the period of each cell, which only a picture needs. */
    bool keeps_cell_periods;
} MeasureRequest;

typedef struct {
    uint64_t period;
    Population cells;
} PeriodCount;

/* An oscillator whose cells have more periods than this is given none. */
enum { MAX_CELL_PERIODS = 255 };

/* A measure that does not apply, or that there was no time for, is zero. */
typedef struct {
    uint64_t period;
    /*
     * The fewest generations after which the object is back, perhaps rotated or reflected, and
     * Catagolue's name for the symmetry that all its phases have. Neither applies on a triangular
     * grid, or to an object that reaches an edge of its grid.
     */
    uint64_t mod;
    const char *symmetry;

    /* Whether there was time for all the phases, which the measures from here on need. */
    bool has_whole_period;
    /* The mean number of cells that change in a generation. */
    bool has_heat;
    double heat;
    /* The box that holds all the phases of an oscillator. */
    Rect envelope;
    /* How many cells of an oscillator change, and how many are always in one state but dead. */
    Population rotor, stator;
    /* How many of those cells have each period, longest first. The stator has period 1. */
    PeriodCount *periods;
    int period_count;
    /* Those cells, each in state 1 + the index of its period, if the request asked for them. */
    Pattern *period_map;

    /* The 3x3 rules under which every phase is the same. B0 is the same in all of them. */
    bool has_rules;
    RuleBounds rules;
} Measures;

/*
 * Fails if the engine fails, if memory runs out or if it is cancelled; reaching the deadline is no
 * failure. Whatever the result, call measures_free() afterwards.
 */
bool measures_take(const MeasureRequest *request, Measures *measures, Error *error);
void measures_free(Measures *measures);

/* The share of an oscillator's cells that change. It is negative where it is not known. */
double measures_volatility(const Measures *measures);
/* The share of its cells that have the full period. It is negative where it is not known. */
double measures_strict_volatility(const Measures *measures);

/* Adds a member to the open JSON object for each measure that is known. */
void measures_write_json(const Measures *measures, Json *json);

/*
 * Receives one line of a description. A summary has a NULL label, and an empty label continues the
 * line before.
 */
typedef void DescriptionWriter(void *context, const char *label, const char *text);

/* Describes the measures that are known in plain words, by calling `write` for each line. */
void measures_describe(const Measures *measures, DescriptionWriter *write, void *context);
