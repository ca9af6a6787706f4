/*
 * Decides when to run tiles and when to run HashLife, by timing both as they work.
 *
 * The problem. The cost of tiles per generation is steady and easy to measure. The cost of HashLife
 * cannot be predicted: it starts slowly while its cache is empty, and is then either far faster
 * than tiles or far slower. The only way to find out is to try it.
 *
 * Turns. Tiles run first, for a turn of fixed length, which measures their cost. If much work is
 * left after that, HashLife gets a turn, which is called a trial.
 *
 * Budget. A trial starts with a budget of time that is a small share of the turn before it. The
 * time that HashLife takes is subtracted from the budget, and the time that tiles would have taken
 * for the same generations is added. The trial lasts until the budget is used up, which never
 * happens while HashLife is the faster. The budget is capped, so that large savings in the past
 * cannot keep a slow HashLife running for long.
 *
 * Backing off. After a failed trial, the next turn of tiles is at least twice as long, and so the
 * next budget is larger too. A pattern for which HashLife needs a long warm-up gets one in the end,
 * and a chaotic pattern loses only that small share of its time. The state is kept from one step to
 * the next, so many short steps behave like one long step.
 *
 * Moving the cells. A trial begins by copying the cells to HashLife, so it is put off until the
 * turns are long enough to make that cost a small share of one. A pattern that fills space never
 * gets there, because its population, and so the cost of moving, grows as fast as the turns do.
 * Waiting is then pointless, and the trial begins as soon as moving is a small share of the work
 * that is left.
 */
#include "switch_policy.h"

enum {
    /* A turn of tiles is at least this many times as long as the time that a trial may waste. */
    TURN_PER_TRIAL = 10,
    /*
     * When much work is left, a trial gets an enlarged budget. That is at most the last turn times
     * MAX_BUDGET_IN_TURNS, and at most the work left divided by WORK_LEFT_PER_BUDGET.
     */
    MAX_BUDGET_IN_TURNS = 16,
    WORK_LEFT_PER_BUDGET = 64,
    /* If generations are slow, losing the time of this many is as acceptable as SMALL_LOSS. */
    SMALL_LOSS_GENERATIONS = 64,
};

#define FIRST_TILES_TURN (MILLISECOND / 2)
#define MAX_INITIAL_BUDGET (2 * SECOND)
/* If the population grows by this factor in one turn, a trial is not put off any longer. */
#define FAST_GROWTH 1.25
/*
 * Rough costs in nanoseconds: the least that tiles take to step one cell, and the time to move one
 * cell from tiles to HashLife or one 64x64 block from HashLife to tiles.
 */
#define STEP_PER_CELL 0.05
#define MOVE_PER_CELL 4.0
#define MOVE_PER_BLOCK 2000.0

/* Converts to Nanoseconds, with a cap of about three years so that sums cannot overflow. */
static Nanoseconds nanoseconds(double time)
{
    return (Nanoseconds)MIN(time, 1e17);
}

static void begin_turn(SwitchPolicy *policy, EngineKind kind)
{
    policy->kind = kind;
    policy->spent = 0;
    policy->generations = 0;
    policy->deferred_move_cost = 0;
}

SwitchPolicy switch_policy_initial(void)
{
    return (SwitchPolicy){.kind = ENGINE_TILES, .tiles_turn = FIRST_TILES_TURN};
}

void switch_policy_begin_trial(SwitchPolicy *policy, Nanoseconds budget)
{
    begin_turn(policy, ENGINE_HASHLIFE);
    policy->budget = policy->first_budget = budget;
}

void switch_policy_end_trial(SwitchPolicy *policy)
{
    const double lost = (double)(policy->first_budget - policy->budget);
    begin_turn(policy, ENGINE_TILES);
    policy->tiles_turn = nanoseconds(MAX(2.0 * (double)policy->tiles_turn, TURN_PER_TRIAL * lost));
}

void switch_policy_extend_trial(SwitchPolicy *policy)
{
    policy->budget = MAX(policy->spent, SMALL_LOSS);
}

/*
 * Estimates the nanoseconds per generation that tiles would take at this population. The estimate
 * is deliberately low: a needless return to tiles measures the cost again, whereas a needless stay
 * on HashLife would never be corrected.
 */
static double tiles_cost_for(const SwitchPolicy *policy, double population)
{
    if (population < policy->tiles_population)
        return policy->tiles_cost * population / policy->tiles_population;
    return policy->tiles_cost + (population - policy->tiles_population) * STEP_PER_CELL;
}

void switch_policy_record(SwitchPolicy *policy, Nanoseconds time, uint64_t generations,
                          Population population)
{
    policy->spent += time;
    policy->generations += generations;
    if (policy->kind == ENGINE_TILES)
        return;
    const double saved = tiles_cost_for(policy, (double)population) * (double)generations;
    const Nanoseconds cap = MAX(MAX(policy->first_budget, SMALL_LOSS), policy->spent / 2);
    policy->budget = MIN(policy->budget + nanoseconds(saved) - time, cap);
}

void switch_policy_note_edit(SwitchPolicy *policy, Population population)
{
    policy->tiles_turn = FIRST_TILES_TURN;
    if (policy->kind == ENGINE_TILES) {
        begin_turn(policy, ENGINE_TILES);
        return;
    }
    const double move_cost = (double)population * MOVE_PER_CELL;
    policy->budget = MIN(policy->budget, SMALL_LOSS + nanoseconds(TURN_PER_TRIAL * move_cost));
    policy->first_budget = MIN(policy->first_budget, SMALL_LOSS);
}

Nanoseconds switch_policy_time_left(const SwitchPolicy *policy)
{
    return policy->kind == ENGINE_TILES ? policy->tiles_turn - policy->spent : policy->budget;
}

bool switch_policy_turn_is_over(const SwitchPolicy *policy)
{
    if (policy->kind == ENGINE_TILES)
        return policy->generations && policy->spent >= policy->tiles_turn;
    /*
     * End before the budget reaches 0. However little is left, HashLife would compute a whole
     * further generation, which may take long.
     */
    return policy->budget <= MIN(policy->first_budget / 16, MILLISECOND);
}

Nanoseconds switch_policy_end_tiles_turn(SwitchPolicy *policy, Population population,
                                         uint64_t asked, uint64_t left)
{
    const double spent = (double)policy->spent, cost = spent / (double)policy->generations;
    /* A caller that has been stepping for a while is likely to go on for as long again. */
    const double work_left = asked > policy->generations ? cost * (double)left : spent;
    /* If far more work is left than has been done, a trial may get more than its usual share. */
    const double acceptable_loss = MAX((double)SMALL_LOSS, SMALL_LOSS_GENERATIONS * cost);
    const double enlarged =
        MIN(MIN(work_left / WORK_LEFT_PER_BUDGET, MAX_BUDGET_IN_TURNS * spent), acceptable_loss);
    const double budget = MAX(MIN(spent, work_left) / TURN_PER_TRIAL, enlarged);
    const double move_cost = (double)population * MOVE_PER_CELL;
    const bool grows_fast =
        policy->deferred_move_cost > 0 && move_cost > FAST_GROWTH * policy->deferred_move_cost;

    policy->tiles_cost = cost;
    policy->tiles_population = (double)population;
    begin_turn(policy, ENGINE_TILES);
    if (budget >= move_cost && spent >= move_cost)
        return nanoseconds(budget);
    if (grows_fast && TURN_PER_TRIAL * move_cost <= work_left)
        return nanoseconds(MAX(budget, move_cost));
    policy->deferred_move_cost = move_cost;
    if ((double)policy->tiles_turn < 2 * TURN_PER_TRIAL * move_cost)
        policy->tiles_turn = nanoseconds(2.0 * (double)policy->tiles_turn);
    return 0;
}

Nanoseconds switch_policy_initial_budget(double blocks)
{
    return MIN(nanoseconds(blocks * MOVE_PER_BLOCK), MAX_INITIAL_BUDGET);
}

bool switch_policy_allows_move_to_tiles(const SwitchPolicy *policy, double blocks)
{
    return nanoseconds(blocks * MOVE_PER_BLOCK) <= MAX(4 * policy->spent, SMALL_LOSS);
}
