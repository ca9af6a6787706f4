/*
 * Decides whose turn it is.
 *
 * What tiles cost is steady and easy to measure. What HashLife costs cannot be foretold: it starts
 * slowly, and then is either far faster or far slower. So tiles run for a stint, and if much work
 * is left, HashLife gets a trial, with a credit of time that is a small share of the stint. It pays
 * for the time it takes and earns the time that tiles would have taken, and it runs for as long as
 * it is in credit. Savings are capped, so that past success cannot excuse a long failure. A failed
 * trial doubles the next stint, and so the next credit: a pattern that needs a long warm-up gets
 * it in the end, while chaos loses only that small share. The accounts outlast a call.
 *
 * A trial also has to move the cells, so it is put off until the stints are long enough to make
 * that cost a small share of one. A pattern that fills space never gets there: its population, and
 * so the cost of moving, grows as fast as the stints do. Waiting is then pointless, and the trial
 * begins at once, provided that moving is a small share of the work ahead.
 */
#include "ledger.h"

enum {
    /* A stint is at least this many times as long as what a trial is likely to waste. */
    STINT_PER_TRIAL = 10,
    /* A gamble is at most this many stints, and this small a part of the work ahead. */
    STINTS_PER_GAMBLE = 16,
    AHEAD_PER_GAMBLE = 64,
    /* Where a generation is slow, this many of them are no more noticed than SMALL_LOSS. */
    BEARABLE_GENERATIONS = 64,
};

#define FIRST_STINT (MILLISECOND / 2)
#define LONGEST_HEAD_START (2 * SECOND)
/* If a population grows by this factor in one stint, a trial is not put off any longer. */
#define FAST_GROWTH 1.25
/* Rough figures, in nanoseconds: the least that tiles take to step a cell, and moving cells. */
#define STEP_PER_CELL 0.05
#define MOVE_PER_CELL 4.0
#define MOVE_PER_BLOCK 2000.0

/* Cut to some years, so that sums cannot overflow. */
static Nanoseconds nanoseconds(double time)
{
    return (Nanoseconds)MIN(time, 1e17);
}

static void begin_turn(Ledger *ledger, EngineKind kind)
{
    ledger->kind = kind;
    ledger->spent = 0;
    ledger->generations = 0;
    ledger->deferred_move_cost = 0;
}

Ledger ledger_open(void)
{
    return (Ledger){.kind = ENGINE_TILES, .stint = FIRST_STINT};
}

void ledger_begin_trial(Ledger *ledger, Nanoseconds credit)
{
    begin_turn(ledger, ENGINE_HASHLIFE);
    ledger->credit = ledger->first_credit = credit;
}

void ledger_end_trial(Ledger *ledger)
{
    const double lost = (double)(ledger->first_credit - ledger->credit);
    begin_turn(ledger, ENGINE_TILES);
    ledger->stint = nanoseconds(MAX(2.0 * (double)ledger->stint, STINT_PER_TRIAL * lost));
}

void ledger_extend_trial(Ledger *ledger)
{
    ledger->credit = MAX(ledger->spent, SMALL_LOSS);
}

/* Errs low, because a needless return to tiles corrects the figure and a needless stay does not. */
static double tiles_cost_for(const Ledger *ledger, double population)
{
    if (population < ledger->tiles_population)
        return ledger->tiles_cost * population / ledger->tiles_population;
    return ledger->tiles_cost + (population - ledger->tiles_population) * STEP_PER_CELL;
}

void ledger_record(Ledger *ledger, Nanoseconds time, uint64_t generations, Population population)
{
    ledger->spent += time;
    ledger->generations += generations;
    if (ledger->kind == ENGINE_TILES)
        return;
    const double earned = tiles_cost_for(ledger, (double)population) * (double)generations;
    const Nanoseconds cap = MAX(MAX(ledger->first_credit, SMALL_LOSS), ledger->spent / 2);
    ledger->credit = MIN(ledger->credit + nanoseconds(earned) - time, cap);
}

void ledger_note_edit(Ledger *ledger, Population population)
{
    ledger->stint = FIRST_STINT;
    if (ledger->kind == ENGINE_TILES) {
        begin_turn(ledger, ENGINE_TILES);
        return;
    }
    const double moving = (double)population * MOVE_PER_CELL;
    ledger->credit = MIN(ledger->credit, SMALL_LOSS + nanoseconds(STINT_PER_TRIAL * moving));
    ledger->first_credit = MIN(ledger->first_credit, SMALL_LOSS);
}

Nanoseconds ledger_time_left(const Ledger *ledger)
{
    return ledger->kind == ENGINE_TILES ? ledger->stint - ledger->spent : ledger->credit;
}

bool ledger_turn_is_over(const Ledger *ledger)
{
    if (ledger->kind == ENGINE_TILES)
        return ledger->generations && ledger->spent >= ledger->stint;
    /* The last crumbs would buy a whole generation, however long that took. */
    return ledger->credit <= MIN(ledger->first_credit / 16, MILLISECOND);
}

Nanoseconds ledger_review_stint(Ledger *ledger, Population population, uint64_t asked,
                                uint64_t left)
{
    const double spent = (double)ledger->spent, cost = spent / (double)ledger->generations;
    /* A caller that has been stepping for a while is likely to go on for as long again. */
    const double ahead = asked > ledger->generations ? cost * (double)left : spent;
    /* With far more work ahead than behind, a trial may have more than its share. */
    const double bearable = MAX((double)SMALL_LOSS, BEARABLE_GENERATIONS * cost);
    const double gamble = MIN(MIN(ahead / AHEAD_PER_GAMBLE, STINTS_PER_GAMBLE * spent), bearable);
    const double credit = MAX(MIN(spent, ahead) / STINT_PER_TRIAL, gamble);
    const double moving = (double)population * MOVE_PER_CELL;
    const bool grows_fast =
        ledger->deferred_move_cost > 0 && moving > FAST_GROWTH * ledger->deferred_move_cost;

    ledger->tiles_cost = cost;
    ledger->tiles_population = (double)population;
    begin_turn(ledger, ENGINE_TILES);
    if (credit >= moving && spent >= moving)
        return nanoseconds(credit);
    if (grows_fast && STINT_PER_TRIAL * moving <= ahead)
        return nanoseconds(MAX(credit, moving));
    ledger->deferred_move_cost = moving;
    if ((double)ledger->stint < 2 * STINT_PER_TRIAL * moving)
        ledger->stint = nanoseconds(2.0 * (double)ledger->stint);
    return 0;
}

Nanoseconds ledger_head_start(double blocks)
{
    return MIN(nanoseconds(blocks * MOVE_PER_BLOCK), LONGEST_HEAD_START);
}

bool ledger_affords_expanding(const Ledger *ledger, double blocks)
{
    return nanoseconds(blocks * MOVE_PER_BLOCK) <= MAX(4 * ledger->spent, SMALL_LOSS);
}
