/* Stands in for the host's thread and for the network. */
#include "parlour.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

Parlour *parlour_open(World *world)
{
    Error error;
    Parlour *parlour = memory_zeroed(1, sizeof *parlour);
    ck_assert_ptr_nonnull(parlour);
    become_user("hana");
    parlour->room = room_create("hana", &error);
    assert_ok(parlour->room, error);
    parlour->world = world;
    parlour->version = 1;
    parlour->now = 1000 * SECOND;
    return parlour;
}

void parlour_close(Parlour *parlour)
{
    for (Caller *caller = parlour->callers; caller < parlour->callers + parlour->count; caller++) {
        room_leave(parlour->room, caller->seat);
        guest_session_destroy(caller->visit);
        buffer_free(&caller->on_the_way);
    }
    room_destroy(parlour->room);
    sample_batch_free(&parlour->batch);
    world_destroy(parlour->world);
    free(parlour);
}

Caller *parlour_call(Parlour *parlour, const char *user, const char *name, const char *address)
{
    Error error;
    Caller *caller = &parlour->callers[parlour->count++];
    become_user(user);
    *caller = (Caller){seat_create(address), .visit = guest_session_create(name, &error)};
    become_user("hana");
    assert_ok(caller->seat && caller->visit, error);
    caller->guest_state = guest_session_state(caller->visit);
    parlour_settle(parlour);
    return caller;
}

static size_t at_most(size_t limit, size_t length)
{
    return limit ? MIN(limit, length) : length;
}

/* Returns whether anything moved. */
static bool carry(Parlour *parlour, Caller *caller)
{
    Buffer *up = guest_session_output(caller->visit);
    for (size_t at = 0, step; at < up->length; at += step) {
        step = at_most(caller->bytes_per_call, up->length - at);
        room_feed(parlour->room, caller->seat, up->bytes + at, step, parlour->now);
    }
    const size_t carried = up->length;
    buffer_clear(up);

    Buffer *output = room_output(parlour->room, caller->seat, parlour->now);
    Buffer *down = &caller->on_the_way;
    caller->bytes_sent += output->length;
    buffer_add(down, buffer_text(output), output->length);
    buffer_clear(output);
    const size_t arriving = at_most(caller->bytes_per_turn, down->length);
    for (size_t at = 0, step; at < arriving; at += step) {
        step = at_most(caller->bytes_per_call, arriving - at);
        guest_session_feed(caller->visit, down->bytes + at, step);
    }
    buffer_consume(down, arriving);
    return carried + arriving > 0;
}

static bool turn(Parlour *parlour)
{
    SampleBatch *batch = &parlour->batch;
    parlour->now += TURN;
    bool is_busy = room_plan(parlour->room, batch, parlour->version, parlour->now) != NEVER;
    if (batch->count > 0) {
        batch->version = parlour->version;
        sample_batch_fill(batch, parlour->world);
        room_deliver(parlour->room, batch, parlour->now);
    }
    for (size_t i = 0; i < parlour->count; i++)
        is_busy |= carry(parlour, &parlour->callers[i]);
    return is_busy;
}

void parlour_turn(Parlour *parlour)
{
    turn(parlour);
}

void parlour_settle(Parlour *parlour)
{
    for (int turns = 0; turn(parlour); turns++)
        if (turns > 100000)
            ck_abort_msg("the room never goes quiet");
}

void parlour_advance(Parlour *parlour, uint64_t generations)
{
    Error error;
    if (!(world_is_playing(parlour->world) || world_begin_steps(parlour->world, &error)) ||
        !world_advance(parlour->world, generations, NULL, &error))
        ck_abort_msg("%s", error.message);
    parlour->version++;
}

void parlour_judge(Parlour *parlour, Moderation action, const char *name)
{
    Error error;
    assert_ok(room_judge(parlour->room, action, name, &error), error);
    parlour_settle(parlour);
}

void parlour_inject(Parlour *parlour, Caller *caller, Packet packet)
{
    Buffer bytes = {0};
    packet_write(&bytes, packet);
    room_feed(parlour->room, caller->seat, bytes.bytes, bytes.length, parlour->now);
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
