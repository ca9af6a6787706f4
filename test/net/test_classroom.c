/* Tests waiting to be let in, the host's pointer and tour, stamps, and a host that goes quiet. */
#include "fake_network.h"

#include "net/stamp.h"
#include "tlife/base/memory.h"

static const SampleWindow window = {-8, -8, 16, 16, 0};
static const HostPointer pointer = {true, {-3, 1LL << 40}, {-5, -4, 2, 9}};
static const HostTour tour = {true, "1/9  Look \033[2Jhere."};

static FakeNetwork *open_glider(void)
{
    return fake_network_open(world_for_test("23/3", cells_from_picture(GLIDER, (Point){0, 0})));
}

static FakeGuest *join_at(FakeNetwork *network, const char *name, ProtocolRevision revision)
{
    FakeGuest *guest = fake_network_connect(network, name, name, "", revision);
    guest_session_set_window(guest->guest_session, window);
    fake_network_run_until_idle(network);
    return guest;
}

static const char *chat_of(const FakeGuest *guest)
{
    return transcript(&guest->guest_state->chat_room);
}

static void assert_cannot(FakeNetwork *network, Moderation action, const char *name,
                          const char *message)
{
    Error error;
    ck_assert(!host_session_moderate(network->session, action, name, &error));
    assert_contains(error.message, message);
}

TEST_EACH(a_waiting_guest_learns_and_changes_nothing_until_let_in, REVISION_LATEST + 1)
{
    FakeNetwork *network = open_glider();
    FakeGuest *ann = join_at(network, "ann", REVISION_LATEST);
    host_session_ask_before_admitting(network->session);
    host_session_set_allows_new(network->session, true);
    FakeGuest *bob = join_at(network, "bob", _i);
    const GuestState *state = bob->guest_state;
    host_session_set_pointer(network->session, pointer);
    host_session_set_tour(network->session, &tour);
    host_session_say(network->session, "a secret");
    fake_network_moderate(network, MODERATION_DENY, EVERYONE);
    fake_network_moderate(network, MODERATION_ALLOW, EVERYONE);
    assert_cannot(network, MODERATION_ALLOW, "bob", ":admit bob");
    assert_cannot(network, MODERATION_ADMIT, "ann", "in the game already");
    fake_network_inject(network, bob, (Packet){PACKET_SAY, .text = "let me in"});
    fake_network_inject(network, bob, (Packet){PACKET_STROKE, .stroke.ink = 1});
    fake_network_inject(network, bob, (Packet){.type = PACKET_ASK_ROSTER});
    fake_network_inject(network, bob, (Packet){PACKET_ASK_COPY, .number = 1});
    fake_network_run_until_idle(network);

    GuestEdit edit;
    ck_assert(!state->has_ended && state->is_waiting == (_i == REVISION_POINTER_AND_STAMPS));
    ck_assert(!state->frame_count && !state->view_count && !state->chat_room.roster.count);
    ck_assert(!state->pointer.has_cursor && !host_session_claim_copy(network->session));
    ck_assert_uint_eq(host_session_take_edits(network->session, &edit, 1), 0);
    ck_assert(!strstr(chat_of(bob), "asked to let you in") == state->is_waiting);
    assert_lacks(chat_of(bob), "secret");
    assert_lacks(chat_of(bob), "Look");
    assert_lacks(chat_of(ann), "bob");
    ck_assert_uint_eq(ann->guest_state->chat_room.roster.count, 2);
    const ChatRoom *hosts = host_session_chat_room(network->session);
    assert_contains(transcript(hosts), "bob asks to join");
    ck_assert(hosts->roster.count == 2 && hosts->roster.waiting_count == 1);

    fake_network_moderate(network, MODERATION_ADMIT, "BOB");
    assert_sees_world(state, network->world, window);
    ck_assert(!state->is_waiting && state->flags == MEMBER_MAY_DRAW);
    assert_contains(chat_of(ann), "bob was let in");
    assert_cannot(network, MODERATION_ADMIT, EVERYONE, "nobody is waiting");
    fake_network_close(network);
}

TEST(waiting_guests_have_their_own_names_and_can_be_turned_away_unannounced)
{
    FakeNetwork *network = open_glider();
    host_session_ask_before_admitting(network->session);
    FakeGuest *first = fake_network_join(network, "a", "kim", ""),
              *second = fake_network_join(network, "b", "kim", "");
    fake_network_moderate(network, MODERATION_ADMIT, EVERYONE);
    FakeGuest *rude = fake_network_join(network, "c", "rude", "");
    fake_network_moderate(network, MODERATION_KICK, "rude");
    ck_assert_str_eq(second->guest_state->name.text, "kim2");
    ck_assert_uint_eq(first->guest_state->chat_room.roster.count, 3);
    assert_contains(rude->guest_state->end_reason.message, "did not let you in");
    fake_network_moderate(network, MODERATION_BAN, "rude");
    assert_lacks(chat_of(first), "rude");
    fake_network_close(network);
}

TEST(latecomers_draw_only_under_allow_new_and_rejoining_does_not_lift_a_denial)
{
    FakeNetwork *network = open_glider();
    FakeGuest *ann = fake_network_join(network, "ann", "ann", "");
    fake_network_moderate(network, MODERATION_ALLOW, EVERYONE);
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    host_session_set_allows_new(network->session, true);
    FakeGuest *cy = fake_network_join(network, "cy", "cy", "");
    ck_assert(ann->guest_state->flags && !bob->guest_state->flags && cy->guest_state->flags);

    fake_network_moderate(network, MODERATION_DENY, "cy");
    ck_assert_uint_eq(fake_network_join(network, "cy", "other", "")->guest_state->flags, 0);
    fake_network_moderate(network, MODERATION_ALLOW, "other");
    ck_assert_uint_eq(fake_network_join(network, "cy", "third", "")->guest_state->flags,
                      MEMBER_MAY_DRAW);
    fake_network_close(network);
}

TEST_EACH(each_guest_gets_the_tour_and_a_suspension_in_a_form_that_it_knows, REVISION_LATEST + 1)
{
    FakeNetwork *network = open_glider();
    host_session_set_pointer(network->session, pointer);
    host_session_set_tour(network->session, &tour);
    FakeGuest *bob = join_at(network, "bob", _i);
    const GuestState *state = bob->guest_state;
    const Member *listed = &host_session_chat_room(network->session)->roster.members[1];
    host_session_set_suspended(network->session, true);
    fake_network_run_until_idle(network);
    if (_i == REVISION_POINTER_AND_STAMPS) {
        ck_assert(host_pointer_equal(&state->pointer, &pointer) && state->tour.shows_neighbours);
        assert_contains(state->tour.caption, "[2Jhere");
        assert_lacks(state->tour.caption, "\033");
        ck_assert(state->presence == HOST_SUSPENDED && !listed->flags);
        ck_assert_str_eq(chat_of(bob), "");
    } else {
        ck_assert(!state->pointer.has_cursor && !state->tour.caption[0] && !state->presence);
        ck_assert_uint_eq(listed->flags, MEMBER_IS_OUTDATED);
        assert_contains(chat_of(bob), "Update your tlife");
        assert_contains(chat_of(bob), "1/9  Look");
        assert_contains(chat_of(bob), "is suspended");
    }
    GuestEdit edit;
    fake_network_moderate(network, MODERATION_ALLOW, "bob");
    fake_network_inject(network, bob, (Packet){PACKET_STROKE, .stroke.ink = 1});
    ck_assert_uint_eq(host_session_take_edits(network->session, &edit, 1), 0);
    host_session_set_suspended(network->session, false);
    fake_network_run_until_idle(network);
    ck_assert(state->presence == HOST_PRESENT && !state->has_ended);
    fake_network_close(network);
}

TEST_EACH(a_guest_notices_a_host_that_stops_answering, 2)
{
    FakeNetwork *network = open_glider();
    if (_i)
        host_session_ask_before_admitting(network->session);
    FakeGuest *bob = join_at(network, "bob", REVISION_LATEST);
    const Nanoseconds began = network->now;
    Nanoseconds now = began;
    for (int i = 0; i < 20; i++) {
        now = guest_session_tick(bob->guest_session, now);
        fake_network_run_until_idle(network);
        ck_assert(bob->guest_state->presence == HOST_PRESENT);
    }
    ck_assert(now > began + 30 * SECOND);

    const Nanoseconds stopped = now;
    for (Nanoseconds next; (next = guest_session_tick(bob->guest_session, now)) != NEVER;)
        now = next;
    ck_assert(bob->guest_state->presence == HOST_SILENT && now == stopped + 5 * SECOND);
    fake_network_run_until_idle(network);
    guest_session_tick(bob->guest_session, now);
    ck_assert(bob->guest_state->presence == HOST_PRESENT);
    fake_network_close(network);
}

static FakeGuest *join_to_draw(FakeNetwork *network, ProtocolRevision revision)
{
    host_session_set_allows_new(network->session, true);
    FakeGuest *guest = join_at(network, "bob", revision);
    guest_session_tick(guest->guest_session, network->now);
    return guest;
}

TEST_EACH(a_stamp_arrives_as_it_was_sent, 12)
{
    static const Point corners[] = {
        {-70, 13}, {-COORDINATE_LIMIT, -COORDINATE_LIMIT}, {COORDINATE_LIMIT - 150, 0}};
    Random random = {(uint64_t)_i, 0};
    const Rect area = rect_at(corners[_i % 3], 150 - 13 * (uint64_t)_i, 1 + 9 * (uint64_t)_i);
    Stamp stamp = {{random_cells(&random, area, 9 * _i, _i % 2 ? 256 : 2), area, NULL},
                   _i % PASTE_MODE_COUNT};
    FakeNetwork *network = open_glider();
    FakeGuest *bob = join_to_draw(network, REVISION_LATEST);
    Error error;
    assert_ok(guest_session_stamp(bob->guest_session, &stamp, &error), error);
    fake_network_tick(network);
    assert_ok(guest_session_undo(bob->guest_session, &error), error);
    fake_network_run_until_idle(network);

    GuestEdit edits[3];
    ck_assert_uint_eq(host_session_take_edits(network->session, edits, LENGTH(edits)), 2);
    ck_assert(edits[0].kind == GUEST_EDIT_STAMP && edits[1].kind == GUEST_EDIT_UNDO);
    ck_assert(edits[0].stamp.mode == stamp.mode && rect_equal(edits[0].stamp.clip.area, area));
    assert_same_cells(edits[0].stamp.clip.cells, stamp.clip.cells);
    clip_free(&edits[0].stamp.clip);
    clip_free(&stamp.clip);
    fake_network_close(network);
}

static void assert_stamp_refused(FakeGuest *guest, Pattern *cells, const char *message)
{
    Error error;
    Stamp stamp = {{cells, pattern_box(cells), NULL}, PASTE_OR};
    ck_assert(!guest_session_stamp(guest->guest_session, &stamp, &error));
    assert_contains(error.message, message);
    clip_free(&stamp.clip);
}

TEST(a_guest_refuses_stamps_past_the_limits_and_so_is_never_disconnected)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = join_to_draw(network, REVISION_LATEST);
    Random random = {1, 0};
    assert_stamp_refused(bob, pattern_filled(rect_centred(1LL << 40, 2), 1), "1024 cells across");
    assert_stamp_refused(bob, random_cells(&random, rect_centred(400, 400), 50, 2),
                         "too many cells");

    const Rect area = rect_centred(290, 290);
    Stamp largest = {{random_cells(&random, area, 50, 2), area, NULL}, PASTE_OR};
    size_t sent = 0, arrived = 0;
    for (int tick = 0; tick < 150; tick++) {
        Error error;
        guest_session_tick(bob->guest_session, network->now);
        if (guest_session_stamp(bob->guest_session, &largest, &error))
            sent++;
        else
            assert_contains(error.message, "too many stamps");
        fake_network_tick(network);
        for (GuestEdit edit; host_session_take_edits(network->session, &edit, 1); arrived++)
            clip_free(&edit.stamp.clip);
    }
    ck_assert(!bob->guest_state->has_ended);
    ck_assert_uint_eq(sent, 21);
    ck_assert_uint_eq(arrived, sent);
    clip_free(&largest.clip);
    fake_network_close(network);
}

/* A mode, a rectangle as its flag and two corners, and runs of a gap, a length and a state. */
static const Piece stamps[] = {
    {.length = 9, {0, 1, 0, 0, 4, 4, 1, 1, 1}},
    {.length = 9, {4, 1, 0, 0, 4, 4, 1, 1, 1}},
    {.length = 2, {0, 0}},
    {.length = 6, {0, 1, 4, 4, 0, 0}},
    {.length = 7, {0, 1, 0, 0, 0x82, 0x10, 4}},
    {.length = 9, {0, 1, 0, 0, 4, 4, 1, 2, 1}},
    {.length = 9, {0, 1, 0, 0, 4, 4, 4, 1, 1}},
    {.length = 9, {0, 1, 0, 0, 4, 4, 1, 0, 1}},
    {.length = 9, {0, 1, 0, 0, 4, 4, 1, 1, 0}},
    {.length = 8, {0, 1, 0, 0, 4, 4, 1, 1}},
};

static void inject_stamp(FakeNetwork *network, FakeGuest *guest, Piece piece)
{
    piece.is_last = true;
    fake_network_inject(network, guest, (Packet){PACKET_STAMP_PIECE, .piece = piece});
}

TEST_EACH(of_these_stamps_only_the_first_is_valid, LENGTH(stamps))
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = join_to_draw(network, REVISION_LATEST);
    inject_stamp(network, bob, stamps[_i]);
    ck_assert(client_is_disconnected(bob->client) == (_i > 0));
    fake_network_close(network);
}

TEST(the_host_bounds_what_stamps_can_cost_it)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = join_to_draw(network, REVISION_LATEST);
    for (int i = 0; i < 100; i++) {
        network->now += SECOND;
        inject_stamp(network, bob, stamps[0]);
    }
    fake_network_run_until_idle(network);
    assert_contains(chat_of(bob), "too busy");
    size_t count = 0;
    for (GuestEdit edit; host_session_take_edits(network->session, &edit, 1); count++)
        clip_free(&edit.stamp.clip);
    ck_assert_uint_eq(count, 64);

    const Packet endless = {PACKET_STAMP_PIECE, .piece.length = STAMP_PIECE_SIZE};
    for (int sent = 0; sent <= STAMP_MAX_BYTES; sent += STAMP_PIECE_SIZE) {
        ck_assert(!client_is_disconnected(bob->client));
        fake_network_inject(network, bob, endless);
    }
    ck_assert(client_is_disconnected(bob->client));
    fake_network_close(network);
}

TEST(without_a_status_from_the_host_a_guest_sends_nothing_new)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = join_to_draw(network, REVISION_BASIC);
    Error error;
    assert_stamp_refused(bob, cells_from_picture(GLIDER, (Point){0, 0}),
                         "host needs a newer tlife");
    ck_assert(!guest_session_undo(bob->guest_session, &error));
    assert_ok(guest_session_draw(bob->guest_session, (Stroke){.ink = 1}, &error), error);
    fake_network_close(network);
}

/* The encoding must stay as man/tlife-protocol.7 describes it. */
TEST(a_stamp_and_a_pointer_are_encoded_as_the_manual_shows)
{
    Error error;
    Buffer bytes = {0};
    Stamp stamp = {{cells_from_picture(GLIDER, (Point){-1, 2}), {-1, 2, 2, 5}, NULL}, PASTE_XOR};
    assert_ok(stamp_write(&bytes, &stamp, &error), error);
    ck_assert_uint_eq(bytes.length, 15);
    ck_assert_mem_eq(bytes.bytes, "\1\1\1\4\4\12\1\1\1\3\1\1\0\3\1", 15);
    buffer_clear(&bytes);
    packet_write(&bytes, (Packet){PACKET_POINTER, .pointer = {true, .cursor = {-3, 4}}});
    ck_assert_uint_eq(bytes.length, 8);
    ck_assert_mem_eq(bytes.bytes, "\1\111\0\4\1\5\10\0", 8);
    buffer_free(&bytes);
    clip_free(&stamp.clip);
}
