/* The accounts by which tiles and HashLife take turns. It is told the times and reads no clock. */
#pragma once

#include "tlife/engine/engine.h"

/* A loss that nobody notices, which may be risked for a large gain. */
#define SMALL_LOSS (100 * MILLISECOND)

typedef struct {
    /* Whose turn it is: a stint of tiles, or a trial of HashLife. */
    EngineKind kind;
    /* The time and the generations since the turn began. */
    Nanoseconds spent;
    uint64_t generations;
    /* The length of this stint, or of the last. */
    Nanoseconds stint;
    /* HashLife's account, and what it was opened with. */
    Nanoseconds credit, first_credit;
    /* The nanoseconds that tiles last took for a generation, and of how many cells. */
    double tiles_cost, tiles_population;
    /* If the last stint ended with no trial, the nanoseconds that moving would have cost then. */
    double deferred_move_cost;
} Ledger;

/* The first stint, with nothing measured. */
Ledger ledger_open(void);
void ledger_begin_trial(Ledger *ledger, Nanoseconds credit);
/* Back to tiles, for a longer stint. */
void ledger_end_trial(Ledger *ledger);
/* For a trial that is over when tiles cannot take the cells. */
void ledger_extend_trial(Ledger *ledger);

/* `population` is read only in a trial. */
void ledger_record(Ledger *ledger, Nanoseconds time, uint64_t generations, Population population);
/* An edit may change everything, so what was earned counts for little after it. As above. */
void ledger_note_edit(Ledger *ledger, Population population);
Nanoseconds ledger_time_left(const Ledger *ledger);
bool ledger_turn_is_over(const Ledger *ledger);

/*
 * Closes a stint that is over, and begins another. Returns the credit for a trial if one should
 * come first, or else 0. `left` generations remain of a step of `asked`.
 */
Nanoseconds ledger_review_stint(Ledger *ledger, Population population, uint64_t asked,
                                uint64_t left);
/* The credit for a pattern of so many blocks that is to start on HashLife. */
Nanoseconds ledger_head_start(double blocks);
/* Whether expanding so many blocks into tiles is worth it, after a trial like this one. */
bool ledger_affords_expanding(const Ledger *ledger, double blocks);
