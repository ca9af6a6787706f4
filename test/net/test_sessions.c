/*
 * Tests the host and guest sessions: names, chat, moderation, and how each handles invalid input.
 */
#include "fake_network.h"

#include "net/frame.h"
#include "net/socket.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

static FakeNetwork *open_glider(void)
{
    return fake_network_open(world_for_test("B3/S23", cells_from_picture(GLIDER, (Point){0, 0})));
}

static void say(FakeNetwork *network, FakeGuest *guest, const char *text)
{
    Error error;
    assert_ok(guest_session_say(guest->guest_session, text, &error), error);
    fake_network_run_until_idle(network);
}

TEST(nobody_can_take_a_name_like_the_hosts_or_anothers)
{
    static const char *const names[][2] = {
        {"bob", "bob"},    {"BOB", "BOB2"}, {"hana", "hana2"},   {"H.a.n.a", "H.a.n.a2"},
        {"H0st", "H0st2"}, {"all", "all2"}, {"t1ife", "t1ife2"}, {"ali", "ali"},
    };
    FakeNetwork *network = open_glider();
    for (size_t i = 0; i < LENGTH(names); i++)
        ck_assert_str_eq(fake_network_join(network, "a", names[i][0], "")->guest_state->name.text,
                         names[i][1]);
    fake_network_close(network);

    static const char *const bad[] = {"",  "hana (host)", "a:",      "h\xD0\xB0na",
                                      "*", "-x",          "\033[2J", "seventeen-letters"};
    Error error;
    for (size_t i = 0; i < LENGTH(bad); i++)
        ck_assert(!nickname_check(bad[i], &error));
}

TEST(chat_reaches_everyone_as_text)
{
    FakeNetwork *network = open_glider();
    FakeGuest *ann = fake_network_join(network, "ann", "ann", ""),
              *bob = fake_network_join(network, "bob", "bob", "");
    say(network, bob, "a\033[2Jb\nc\xC2\x9B\xE2\x80\xAE\xFF é");
    say(network, bob, "   ");
    host_session_say(network->session, "welcome");
    fake_network_run_until_idle(network);
    ck_assert_str_eq(transcript(&ann->guest_state->chat_room),
                     ": bob joined.\nbob: a?[2Jb?c??? é\nhana!: welcome\n");
    fake_network_close(network);
}

TEST(flooding_mutes_and_coming_back_does_not_lift_it)
{
    FakeNetwork *network = open_glider();
    FakeGuest *ann = fake_network_join(network, "ann", "ann", ""),
              *bob = fake_network_join(network, "bob", "bob", "");
    for (int i = 0; i < 20; i++) {
        say(network, ann, "calm");
        network->now += SECOND;
    }
    for (int i = 0; i < 20; i++)
        say(network, bob, i < 6 ? "first" : i < 10 ? "more" : "flood");
    ck_assert(ann->guest_state->flags == 0 && bob->guest_state->flags == MEMBER_MUTED);
    FakeGuest *again = fake_network_join(network, "bob", "rob", "");
    say(network, again, "flood");
    assert_contains(transcript(&again->guest_state->chat_room), "rob: flood");
    assert_contains(transcript(&ann->guest_state->chat_room), "bob is muted for flooding");
    assert_lacks(transcript(&ann->guest_state->chat_room), ": flood");
    assert_lacks(transcript(host_session_chat_room(network->session)), ": flood");

    fake_network_moderate(network, MODERATION_VOICE, "ROB");
    say(network, fake_network_join(network, "bob", "cob", ""), "sorry");
    assert_contains(transcript(&ann->guest_state->chat_room), "cob: sorry");
    fake_network_close(network);
}

TEST(a_flood_that_is_spread_over_connections_mutes_too)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = NULL;
    for (int i = 0; i < 5; i++) {
        if (bob)
            fake_network_moderate(network, MODERATION_KICK, "bob");
        bob = fake_network_join(network, "bob", "bob", "");
        for (int line = 0; line < 4; line++)
            say(network, bob, "flood");
    }
    ck_assert_uint_eq(bob->guest_state->flags, MEMBER_MUTED);
    FakeGuest *ann = fake_network_join(network, "ann", "ann", "");
    say(network, ann, "calm");
    ck_assert_uint_eq(ann->guest_state->flags, 0);
    fake_network_close(network);
}

TEST(leaving_escapes_neither_a_mute_nor_a_ban)
{
    Error error;
    FakeNetwork *network = open_glider();
    fake_network_join(network, "ann", "ann", "");
    fake_network_join(network, "bob", "bob", "");
    fake_network_moderate(network, MODERATION_KICK, EVERYONE);
    ck_assert(!host_session_moderate(network->session, MODERATION_ALLOW, "bob", &error));
    assert_contains(error.message, "bob has left");
    fake_network_moderate(network, MODERATION_BAN, "BOB");
    fake_network_moderate(network, MODERATION_MUTE, "ann");
    assert_contains(fake_network_join(network, "bob", "rob", "")->guest_state->end_reason.message,
                    "banned");
    ck_assert_uint_eq(fake_network_join(network, "ann", "nan", "")->guest_state->flags,
                      MEMBER_MUTED);

    ck_assert(!host_session_moderate(network->session, MODERATION_VOICE, "ann", &error));
    assert_contains(error.message, "ann is now called nan");
    fake_network_moderate(network, MODERATION_KICK, "nan");
    fake_network_moderate(network, MODERATION_VOICE, "nan");
    ck_assert_uint_eq(fake_network_join(network, "ann", "ann", "")->guest_state->flags, 0);
    fake_network_close(network);
}

TEST(a_ban_follows_the_token_and_any_address_but_loopback_into_later_games)
{
    FakeNetwork *network = open_glider();
    fake_network_join(network, "near", "near", "");
    fake_network_join(network, "far", "far", "192.0.2.7");
    fake_network_moderate(network, MODERATION_BAN, EVERYONE);
    fake_network_close(network);

    network = open_glider();
    assert_contains(
        fake_network_join(network, "near", "x", "192.0.2.9")->guest_state->end_reason.message,
        "banned");
    assert_contains(
        fake_network_join(network, "new", "x", "192.0.2.7")->guest_state->end_reason.message,
        "banned");
    ck_assert(!fake_network_join(network, "new", "near", "")->guest_state->has_ended);
    fake_network_moderate(network, MODERATION_UNBAN, "far");
    ck_assert(!fake_network_join(network, "far", "far", "192.0.2.7")->guest_state->has_ended);
    fake_network_close(network);
}

TEST(a_damaged_file_of_bans_is_named_and_not_overwritten)
{
    Error error;
    FakeNetwork *network = open_glider();
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    write_file("hana/tlife/bans", "# mine\nnonsense\n");
    ck_assert(!host_session_moderate(network->session, MODERATION_BAN, "bob", &error));
    assert_contains(error.message, "the ban on bob could not be saved");
    fake_network_run_until_idle(network);
    ck_assert(bob->guest_state->has_ended);
    ck_assert_ptr_null(host_session_create("hana", &error));
    assert_contains(error.message, "bans:2: ");
    fake_network_close(network);
}

TEST(one_guest_too_many_is_told_that_the_game_is_full)
{
    FakeNetwork *network = open_glider();
    for (int i = 0; i < MAX_GUESTS; i++)
        fake_network_join(network, "a", "sixteen-letters.", "");
    assert_contains(fake_network_join(network, "a", "late", "")->guest_state->end_reason.message,
                    "full");
    ck_assert_uint_eq(network->guests[0].guest_state->chat_room.roster.count, 1 + MAX_GUESTS);
    /* So many arrivals in a few seconds are not all announced. */
    ck_assert_uint_lt(host_session_chat_room(network->session)->line_count, MAX_GUESTS / 2);
    fake_network_close(network);
}

TEST(strokes_need_permission_and_are_rate_limited)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    const Packet toggle = {PACKET_STROKE, .stroke = {STROKE_TOGGLE, .ink = 1}};
    static GuestEdit taken[1000];
    fake_network_inject(network, bob, toggle);
    ck_assert_uint_eq(host_session_take_edits(network->session, taken, LENGTH(taken)), 0);
    fake_network_moderate(network, MODERATION_ALLOW, "bob");
    for (int i = 0; i < 1000; i++)
        fake_network_inject(network, bob, toggle);
    ck_assert_uint_eq(host_session_take_edits(network->session, taken, LENGTH(taken)), 500);
    for (int i = 0; i < 1001; i++)
        fake_network_inject(network, bob, (Packet){.type = PACKET_ASK_ROSTER});
    fake_network_run_until_idle(network);
    assert_contains(bob->guest_state->end_reason.message, "sending too many");
    fake_network_close(network);
}

TEST(denying_a_guest_drops_their_waiting_strokes)
{
    FakeNetwork *network = open_glider();
    fake_network_join(network, "ann", "ann", "");
    fake_network_join(network, "bob", "bob", "");
    fake_network_moderate(network, MODERATION_ALLOW, EVERYONE);
    for (uint8_t i = 0; i < 2; i++)
        fake_network_inject(network, &network->guests[i],
                            (Packet){PACKET_STROKE, .stroke.ink = i + 1});
    fake_network_moderate(network, MODERATION_DENY, "ann");
    GuestEdit taken[2];
    ck_assert_uint_eq(host_session_take_edits(network->session, taken, LENGTH(taken)), 1);
    ck_assert_int_eq(taken[0].stroke.ink, 2);
    fake_network_close(network);
}

static const Packet invalid_guest_packets[] = {
    {PACKET_HELLO, .hello.name = {"twice"}},
    {PACKET_ACK, .number = 1},
    {PACKET_VIEW, .window = {0, 0, 4097, 1, 0}},
    {PACKET_VIEW, .window = {0, 0, 2048, 2048, 0}},
    {PACKET_VIEW, .window = {0, 0, -1, 1, 0}},
    {PACKET_VIEW, .window = {0, 0, 1, 1, 63}},
    {PACKET_VIEW, .window = {INT64_MAX, 0, 1, 1, 0}},
    {PACKET_VIEW, .window = {0, 1 << 20, 1, 1, 60}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, .to = {LONGEST_STROKE, 0}, .ink = 1}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, {COORDINATE_LIMIT, 0}, {COORDINATE_LIMIT, 0}, 1}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, .ink = 0}},
    {PACKET_LINE, .line = {SPEAKER_HOST, {"hana"}, "posing"}},
    {PACKET_STAMP_PIECE, .piece = {.is_last = true, .length = 0}},
    {PACKET_STATUS, .status.revision = REVISION_LATEST},
    {.type = 33},
};

TEST_EACH(a_protocol_error_disconnects_only_that_guest, LENGTH(invalid_guest_packets))
{
    FakeNetwork *network = open_glider();
    FakeGuest *ann = fake_network_join(network, "ann", "ann", ""),
              *bob = fake_network_join(network, "bob", "bob", "");
    fake_network_moderate(network, MODERATION_ALLOW, "bob");
    fake_network_inject(network, bob, invalid_guest_packets[_i]);
    fake_network_run_until_idle(network);
    assert_contains(bob->guest_state->end_reason.message, "invalid message");
    ck_assert_str_eq(transcript(&ann->guest_state->chat_room),
                     ": bob joined.\n: bob may draw.\n: bob left.\n");
    fake_network_close(network);
}

static const Packet invalid_host_packets[] = {
    {PACKET_WELCOME, .name = {"twice"}},
    {PACKET_BYE, .reason = BYE_COUNT},
    {PACKET_ROSTER, .roster.count = 0},
    {PACKET_ROSTER, .roster = {{{{"\033[2J"}, 0}}, .count = 1}},
    {PACKET_HOST_VIEW, .view.pace.doublings = 41},
    {PACKET_FRAME_PIECE, .piece = {false, false, 1, {0}}},
    {PACKET_FRAME_PIECE, .piece = {true, true, 3, {1, 1, 'x'}}},
    {PACKET_COPY, .copy = {1, COPY_FOLLOWS, COPY_LIMIT + 1, 0}},
    {PACKET_STATUS, .status.revision = REVISION_ALL_RULES},
    {PACKET_POINTER, .pointer = {true, .cursor = {COORDINATE_LIMIT, 0}}},
    {PACKET_POINTER, .pointer.selection = {0, 0, INT64_MAX, 1}},
    {PACKET_SAY, .text = "the wrong way"},
};

TEST_EACH(a_guest_leaves_on_an_invalid_packet_and_keeps_its_snapshot, LENGTH(invalid_host_packets))
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    packet_write(&bob->in_flight, invalid_host_packets[_i]);
    fake_network_run_until_idle(network);
    assert_contains(bob->guest_state->end_reason.message, "cannot handle");
    ck_assert(bob->guest_state->snapshot.population == 5);
    fake_network_close(network);
}

TEST(a_guest_refuses_too_many_unacknowledged_frames)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    Buffer frame = {0};
    frame_write(&frame, &bob->guest_state->snapshot, &bob->guest_state->snapshot);
    Piece piece = {true, true, .length = frame.length};
    memcpy(piece.bytes, frame.bytes, frame.length);
    for (int count = MAX_FRAMES_AHEAD; count <= MAX_FRAMES_AHEAD + 1; count++) {
        Buffer bytes = {0};
        for (int i = 0; i < count; i++)
            packet_write(&bytes, (Packet){PACKET_FRAME_PIECE, .piece = piece});
        guest_session_feed(bob->guest_session, bytes.bytes, bytes.length);
        guest_session_output(bob->guest_session);
        ck_assert(bob->guest_state->has_ended == (count > MAX_FRAMES_AHEAD));
        buffer_free(&bytes);
    }
    buffer_free(&frame);
    fake_network_close(network);
}

TEST(another_version_is_told_apart_from_nonsense)
{
    FakeNetwork *network = open_glider();
    FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
    guest_session_feed(bob->guest_session, "\2\101\0\1\5", 5);
    assert_contains(bob->guest_state->end_reason.message, "different version");
    fake_network_close(network);
}

/* The encoding must stay as man/tlife-protocol.7 describes it. */
TEST(a_view_is_encoded_as_the_manual_shows)
{
    Buffer bytes = {0};
    packet_write(&bytes, (Packet){PACKET_VIEW, .window = {-20, 3, 200, 24, 0}});
    ck_assert_uint_eq(bytes.length, 10);
    ck_assert_mem_eq(bytes.bytes, "\x01\x02\x00\x06\x00\x27\x06\xC8\x01\x18", 10);
    buffer_free(&bytes);
}

TEST(random_messages_harm_neither_end)
{
    Random random = {9, 0};
    for (int game = 0; game < 10; game++) {
        FakeNetwork *network = open_glider();
        FakeGuest *ann = fake_network_join(network, "ann", "ann", "");
        for (int i = 0; i < 40; i++) {
            FakeGuest *bob = fake_network_join(network, "bob", "bob", "");
            char bytes[HEADER_SIZE + 8] = {PROTOCOL_VERSION, 0, 0, (char)random_below(&random, 9)};
            for (size_t at = HEADER_SIZE; at < sizeof bytes; at++)
                bytes[at] = (char)(random_next(&random) >> (56 + random_below(&random, 8)));
            bytes[1] = (char)(i % 8);
            host_session_feed(network->session, bob->client, bytes, HEADER_SIZE + (size_t)bytes[3],
                              network->now);
            bytes[1] = (char)(PACKET_WELCOME + i % 8);
            guest_session_feed(bob->guest_session, bytes, HEADER_SIZE + (size_t)bytes[3]);
        }
        guest_session_set_window(ann->guest_session, (SampleWindow){0, 0, 3, 3, 0});
        fake_network_run_until_idle(network);
        assert_sees_world(ann->guest_state, network->world, (SampleWindow){0, 0, 3, 3, 0});
        fake_network_close(network);
    }
}

TEST(addresses_are_read_as_people_write_them)
{
    static const char *const cases[][2] = {
        {"example.org", "example.org:7"},
        {"192.0.2.7:99", "192.0.2.7:99"},
        {"::1", "[::1]:7"},
        {"[::1]:99", "[::1]:99"},
        {"[::1]", "[::1]:7"},
        {"", NULL},
        {"a:65536", NULL},
        {"[::1", NULL},
        {"[::1]x", NULL},
        {":9", NULL},
        {"a:", NULL},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Error error;
        Endpoint endpoint = {.port = 7};
        ck_assert_msg(endpoint_parse(cases[i][0], &endpoint, &error) == !!cases[i][1], "%s",
                      cases[i][0]);
        if (cases[i][1])
            assert_contains(endpoint_text(&endpoint).text, cases[i][1]);
    }
}
