/*
 * Tests the policy that switches between tiles and HashLife, with simulated times and no engines.
 */
#include "engine/auto/switch_policy.h"
#include "support/harness.h"

#include <math.h>

#define FRAME (20 * MILLISECOND)

static const TilesCosts costs = {.step = 100, .move = 3000, .threads = 1};

/* A pattern, and what running it has cost. Times are in nanoseconds. */
typedef struct {
    SwitchPolicy policy;
    HashlifeSurvey cells;
    /* What tiles really take for a generation, over what the survey suggests. */
    double tiles_error;
    /* What HashLife takes for a generation over what tiles do, until and after it has warmed up. */
    double cold, warm, warm_up;
    double total, on_hashlife;
    /* The generations that the leap in progress has computed, but cannot show yet. */
    uint64_t leap_done;
    int trials, leaps, moves_to_tiles;
} Simulation;

/* Returns a pattern of 64 cells in each block, all changing, on which HashLife is always slow. */
static Simulation chaos(double blocks)
{
    return (Simulation){.policy = switch_policy_initial(costs),
                        .cells = {.blocks = blocks, .active_blocks = blocks},
                        .tiles_error = 1,
                        .cold = 50,
                        .warm = 0.001,
                        .warm_up = INFINITY};
}

/* Returns a pattern that starts with a trial, and on which HashLife takes `ratio` of tiles' time.
 */
static Simulation giant(double ratio)
{
    Simulation simulation = chaos(1e6);
    simulation.cells.repetition = 0.99;
    simulation.cold = ratio;
    switch_policy_begin_on_hashlife(&simulation.policy);
    return simulation;
}

static double tiles_cost(const Simulation *simulation)
{
    return simulation->cells.active_blocks * costs.step * simulation->tiles_error;
}

static void end_turn(Simulation *simulation, StepOutlook step)
{
    SwitchPolicy *policy = &simulation->policy;
    const Population population = 64 * (Population)simulation->cells.blocks;
    if (policy->kind == ENGINE_TILES) {
        if (!switch_policy_end_tiles_turn(policy, population, step))
            return;
        simulation->trials++;
        switch_policy_note_survey(policy, simulation->cells, step);
    } else if (switch_policy_favours_tiles(policy, step)) {
        switch_policy_end_trial(policy, population);
        simulation->moves_to_tiles++;
    } else {
        switch_policy_extend_trial(policy);
        return;
    }
    simulation->total += simulation->cells.blocks * costs.move;
    simulation->leap_done = 0;
}

/* Simulates one frame of a step, or less if the turn ends. Returns the generations completed. */
static uint64_t run_slice(Simulation *simulation, StepOutlook step)
{
    SwitchPolicy *policy = &simulation->policy;
    if (switch_policy_wants_survey(policy))
        switch_policy_note_survey(policy, simulation->cells, step);
    if (switch_policy_turn_is_over(policy))
        end_turn(simulation, step);
    const bool is_trial = policy->kind == ENGINE_HASHLIFE;
    const uint64_t leap = is_trial ? switch_policy_next_leap(policy, step) : 0;
    const double ratio =
        simulation->on_hashlife < simulation->warm_up ? simulation->cold : simulation->warm;
    const double each = tiles_cost(simulation) * (is_trial ? ratio : 1);
    const uint64_t possible =
        (uint64_t)((double)MIN(switch_policy_time_left(policy), FRAME) / each) + 1;
    uint64_t done = MIN(possible, leap ? leap - simulation->leap_done : step.left);
    const double time = (double)done * each;
    simulation->total += time;
    simulation->on_hashlife += is_trial ? time : 0;
    if (leap) {
        simulation->leap_done = (simulation->leap_done + done) % leap;
        done = simulation->leap_done ? 0 : leap;
        simulation->leaps += done > 0;
    }
    switch_policy_record(policy, (Nanoseconds)time, done);
    return done;
}

/* Simulates a step, and returns its time over that of tiles alone. */
static double run_step(Simulation *simulation, uint64_t generations)
{
    const double start = simulation->total;
    for (StepOutlook step = {generations, generations, 0}; step.left;)
        step.left -= run_slice(simulation, step);
    return (simulation->total - start) / (tiles_cost(simulation) * (double)generations);
}

/* Simulates play at full speed. */
static void play_until(Simulation *simulation, double time)
{
    while (simulation->total < time)
        run_slice(simulation, (StepOutlook){GENERATION_LIMIT, GENERATION_LIMIT, FRAME});
}

TEST(chaotic_play_spends_little_time_on_trials)
{
    Simulation simulation = chaos(100);
    play_until(&simulation, 1000.0 * SECOND);
    ck_assert_int_gt(simulation.trials, 5);
    ck_assert_double_lt(simulation.on_hashlife, simulation.total / 8);
}
END_TEST

TEST_EACH(a_chaotic_job_of_any_length_loses_a_small_share, 6)
{
    Simulation simulation = chaos(100);
    ck_assert_double_lt(run_step(&simulation, 100ULL << 3 * _i), _i < 4 ? 1.4 : 1.25);
}
END_TEST

TEST_EACH(a_warm_up_of_any_length_is_reached_in_the_end, 6)
{
    Simulation simulation = chaos(100);
    simulation.warm_up = MILLISECOND << 3 * _i;
    play_until(&simulation, 50 * simulation.warm_up);
    ck_assert_int_eq(simulation.policy.kind, ENGINE_HASHLIFE);
    ck_assert_double_gt(simulation.on_hashlife, simulation.warm_up);
}
END_TEST

TEST_EACH(past_savings_extend_a_slow_trial_only_up_to_a_limit, 2)
{
    Simulation simulation = chaos(100);
    simulation.warm_up = 0;
    play_until(&simulation, 100.0 * SECOND);
    simulation.warm_up = INFINITY;
    if (_i)
        switch_policy_note_edit(&simulation.policy, 0);
    while (!simulation.moves_to_tiles)
        play_until(&simulation, simulation.total + 1);
    ck_assert_double_lt(simulation.total, _i ? 101.0 * SECOND : 250.0 * SECOND);
}
END_TEST

TEST(a_step_that_is_nearly_done_has_no_trial)
{
    Simulation simulation = chaos(100);
    run_step(&simulation, 40);
    ck_assert_int_eq(simulation.trials, 0);
}
END_TEST

/* Simulates a turn of tiles that ends with `population` cells. Returns whether a trial follows. */
static bool has_trial_after_turn(SwitchPolicy *policy, Population population, uint64_t left)
{
    const Nanoseconds time = switch_policy_time_left(policy);
    switch_policy_record(policy, time, time / 10000);
    return switch_policy_end_tiles_turn(policy, population,
                                        (StepOutlook){GENERATION_LIMIT, left, 0});
}

/* Tiles compute only the edge of a spacefiller, so its population is proportional to their time. */
TEST_EACH(a_spacefiller_gets_an_early_trial_however_fast_tiles_are, 8)
{
    const Population cells_per_microsecond = 50 << 2 * _i;
    SwitchPolicy policy = switch_policy_initial(costs);
    Nanoseconds total = 0;
    do
        total += switch_policy_time_left(&policy);
    while (!has_trial_after_turn(&policy, total / 1000 * cells_per_microsecond, 1ULL << 40));
    ck_assert_int_lt(total, 2 * MILLISECOND);
}
END_TEST

TEST(a_spacefiller_gets_no_trial_that_would_outlast_its_step)
{
    SwitchPolicy policy = switch_policy_initial(costs);
    for (Population population = 1000000; population < 100000000; population *= 2)
        ck_assert(!has_trial_after_turn(&policy, population, 100));
}
END_TEST

TEST(the_start_follows_the_structure_and_the_length_of_the_step)
{
    const SwitchPolicy policy = switch_policy_initial(costs);
    const TilesFootprint small = {10, 1, 0, 0}, shared = {1e6, 1e4, 0, 0}, plain = {1e4, 1e4, 0, 0};
    const StepOutlook one = {1, 1, 0}, many = {1000, 1000, 0};
    ck_assert(!switch_policy_starts_on_hashlife(&policy, &small, many));
    ck_assert(switch_policy_starts_on_hashlife(&policy, &shared, one));
    ck_assert(!switch_policy_starts_on_hashlife(&policy, &plain, one));
    ck_assert(switch_policy_starts_on_hashlife(&policy, &plain, many));
}
END_TEST

TEST(a_soup_leaves_hashlife_without_a_step)
{
    Simulation simulation = giant(50);
    simulation.cells.repetition = 0;
    run_step(&simulation, 10);
    ck_assert_int_eq(simulation.moves_to_tiles, 1);
    ck_assert_double_eq(simulation.on_hashlife, 0);
}
END_TEST

TEST_EACH(a_giant_that_suits_hashlife_is_never_expanded_and_takes_few_leaps, 5)
{
    Simulation simulation = giant(_i < 2 ? 0.5 : 1e-4);
    run_step(&simulation, 10ULL << 5 * _i);
    ck_assert_int_eq(simulation.moves_to_tiles, 0);
    ck_assert_int_le(simulation.leaps, 8);
}
END_TEST

TEST_EACH(a_giant_that_does_not_is_expanded_only_if_that_pays, 2)
{
    Simulation simulation = giant(4);
    const int steps = _i ? 1000 : 10;
    for (int i = 0; i < steps; i++)
        run_step(&simulation, 1);
    ck_assert_int_eq(simulation.moves_to_tiles > 0, _i);
    ck_assert(!_i || simulation.total < 1.5 * steps * tiles_cost(&simulation));
}
END_TEST

TEST_EACH(a_repetitive_giant_is_not_expanded_while_someone_watches, 2)
{
    Simulation simulation = giant(20);
    simulation.cells.repetition = _i ? 0.4 : 0.99;
    play_until(&simulation, 1000.0 * SECOND);
    ck_assert_int_eq(simulation.moves_to_tiles > 0, _i);
}
END_TEST

TEST(the_cells_go_straight_back_if_tiles_are_slower_than_was_thought)
{
    Simulation simulation = giant(0.3);
    simulation.tiles_error = 5;
    ck_assert_double_lt(run_step(&simulation, 10000), 0.35);
    ck_assert_int_eq(simulation.moves_to_tiles, 1);
    ck_assert_int_eq(simulation.policy.kind, ENGINE_HASHLIFE);
}
END_TEST
