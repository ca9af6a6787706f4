/* Tests stepping through the speeds of play. */
#include "support/harness.h"
#include "tlife/world/pace.h"

TEST(paces_are_equal_only_if_both_the_delay_and_the_doublings_are)
{
    ck_assert(pace_equal((Pace){20, 3}, (Pace){20, 3}));
    ck_assert(!pace_equal((Pace){20, 3}, (Pace){50, 3}));
    ck_assert(!pace_equal((Pace){20, 3}, (Pace){20, 4}));
}

TEST(slower_reverses_faster_all_the_way_and_both_stop_at_the_ends)
{
    Pace pace = pace_of_delay(2000);
    ck_assert(pace_equal(pace_slower(pace, 0), pace));
    int steps = 0;
    for (; pace.delay && steps < 100; steps++) {
        const Pace faster = pace_faster(pace);
        ck_assert(faster.delay < pace.delay || faster.doublings == pace.doublings + 1);
        ck_assert(pace_equal(pace_slower(faster, 0), pace));
        pace = faster;
    }
    ck_assert(pace.delay == 0 && steps > PACE_MAX_DOUBLINGS);
    ck_assert(pace_equal(pace_faster(pace), pace));
}

TEST(a_delay_between_two_speeds_moves_to_either_of_them)
{
    ck_assert_uint_eq(pace_faster(pace_of_delay(300)).delay, 200);
    ck_assert_uint_eq(pace_slower(pace_of_delay(300), 0).delay, 500);
}

TEST(slowing_down_skips_the_speeds_that_the_engine_cannot_reach)
{
    ck_assert_int_eq(pace_slower(pace_of_delay(0), 100).doublings, 8);
}
