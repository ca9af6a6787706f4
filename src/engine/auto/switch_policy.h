/*
 * Decides when the automatic backend switches between tiles and HashLife. switch_policy.c explains
 * the method. The policy reads no clock: its caller reports how long each piece of work took.
 */
#pragma once

#include "tlife/engine/engine.h"

/* An amount of wasted time that a user does not notice, and that may be risked for a large gain. */
#define SMALL_LOSS (100 * MILLISECOND)

typedef struct {
    /* The engine whose turn it is: ENGINE_TILES or ENGINE_HASHLIFE. */
    EngineKind kind;
    /* The time spent and the generations computed since the turn began. */
    Nanoseconds spent;
    uint64_t generations;
    /* The length of the current turn of tiles or, during a trial, of the last one. */
    Nanoseconds tiles_turn;
    /* The time that the trial may still lose compared with tiles, and that time at its start. */
    Nanoseconds budget, first_budget;
    /* The nanoseconds per generation in the last turn of tiles, and the population at its end. */
    double tiles_cost, tiles_population;
    /*
     * If the last turn of tiles led to no trial, the estimated nanoseconds to move the cells then.
     * Otherwise 0.
     */
    double deferred_move_cost;
} SwitchPolicy;

/* Returns a policy at the start of the first turn of tiles, with nothing measured. */
SwitchPolicy switch_policy_initial(void);
/* Starts a turn of HashLife that may lose `budget` before it ends. */
void switch_policy_begin_trial(SwitchPolicy *policy, Nanoseconds budget);
/* Ends a trial, and starts a turn of tiles that is at least twice as long as the last one. */
void switch_policy_end_trial(SwitchPolicy *policy);
/* Gives a new budget to a trial that is over, for when the cells cannot be moved to tiles. */
void switch_policy_extend_trial(SwitchPolicy *policy);

/*
 * Records that the current engine took `time` to compute `generations`. `population` is used only
 * during a trial.
 */
void switch_policy_record(SwitchPolicy *policy, Nanoseconds time, uint64_t generations,
                          Population population);
/*
 * Records that cells were edited. An edit can change which engine is faster, so the next turn of
 * tiles is short again and a trial loses most of its savings. `population` is used only during a
 * trial.
 */
void switch_policy_note_edit(SwitchPolicy *policy, Population population);
/* Returns how long the current engine may run before the policy should be asked again. */
Nanoseconds switch_policy_time_left(const SwitchPolicy *policy);
bool switch_policy_turn_is_over(const SwitchPolicy *policy);

/*
 * Ends a turn of tiles that is over, and starts another. Returns the budget for a trial if the
 * caller should start one instead, and otherwise 0. The step under way was asked to compute `asked`
 * generations, of which `left` remain.
 */
Nanoseconds switch_policy_end_tiles_turn(SwitchPolicy *policy, Population population,
                                         uint64_t asked, uint64_t left);
/* Returns the budget for a pattern that starts on HashLife and has this many 64x64 blocks. */
Nanoseconds switch_policy_initial_budget(double blocks);
/* Whether copying this many blocks into tiles is cheap enough, given how long the trial has run. */
bool switch_policy_allows_move_to_tiles(const SwitchPolicy *policy, double blocks);
