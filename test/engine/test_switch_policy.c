/*
 * Tests the policy that switches between tiles and HashLife, with simulated times and no engines.
 */
#include "engine/auto/switch_policy.h"
#include "support/harness.h"

enum {
    CELLS = 10000,
    /* The nanoseconds per generation on tiles, and on HashLife before it has warmed up. */
    TILES_TIME = 10000,
    COLD_TIME = 50 * TILES_TIME,
};

#define FRAME (20 * MILLISECOND)

typedef struct {
    SwitchPolicy policy;
    /* Once a trial has lasted this long, HashLife is a thousand times as fast as tiles. */
    Nanoseconds warm_up;
    Nanoseconds total, on_hashlife;
} Simulation;

/* Simulates an endless step for one display frame, or until the turn is over if that is sooner. */
static void run_slice(Simulation *simulation)
{
    SwitchPolicy *policy = &simulation->policy;
    if (switch_policy_turn_is_over(policy) && policy->kind == ENGINE_HASHLIFE) {
        switch_policy_end_trial(policy);
    } else if (switch_policy_turn_is_over(policy)) {
        const Nanoseconds budget =
            switch_policy_end_tiles_turn(policy, CELLS, GENERATION_LIMIT, GENERATION_LIMIT);
        if (budget)
            switch_policy_begin_trial(policy, budget);
    }
    Nanoseconds time_each = TILES_TIME;
    if (policy->kind == ENGINE_HASHLIFE)
        time_each = policy->spent < simulation->warm_up ? COLD_TIME : TILES_TIME / 1000;
    const Nanoseconds longest = time_each == COLD_TIME ? MIN(simulation->warm_up, FRAME) : FRAME;
    const int64_t generations = MIN(switch_policy_time_left(policy), longest) / time_each + 1;
    simulation->total += generations * time_each;
    simulation->on_hashlife += policy->kind == ENGINE_HASHLIFE ? generations * time_each : 0;
    switch_policy_record(policy, generations * time_each, generations, CELLS);
}

static void run_until(Simulation *simulation, Nanoseconds time)
{
    while (simulation->total < time)
        run_slice(simulation);
}

TEST(a_chaotic_pattern_spends_little_time_on_trials)
{
    Simulation simulation = {.policy = switch_policy_initial(), .warm_up = NEVER};
    run_until(&simulation, 1000 * SECOND);
    ck_assert_int_gt(simulation.on_hashlife, 0);
    ck_assert_int_lt(simulation.on_hashlife, simulation.total / 8);
}
END_TEST

TEST_EACH(a_warm_up_of_any_length_is_reached_in_the_end, 6)
{
    Simulation simulation = {.policy = switch_policy_initial(), .warm_up = MILLISECOND << 3 * _i};
    run_until(&simulation, 50 * simulation.warm_up);
    ck_assert_int_eq(simulation.policy.kind, ENGINE_HASHLIFE);
    ck_assert_int_gt(simulation.policy.spent, simulation.warm_up);
}
END_TEST

TEST_EACH(past_savings_extend_a_slow_trial_only_up_to_a_limit, 2)
{
    Simulation simulation = {.policy = switch_policy_initial()};
    run_until(&simulation, 100 * SECOND);
    simulation.warm_up = NEVER;
    if (_i)
        switch_policy_note_edit(&simulation.policy, CELLS);
    while (simulation.policy.kind == ENGINE_HASHLIFE)
        run_slice(&simulation);
    ck_assert_int_lt(simulation.total, _i ? 101 * SECOND : 160 * SECOND);
}
END_TEST

TEST(a_step_that_is_nearly_done_has_no_trial)
{
    SwitchPolicy policy = switch_policy_initial();
    switch_policy_record(&policy, MILLISECOND, 100, 0);
    ck_assert(switch_policy_turn_is_over(&policy));
    ck_assert_int_eq(switch_policy_end_tiles_turn(&policy, CELLS, 110, 10), 0);
}
END_TEST

/* Simulates a turn of tiles that ends with `population` cells, and returns the trial's budget. */
static Nanoseconds budget_after_turn(SwitchPolicy *policy, Population population, uint64_t left)
{
    const Nanoseconds time = switch_policy_time_left(policy);
    switch_policy_record(policy, time, time / TILES_TIME, 0);
    return switch_policy_end_tiles_turn(policy, population, GENERATION_LIMIT, left);
}

/* Tiles compute only the edge of a spacefiller, so its population is proportional to their time. */
TEST_EACH(a_spacefiller_gets_an_early_trial_however_fast_tiles_are, 8)
{
    const Population cells_per_microsecond = 50 << 2 * _i;
    SwitchPolicy policy = switch_policy_initial();
    Nanoseconds total = 0, budget = 0;
    while (!budget && total < 5 * MILLISECOND) {
        total += switch_policy_time_left(&policy);
        budget = budget_after_turn(&policy, total / 1000 * cells_per_microsecond, 1ULL << 40);
    }
    ck_assert_int_gt(budget, 0);
}
END_TEST

TEST(a_spacefiller_gets_no_trial_that_would_outlast_its_step)
{
    SwitchPolicy policy = switch_policy_initial();
    for (Population population = 1000000; population < 100000000; population *= 2)
        ck_assert_int_eq(budget_after_turn(&policy, population, 100), 0);
}
END_TEST

TEST(a_large_steady_pattern_is_not_moved_until_tiles_have_run_for_a_while)
{
    SwitchPolicy policy = switch_policy_initial();
    Nanoseconds total = 0;
    do
        total += switch_policy_time_left(&policy);
    while (!budget_after_turn(&policy, 100000000, 1ULL << 40));
    ck_assert_int_gt(total, SECOND);
    ck_assert_int_lt(total, 30 * SECOND);
}
END_TEST
