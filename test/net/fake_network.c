/* Replaces the host's network thread and the sockets in tests. */
#include "fake_network.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

FakeNetwork *fake_network_open(World *world)
{
    Error error;
    FakeNetwork *network = memory_zeroed(1, sizeof *network);
    ck_assert_ptr_nonnull(network);
    become_user("hana");
    network->session = host_session_create("hana", &error);
    assert_ok(network->session, error);
    network->world = world;
    network->version = 1;
    network->now = 1000 * SECOND;
    return network;
}

void fake_network_close(FakeNetwork *network)
{
    for (FakeGuest *guest = network->guests; guest < network->guests + network->count; guest++) {
        host_session_remove_client(network->session, guest->client);
        guest_session_destroy(guest->guest_session);
        buffer_free(&guest->in_flight);
    }
    host_session_destroy(network->session);
    sample_batch_free(&network->batch);
    world_destroy(network->world);
    free(network);
}

FakeGuest *fake_network_connect(FakeNetwork *network, const char *user, const char *name,
                                const char *address, ProtocolRevision revision)
{
    Error error;
    FakeGuest *guest = &network->guests[network->count++];
    become_user(user);
    *guest =
        (FakeGuest){client_create(address), .guest_session = guest_session_create(name, &error)};
    become_user("hana");
    assert_ok(guest->client && guest->guest_session, error);
    guest->guest_state = guest_session_state(guest->guest_session);
    /* Each revision is one ASK_COPY after the HELLO. */
    guest_session_output(guest->guest_session)->length -=
        (REVISION_LATEST - revision) * (size_t)(HEADER_SIZE + 1);
    return guest;
}

FakeGuest *fake_network_join(FakeNetwork *network, const char *user, const char *name,
                             const char *address)
{
    FakeGuest *guest = fake_network_connect(network, user, name, address, REVISION_LATEST);
    fake_network_run_until_idle(network);
    return guest;
}

static size_t at_most(size_t limit, size_t length)
{
    return limit ? MIN(limit, length) : length;
}

/* Carries one guest's bytes in both directions. Returns whether there were any. */
static bool carry(FakeNetwork *network, FakeGuest *guest)
{
    Buffer *to_host = guest_session_output(guest->guest_session);
    for (size_t at = 0, step; at < to_host->length; at += step) {
        step = at_most(guest->bytes_per_call, to_host->length - at);
        host_session_feed(network->session, guest->client, to_host->bytes + at, step, network->now);
    }
    const size_t carried = to_host->length;
    buffer_clear(to_host);

    Buffer *output = host_session_output(network->session, guest->client, network->now);
    Buffer *to_guest = &guest->in_flight;
    guest->bytes_sent += output->length;
    buffer_add(to_guest, buffer_text(output), output->length);
    buffer_clear(output);
    const size_t arriving = at_most(guest->bytes_per_tick, to_guest->length);
    for (size_t at = 0, step; at < arriving; at += step) {
        step = at_most(guest->bytes_per_call, arriving - at);
        guest_session_feed(guest->guest_session, to_guest->bytes + at, step);
    }
    buffer_consume(to_guest, arriving);
    return carried + arriving > 0;
}

/* Frames are paced by what they cost, which must not depend on the speed of this machine. */
static Nanoseconds fake_cpu_clock(void)
{
    static Nanoseconds time;
    return time += MILLISECOND / 2;
}

static bool tick(FakeNetwork *network)
{
    SampleBatch *batch = &network->batch;
    network->now += TICK;
    bool is_busy =
        host_session_plan_frames(network->session, batch, network->version, network->now) != NEVER;
    if (batch->count > 0) {
        batch->version = network->version;
        sample_batch_fill(batch, network->world);
        for (size_t i = 0; i < batch->count; i++)
            batch->requests[i].cost = 0;
        host_session_deliver_samples(network->session, batch, network->now, fake_cpu_clock);
    }
    for (size_t i = 0; i < network->count; i++)
        is_busy |= carry(network, &network->guests[i]);
    return is_busy;
}

void fake_network_tick(FakeNetwork *network)
{
    tick(network);
}

void fake_network_run_until_idle(FakeNetwork *network)
{
    for (int ticks = 0; tick(network); ticks++)
        if (ticks > 100000)
            ck_abort_msg("the network never becomes idle");
}

void fake_network_advance(FakeNetwork *network, uint64_t generations)
{
    Error error;
    if (!(world_is_playing(network->world) || world_begin_steps(network->world, &error)) ||
        !world_advance(network->world, generations, NULL, &error))
        ck_abort_msg("%s", error.message);
    network->version++;
}

void fake_network_moderate(FakeNetwork *network, Moderation action, const char *name)
{
    Error error;
    assert_ok(host_session_moderate(network->session, action, name, &error), error);
    fake_network_run_until_idle(network);
}

void fake_network_inject(FakeNetwork *network, FakeGuest *guest, Packet packet)
{
    Buffer bytes = {0};
    packet_write(&bytes, packet);
    host_session_feed(network->session, guest->client, bytes.bytes, bytes.length, network->now);
    buffer_free(&bytes);
}

const char *transcript(const ChatRoom *chat_room)
{
    static Buffer text;
    buffer_clear(&text);
    for (uint64_t age = MIN(chat_room->line_count, CHAT_KEPT); age-- > 0;) {
        const ChatLine *line = chat_room_line(chat_room, age);
        buffer_printf(&text, "%s%s: %s\n", line->name.text,
                      line->speaker == SPEAKER_HOST ? "!" : "", line->text);
    }
    return buffer_text(&text);
}

void assert_sees_world(const GuestState *guest_state, World *world, SampleWindow window)
{
    const Snapshot *seen = &guest_state->snapshot;
    Snapshot truth = {0};
    world_describe(world, &truth);
    ck_assert(
        snapshot_sample(&truth.cells, universe_engine(world_universe(world)), &truth, window));
    ck_assert_msg(!guest_state->has_ended, "%s", guest_state->end_reason.message);
    ck_assert(seen->generation == truth.generation && seen->population == truth.population);
    ck_assert(rule_equal(seen->rule, truth.rule) && rect_equal(seen->box, truth.box));
    ck_assert(boundary_equal(&seen->boundary, &truth.boundary));
    ck_assert(window_equal(seen->cells.window, window));
    ck_assert(!memcmp(seen->cells.dots, truth.cells.dots, (size_t)window.width * window.height));
    snapshot_free(&truth);
}
