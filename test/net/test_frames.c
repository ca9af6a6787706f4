/* Pictures on their way to guests: whole, small, and fresh on a slow link. */
#include "parlour.h"

#include "net/frame.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

/* 56 kbit/s, less a tenth for TLS and TCP. */
#define MODEM_BYTES_PER_TURN (6300 * TURN / SECOND)

static World *soup(const char *rule, uint64_t side, int states)
{
    return world_for_test(rule,
                          random_cells(&(Random){1, 0}, rect_centred(side, side), 35, states));
}

static const struct {
    const char *rule;
    int states;
} universes[] = {
    {"B3/S23", 2},         {"B3/S23:T64,64", 2}, {"B36/S23:K64*,64", 2}, {"345/2/4:P70,64", 4},
    {"B2-a/S12:T0,64", 2}, {"B2/S34H", 2},       {"23/3/200:S64", 200},  {"B03/S23:T64+3,64", 2},
};

TEST_EACH(each_guest_has_what_the_world_shows_through_their_window, LENGTH(universes))
{
    Parlour *parlour = parlour_open(soup(universes[_i].rule, 60, universes[_i].states));
    Caller *callers[] = {parlour_call(parlour, "a", "a", ""), parlour_call(parlour, "b", "b", "")};
    callers[1]->bytes_per_call = 1;
    Random random = {(uint64_t)_i, 0};
    for (int batch = 0; batch < 20; batch++) {
        SampleWindow windows[2];
        for (int i = 0; i < 2; i++) {
            windows[i] = (SampleWindow){
                -(int64_t)random_below(&random, 60), -(int64_t)random_below(&random, 60),
                (int32_t)random_below(&random, 120), (int32_t)random_below(&random, 90),
                (int32_t)random_below(&random, 3)};
            guest_session_set_window(callers[i]->visit, windows[i]);
        }
        parlour_turn(parlour);
        parlour_advance(parlour, random_below(&random, 3));
        parlour_settle(parlour);
        for (int i = 0; i < 2; i++)
            assert_sees_world(callers[i]->guest_state, parlour->world, windows[i]);
    }
    parlour_close(parlour);
}

TEST(equal_windows_are_sampled_once_and_a_quiet_room_wants_nothing)
{
    Parlour *parlour = parlour_open(soup("B3/S23", 60, 2));
    for (int i = 0; i < 5; i++)
        guest_session_set_window(parlour_call(parlour, "a", "a", "")->visit,
                                 (SampleWindow){i / 3, 0, 9, 9, 0});
    parlour_settle(parlour);
    const Nanoseconds later = parlour->now + 10 * SECOND;
    ck_assert(room_plan(parlour->room, &parlour->batch, parlour->version, later) == NEVER);
    ck_assert_uint_eq(parlour->batch.count, 0);
    room_plan(parlour->room, &parlour->batch, parlour->version + 1, later);
    ck_assert_uint_eq(parlour->batch.count, 2);
    parlour_close(parlour);
}

TEST(one_generation_takes_far_less_than_a_picture)
{
    Parlour *parlour = parlour_open(soup("B3/S23:T256,256", 256, 2));
    Caller *caller = parlour_call(parlour, "a", "a", "");
    guest_session_set_window(caller->visit, (SampleWindow){-88, -50, 176, 100, 0});
    parlour_settle(parlour);
    const uint64_t picture = caller->bytes_sent;
    parlour_advance(parlour, 1);
    parlour_settle(parlour);
    ck_assert_uint_lt(caller->bytes_sent - picture, picture / 4);
    parlour_close(parlour);
}

/* A full 80x24 screen of dots, near and far, with a copy on its way and without. */
TEST_EACH(a_modem_stays_current_and_hears_the_chat, 4)
{
    Error error;
    Parlour *parlour = parlour_open(soup("B3/S23:T512,512", 512, 2));
    Caller *slow = parlour_call(parlour, "slow", "slow", "");
    const SampleWindow window = {-88, -50, 176, 100, _i % 2};
    slow->bytes_per_turn = MODEM_BYTES_PER_TURN;
    guest_session_set_window(slow->visit, window);
    if (_i / 2) {
        assert_ok(guest_session_request_download(slow->visit, &error), error);
        parlour_turn(parlour);
        ck_assert(room_claim_copy(parlour->room));
        room_deliver_copy(parlour->room, (CopyHead){.size = 1 << 20}, memory_zeroed(1 << 20, 1));
    }
    assert_ok(world_play(parlour->world, &error), error);

    /* Each turn is one generation, so generations tell the time. */
    uint64_t oldest = 0;
    size_t longest_queue = 0;
    for (uint64_t turn = 1; turn <= 600; turn++) {
        parlour_advance(parlour, 1);
        parlour_turn(parlour);
        oldest = MAX(oldest, turn - slow->guest_state->snapshot.generation);
        longest_queue = MAX(longest_queue, slow->on_the_way.length);
    }
    ck_assert_uint_lt(oldest * TURN, 4 * SECOND);
    /* A line of chat waits behind no more than this. */
    ck_assert_uint_lt(longest_queue / MODEM_BYTES_PER_TURN * TURN, SECOND * 2 / 3);
    ck_assert((guest_session_download(slow->visit)->text.length > 10000) == _i / 2);

    guest_session_drop_download(slow->visit);
    world_pause(parlour->world);
    parlour->version++;
    parlour_settle(parlour);
    assert_sees_world(slow->guest_state, parlour->world, window);
    parlour_close(parlour);
}

TEST(a_guest_who_acknowledges_nothing_is_sent_almost_nothing)
{
    Parlour *parlour = parlour_open(soup("B3/S23:T256,256", 256, 2));
    Caller *lively = parlour_call(parlour, "a", "a", "");
    Caller *stalled = parlour_call(parlour, "b", "b", "");
    const SampleWindow window = {-88, -50, 176, 100, 0};
    guest_session_set_window(lively->visit, window);
    guest_session_set_window(stalled->visit, window);
    parlour_settle(parlour);
    parlour->count--;
    for (int turn = 0; turn < 200; turn++) {
        parlour_advance(parlour, 3);
        parlour_turn(parlour);
        room_output(parlour->room, stalled->seat, parlour->now);
    }
    parlour_settle(parlour);
    assert_sees_world(lively->guest_state, parlour->world, window);
    ck_assert_uint_lt(room_output(parlour->room, stalled->seat, parlour->now)->length, 8192);
    parlour->count++;
    parlour_settle(parlour);
    assert_sees_world(stalled->guest_state, parlour->world, window);
    parlour_close(parlour);
}

TEST(a_damaged_frame_is_refused_or_describes_what_can_exist)
{
    World *world = soup("345/2/5:T40,40", 40, 5);
    Snapshot blank = {0}, truth = {0}, read = {0};
    Buffer frame = {0};
    world_describe(world, &truth);
    ck_assert(snapshot_sample(&truth.cells, universe_engine(world_universe(world)), &truth,
                              (SampleWindow){-9, -9, 18, 18, 0}));
    Random random = {5, 0};
    int refused = 0, unsound = 0;
    for (int i = 0; i < 3000; i++) {
        Error error;
        buffer_clear(&frame);
        frame_write(&frame, &blank, &truth);
        frame.bytes[random_below(&random, i % 2 ? 40 : frame.length)] = (char)random_next(&random);
        if (!frame_read(&frame, &blank, &read)) {
            refused++;
            continue;
        }
        const SampleWindow window = read.cells.window;
        unsound += !boundary_check(&read.boundary, &error) ||
                   !rect_contains(boundary_rect(&read.boundary), read.box);
        for (int dot = 0; dot < window.width * window.height && window.shift == 0; dot++)
            unsound += read.cells.dots[dot] >= rule_states(read.rule);
    }
    ck_assert_int_gt(refused, 1000);
    ck_assert_int_eq(unsound, 0);
    buffer_free(&frame);
    snapshot_free(&truth);
    snapshot_free(&read);
    world_destroy(world);
}

TEST(stalled_downloads_give_way_to_new_ones)
{
    Error error;
    Parlour *parlour = parlour_open(soup("B3/S23", 9, 2));
    for (int i = 0; i < 5; i++)
        parlour_call(parlour, "a", "a", "");
    for (int i = 0; i < 5; i++) {
        assert_ok(guest_session_request_download(parlour->callers[i].visit, &error), error);
        parlour_turn(parlour);
        ck_assert(room_claim_copy(parlour->room));
        room_deliver_copy(parlour->room, (CopyHead){.size = 1 << 18}, memory_zeroed(1 << 18, 1));
    }
    parlour_settle(parlour);
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(guest_session_download(parlour->callers[i].visit)->state,
                         i == 0 ? DOWNLOAD_FAILED : DOWNLOAD_COMPLETE);
    parlour_close(parlour);
}
