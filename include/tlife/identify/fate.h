/* Runs a pattern until what it does for ever is proved, or a budget is spent. */
#pragma once

#include "tlife/identify/population_history.h"
#include "tlife/identify/proof.h"
#include "tlife/identify/repeat_detector.h"

typedef struct {
    const Rule *rule;
    const Boundary *boundary;
    /* The generations between looks. Only at 1 is the period found sure to be the least. */
    uint64_t stride;

    /* The budget. For all but the first, 0 is no limit. Work is a cell for a generation. */
    uint64_t generations;
    Population work, population;
    Nanoseconds thread_time;
    /* How long it waits on a population that last changed at `since`. NULL is for ever. */
    uint64_t (*patience)(uint64_t since);
    /* Called now and then with the generations done. May be NULL. */
    void (*progress)(void *context, uint64_t generations);
    void *context;
} Search;

typedef enum {
    FATE_UNKNOWN,
    FATE_DIES,
    FATE_SETTLES,
    FATE_GROWS,
    /* Patience ran out, with nothing proved. */
    FATE_QUIET,
} FateKind;

typedef struct {
    FateKind kind;
    /* How many generations were run. */
    uint64_t elapsed;
    Population least, most;
    /* The population at each look. */
    Rhythm rhythm;

    /* If it settles or grows: the cells that this was proved of, and the proof. */
    Landmark mark;
    uint64_t period;
    Parting parting;
    Growth growth;
} Fate;

/* Starts from what the engine holds. Whatever the result, end with fate_free(). */
bool fate_seek(Fate *fate, Lab *lab, Engine *engine, const Search *search, Error *error);
void fate_free(Fate *fate);
