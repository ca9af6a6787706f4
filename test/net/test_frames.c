/* Tests that the frames sent to guests are correct, small, and up to date on a slow link. */
#include "fake_network.h"

#include "net/frame.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

/* 56 kbit/s, less a tenth for TLS and TCP. */
#define MODEM_BYTES_PER_TICK (6300 * TICK / SECOND)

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
    FakeNetwork *network = fake_network_open(soup(universes[_i].rule, 60, universes[_i].states));
    FakeGuest *guests[] = {fake_network_join(network, "a", "a", ""),
                           fake_network_join(network, "b", "b", "")};
    guests[1]->bytes_per_call = 1;
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < 20; trial++) {
        SampleWindow windows[2];
        for (int i = 0; i < 2; i++) {
            windows[i] = (SampleWindow){
                -(int64_t)random_below(&random, 60), -(int64_t)random_below(&random, 60),
                (int32_t)random_below(&random, 120), (int32_t)random_below(&random, 90),
                (int32_t)random_below(&random, 3)};
            guest_session_set_window(guests[i]->guest_session, windows[i]);
        }
        fake_network_tick(network);
        fake_network_advance(network, random_below(&random, 3));
        fake_network_run_until_idle(network);
        for (int i = 0; i < 2; i++)
            assert_sees_world(guests[i]->guest_state, network->world, windows[i]);
    }
    fake_network_close(network);
}

TEST(equal_windows_are_sampled_once_and_an_idle_session_requests_nothing)
{
    FakeNetwork *network = fake_network_open(soup("B3/S23", 60, 2));
    for (int i = 0; i < 5; i++)
        guest_session_set_window(fake_network_join(network, "a", "a", "")->guest_session,
                                 (SampleWindow){i / 3, 0, 9, 9, 0});
    fake_network_run_until_idle(network);
    const Nanoseconds later = network->now + 10 * SECOND;
    ck_assert(host_session_plan_frames(network->session, &network->batch, network->version,
                                       later) == NEVER);
    ck_assert_uint_eq(network->batch.count, 0);
    host_session_plan_frames(network->session, &network->batch, network->version + 1, later);
    ck_assert_uint_eq(network->batch.count, 2);
    fake_network_close(network);
}

TEST(one_generation_takes_far_less_than_a_picture)
{
    FakeNetwork *network = fake_network_open(soup("B3/S23:T256,256", 256, 2));
    FakeGuest *guest = fake_network_join(network, "a", "a", "");
    guest_session_set_window(guest->guest_session, (SampleWindow){-88, -50, 176, 100, 0});
    fake_network_run_until_idle(network);
    const uint64_t picture = guest->bytes_sent;
    fake_network_advance(network, 1);
    fake_network_run_until_idle(network);
    ck_assert_uint_lt(guest->bytes_sent - picture, picture / 4);
    fake_network_close(network);
}

/* A full 80x24 screen of dots, zoomed in and out, with and without a download in progress. */
TEST_EACH(a_guest_on_a_modem_gets_recent_frames_and_prompt_chat, 4)
{
    Error error;
    FakeNetwork *network = fake_network_open(soup("B3/S23:T512,512", 512, 2));
    FakeGuest *slow = fake_network_join(network, "slow", "slow", "");
    const SampleWindow window = {-88, -50, 176, 100, _i % 2};
    slow->bytes_per_tick = MODEM_BYTES_PER_TICK;
    guest_session_set_window(slow->guest_session, window);
    if (_i / 2) {
        assert_ok(guest_session_request_download(slow->guest_session, &error), error);
        fake_network_tick(network);
        ck_assert(host_session_claim_copy(network->session));
        host_session_deliver_copy(network->session, (CopyHeader){.size = 1 << 20},
                                  memory_zeroed(1 << 20, 1));
    }
    assert_ok(world_play(network->world, &error), error);

    /* Each tick is one generation, so the lag in generations gives the lag in time. */
    uint64_t longest_lag = 0;
    size_t longest_queue = 0;
    for (uint64_t tick = 1; tick <= 600; tick++) {
        fake_network_advance(network, 1);
        fake_network_tick(network);
        longest_lag = MAX(longest_lag, tick - slow->guest_state->snapshot.generation);
        longest_queue = MAX(longest_queue, slow->in_flight.length);
    }
    ck_assert_uint_lt(longest_lag * TICK, 4 * SECOND);
    /* The longest queue is the longest that a line of chat would have to wait. */
    ck_assert_uint_lt(longest_queue / MODEM_BYTES_PER_TICK * TICK, SECOND * 2 / 3);
    ck_assert((guest_session_download(slow->guest_session)->text.length > 10000) == _i / 2);

    guest_session_drop_download(slow->guest_session);
    world_pause(network->world);
    network->version++;
    fake_network_run_until_idle(network);
    assert_sees_world(slow->guest_state, network->world, window);
    fake_network_close(network);
}

TEST(a_guest_who_acknowledges_nothing_is_sent_almost_nothing)
{
    FakeNetwork *network = fake_network_open(soup("B3/S23:T256,256", 256, 2));
    FakeGuest *active = fake_network_join(network, "a", "a", "");
    FakeGuest *stalled = fake_network_join(network, "b", "b", "");
    const SampleWindow window = {-88, -50, 176, 100, 0};
    guest_session_set_window(active->guest_session, window);
    guest_session_set_window(stalled->guest_session, window);
    fake_network_run_until_idle(network);
    network->count--;
    for (int tick = 0; tick < 200; tick++) {
        fake_network_advance(network, 3);
        fake_network_tick(network);
        host_session_output(network->session, stalled->client, network->now);
    }
    fake_network_run_until_idle(network);
    assert_sees_world(active->guest_state, network->world, window);
    ck_assert_uint_lt(host_session_output(network->session, stalled->client, network->now)->length,
                      8192);
    network->count++;
    fake_network_run_until_idle(network);
    assert_sees_world(stalled->guest_state, network->world, window);
    fake_network_close(network);
}

TEST(a_damaged_frame_is_refused_or_decodes_to_a_valid_snapshot)
{
    World *world = soup("345/2/5:T40,40", 40, 5);
    Snapshot blank = {0}, original = {0}, read = {0};
    Buffer frame = {0};
    world_describe(world, &original);
    ck_assert(snapshot_sample(&original.cells, universe_engine(world_universe(world)), &original,
                              (SampleWindow){-9, -9, 18, 18, 0}));
    Random random = {5, 0};
    int refused = 0, invalid = 0;
    for (int i = 0; i < 3000; i++) {
        Error error;
        buffer_clear(&frame);
        frame_write(&frame, &blank, &original);
        frame.bytes[random_below(&random, i % 2 ? 40 : frame.length)] = (char)random_next(&random);
        if (!frame_read(&frame, &blank, &read)) {
            refused++;
            continue;
        }
        const SampleWindow window = read.cells.window;
        invalid += !boundary_check(&read.boundary, &error) ||
                   !rect_contains(boundary_rect(&read.boundary), read.box);
        for (int dot = 0; dot < window.width * window.height && window.shift == 0; dot++)
            invalid += read.cells.dots[dot] >= rule_states(read.rule);
    }
    ck_assert_int_gt(refused, 1000);
    ck_assert_int_eq(invalid, 0);
    buffer_free(&frame);
    snapshot_free(&original);
    snapshot_free(&read);
    world_destroy(world);
}

TEST(stalled_downloads_are_dropped_for_new_ones)
{
    Error error;
    FakeNetwork *network = fake_network_open(soup("B3/S23", 9, 2));
    for (int i = 0; i < 5; i++)
        fake_network_join(network, "a", "a", "");
    for (int i = 0; i < 5; i++) {
        assert_ok(guest_session_request_download(network->guests[i].guest_session, &error), error);
        fake_network_tick(network);
        ck_assert(host_session_claim_copy(network->session));
        host_session_deliver_copy(network->session, (CopyHeader){.size = 1 << 18},
                                  memory_zeroed(1 << 18, 1));
    }
    fake_network_run_until_idle(network);
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(guest_session_download(network->guests[i].guest_session)->state,
                         i == 0 ? DOWNLOAD_FAILED : DOWNLOAD_COMPLETE);
    fake_network_close(network);
}
