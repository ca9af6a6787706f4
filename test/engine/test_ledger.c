/* The policy of the automatic engine, on made-up machines whose times are exact. */
#include "engine/auto/ledger.h"
#include "support/harness.h"

enum {
    CELLS = 10000,
    /* A generation on tiles, and on HashLife when it is cold. */
    TILES_TIME = 10000,
    COLD_TIME = 50 * TILES_TIME,
};

#define FRAME (20 * MILLISECOND)

typedef struct {
    Ledger ledger;
    /* A trial that lasts this long is a thousand times as fast as tiles from then on. */
    Nanoseconds warm_up;
    Nanoseconds total, on_hashlife;
} Machine;

/* A frame, or what is left of the turn, of a step without end. */
static void run_slice(Machine *machine)
{
    Ledger *ledger = &machine->ledger;
    if (ledger_turn_is_over(ledger) && ledger->kind == ENGINE_HASHLIFE) {
        ledger_end_trial(ledger);
    } else if (ledger_turn_is_over(ledger)) {
        const Nanoseconds credit =
            ledger_review_stint(ledger, CELLS, GENERATION_LIMIT, GENERATION_LIMIT);
        if (credit)
            ledger_begin_trial(ledger, credit);
    }
    Nanoseconds each = TILES_TIME;
    if (ledger->kind == ENGINE_HASHLIFE)
        each = ledger->spent < machine->warm_up ? COLD_TIME : TILES_TIME / 1000;
    const Nanoseconds longest = each == COLD_TIME ? MIN(machine->warm_up, FRAME) : FRAME;
    const int64_t generations = MIN(ledger_time_left(ledger), longest) / each + 1;
    machine->total += generations * each;
    machine->on_hashlife += ledger->kind == ENGINE_HASHLIFE ? generations * each : 0;
    ledger_record(ledger, generations * each, generations, CELLS);
}

static void run_until(Machine *machine, Nanoseconds time)
{
    while (machine->total < time)
        run_slice(machine);
}

TEST(chaos_loses_a_small_share)
{
    Machine machine = {.ledger = ledger_open(), .warm_up = NEVER};
    run_until(&machine, 1000 * SECOND);
    ck_assert_int_gt(machine.on_hashlife, 0);
    ck_assert_int_lt(machine.on_hashlife, machine.total / 8);
}
END_TEST

TEST_EACH(any_warm_up_is_granted_in_the_end, 6)
{
    Machine machine = {.ledger = ledger_open(), .warm_up = MILLISECOND << 3 * _i};
    run_until(&machine, 50 * machine.warm_up);
    ck_assert_int_eq(machine.ledger.kind, ENGINE_HASHLIFE);
    ck_assert_int_gt(machine.ledger.spent, machine.warm_up);
}
END_TEST

TEST_EACH(past_success_excuses_only_so_much, 2)
{
    Machine machine = {.ledger = ledger_open()};
    run_until(&machine, 100 * SECOND);
    machine.warm_up = NEVER;
    if (_i)
        ledger_note_edit(&machine.ledger, CELLS);
    while (machine.ledger.kind == ENGINE_HASHLIFE)
        run_slice(&machine);
    ck_assert_int_lt(machine.total, _i ? 101 * SECOND : 160 * SECOND);
}
END_TEST

TEST(a_step_that_is_nearly_done_has_no_trial)
{
    Ledger ledger = ledger_open();
    ledger_record(&ledger, MILLISECOND, 100, 0);
    ck_assert(ledger_turn_is_over(&ledger));
    ck_assert_int_eq(ledger_review_stint(&ledger, CELLS, 110, 10), 0);
}
END_TEST

/* Runs one stint on tiles, at whose end there are `population` cells, and reviews it. */
static Nanoseconds credit_after_stint(Ledger *ledger, Population population, uint64_t left)
{
    const Nanoseconds time = ledger_time_left(ledger);
    ledger_record(ledger, time, time / TILES_TIME, 0);
    return ledger_review_stint(ledger, population, GENERATION_LIMIT, left);
}

/* Tiles compute only the rim of a spacefiller, so its population is proportional to their time. */
TEST_EACH(a_spacefiller_gets_an_early_trial_however_fast_tiles_are, 8)
{
    const Population cells_per_microsecond = 50 << 2 * _i;
    Ledger ledger = ledger_open();
    Nanoseconds total = 0, credit = 0;
    while (!credit && total < 5 * MILLISECOND) {
        total += ledger_time_left(&ledger);
        credit = credit_after_stint(&ledger, total / 1000 * cells_per_microsecond, 1ULL << 40);
    }
    ck_assert_int_gt(credit, 0);
}
END_TEST

TEST(a_spacefiller_gets_no_trial_that_would_outlast_its_step)
{
    Ledger ledger = ledger_open();
    for (Population population = 1000000; population < 100000000; population *= 2)
        ck_assert_int_eq(credit_after_stint(&ledger, population, 100), 0);
}
END_TEST

TEST(a_large_steady_pattern_is_not_moved_until_tiles_have_run_for_a_while)
{
    Ledger ledger = ledger_open();
    Nanoseconds total = 0;
    do
        total += ledger_time_left(&ledger);
    while (!credit_after_stint(&ledger, 100000000, 1ULL << 40));
    ck_assert_int_gt(total, SECOND);
    ck_assert_int_lt(total, 30 * SECOND);
}
END_TEST
