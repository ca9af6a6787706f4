/*
 * The tasks of long_search(), and the state that they share. A task does a little of its work at
 * each call, and returns false on an error. It may only be called while the long_search_can_
 * function that is declared before it returns true.
 */
#pragma once

#include "long_search.h"
#include "period_proof.h"
#include "period_search.h"

enum { MAX_CHECKPOINTS = 64, MAX_GUESSES = 8 };

typedef struct {
    Pattern *cells;
    uint64_t elapsed;
} SearchCheckpoint;

typedef struct {
    const LongSearchRequest *request;
    Fate *fate;
    Ash *ash;
    PopulationPeaks *peaks;
    PopulationSample *last;

    /*
     * These run to the checkpoints, try the guesses, and sample the population. The request's own
     * simulator takes checkpoints apart.
     */
    Simulator runner, prover, sampler;
    PopulationHistory samples;
    /* The number of samples at which they are next searched for a period. */
    size_t next_sample_check;
    SearchCheckpoint checkpoints[MAX_CHECKPOINTS];
    size_t checkpoint_count;
    PeriodSearch periods;
    PeriodGuess guesses[MAX_GUESSES];
    /* The checkpoint that each guess is to be tried on next. */
    size_t next_checkpoints[MAX_GUESSES];
    size_t guess_count;
    bool has_moved_runner;
    /* The checkpoint that is to be taken apart next, and how many longer spans were tried. */
    size_t next_to_take_apart;
    int long_spans_tried;
} LongSearch;

/* long_search_checkpoints.c: running the pattern. */

/*
 * Makes a simulator like the request's, with a new engine that holds the document. Unless the user
 * has chosen an engine, it is of the `preferred` kind if that can run the pattern.
 */
bool long_search_start_simulator(const LongSearchRequest *request, EngineKind preferred,
                                 Simulator *simulator);
/*
 * Moves `runner` to HashLife, unless that has been done. A pattern whose population has a period is
 * regular, and suits HashLife. The automatic engine is slow to find that out from steps as short as
 * the first ones.
 */
bool long_search_move_runner_to_hashlife(LongSearch *search);
/* How many generations `engine` is past the document. */
uint64_t long_search_elapsed(const LongSearch *search, const Engine *engine);
/* Adds the engine's population to `peaks`, and reports progress if it is the latest so far. */
void long_search_record_population(LongSearch *search, Engine *engine);
/* Ends the search if `cells`, which are at `generation`, are dead for good. */
void long_search_check_for_death(LongSearch *search, const Pattern *cells, uint64_t generation);
/* Whether the population has lately grown faster than the square root of the time. */
bool long_search_seems_to_grow(const LongSearch *search);
/* The result borrows the cells of checkpoint `index`. */
ProofStart long_search_proof_start(const LongSearch *search, size_t index);
bool long_search_can_run(const LongSearch *search);
bool long_search_run_to_checkpoint(LongSearch *search);

/* long_search_periods.c: guessing periods, and trying them. */

/* Call it first, while the request's engine is where the stepwise search has left it. */
bool long_search_start_guessing(LongSearch *search);
bool long_search_can_look_for_period(const LongSearch *search);
bool long_search_look_for_period(LongSearch *search);
bool long_search_can_sample(const LongSearch *search);
bool long_search_sample_population(LongSearch *search);
/* Whether the population is known to fit one of the guesses. */
bool long_search_has_good_guess(const LongSearch *search);
bool long_search_can_try_guess(const LongSearch *search);
bool long_search_try_guess(LongSearch *search);

/* long_search_objects.c: taking checkpoints apart. */

bool long_search_can_take_next_apart(const LongSearch *search);
bool long_search_take_next_apart(LongSearch *search);
bool long_search_can_take_latest_apart(const LongSearch *search);
bool long_search_take_latest_apart(LongSearch *search);
