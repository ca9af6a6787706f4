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
