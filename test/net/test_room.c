/* Names, chat, moderation, and what each end makes of bytes that it should not get. */
#include "parlour.h"

#include "net/frame.h"
#include "net/socket.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

static Parlour *open_glider(void)
{
    return parlour_open(world_for_test("B3/S23", cells_from_picture(GLIDER, (Point){0, 0})));
}

static void say(Parlour *parlour, Caller *caller, const char *text)
{
    Error error;
    assert_ok(guest_session_say(caller->visit, text, &error), error);
    parlour_settle(parlour);
}

TEST(nobody_can_take_a_name_like_the_hosts_or_anothers)
{
    static const char *const names[][2] = {
        {"bob", "bob"},    {"BOB", "BOB2"}, {"hana", "hana2"},   {"H.a.n.a", "H.a.n.a2"},
        {"H0st", "H0st2"}, {"all", "all2"}, {"t1ife", "t1ife2"}, {"ali", "ali"},
    };
    Parlour *parlour = open_glider();
    for (size_t i = 0; i < LENGTH(names); i++)
        ck_assert_str_eq(parlour_call(parlour, "a", names[i][0], "")->guest_state->name.text,
                         names[i][1]);
    parlour_close(parlour);

    static const char *const bad[] = {"",  "hana (host)", "a:",      "h\xD0\xB0na",
                                      "*", "-x",          "\033[2J", "seventeen-letters"};
    Error error;
    for (size_t i = 0; i < LENGTH(bad); i++)
        ck_assert(!nickname_check(bad[i], &error));
}

TEST(chat_reaches_everyone_as_text)
{
    Parlour *parlour = open_glider();
    Caller *ann = parlour_call(parlour, "ann", "ann", ""),
           *bob = parlour_call(parlour, "bob", "bob", "");
    say(parlour, bob, "a\033[2Jb\nc\xC2\x9B\xE2\x80\xAE\xFF é");
    say(parlour, bob, "   ");
    room_say(parlour->room, "welcome");
    parlour_settle(parlour);
    ck_assert_str_eq(transcript(&ann->guest_state->chat_room),
                     ": bob joined.\nbob: a?[2Jb?c??? é\nhana!: welcome\n");
    parlour_close(parlour);
}

TEST(flooding_mutes_and_coming_back_does_not_lift_it)
{
    Parlour *parlour = open_glider();
    Caller *ann = parlour_call(parlour, "ann", "ann", ""),
           *bob = parlour_call(parlour, "bob", "bob", "");
    for (int i = 0; i < 20; i++) {
        say(parlour, ann, "calm");
        parlour->now += SECOND;
    }
    for (int i = 0; i < 20; i++)
        say(parlour, bob, i < 6 ? "first" : i < 10 ? "more" : "flood");
    ck_assert(ann->guest_state->flags == 0 && bob->guest_state->flags == MEMBER_MUTED);
    Caller *again = parlour_call(parlour, "bob", "rob", "");
    say(parlour, again, "flood");
    assert_contains(transcript(&again->guest_state->chat_room), "rob: flood");
    assert_contains(transcript(&ann->guest_state->chat_room), "bob is muted for flooding");
    assert_lacks(transcript(&ann->guest_state->chat_room), ": flood");
    assert_lacks(transcript(room_company(parlour->room)), ": flood");

    parlour_judge(parlour, MODERATION_VOICE, "ROB");
    say(parlour, parlour_call(parlour, "bob", "cob", ""), "sorry");
    assert_contains(transcript(&ann->guest_state->chat_room), "cob: sorry");
    parlour_close(parlour);
}

TEST(a_flood_that_is_spread_over_visits_mutes_too)
{
    Parlour *parlour = open_glider();
    Caller *bob = NULL;
    for (int i = 0; i < 5; i++) {
        if (bob)
            parlour_judge(parlour, MODERATION_KICK, "bob");
        bob = parlour_call(parlour, "bob", "bob", "");
        for (int line = 0; line < 4; line++)
            say(parlour, bob, "flood");
    }
    ck_assert_uint_eq(bob->guest_state->flags, MEMBER_MUTED);
    Caller *ann = parlour_call(parlour, "ann", "ann", "");
    say(parlour, ann, "calm");
    ck_assert_uint_eq(ann->guest_state->flags, 0);
    parlour_close(parlour);
}

TEST(leaving_escapes_neither_a_mute_nor_a_ban)
{
    Error error;
    Parlour *parlour = open_glider();
    parlour_call(parlour, "ann", "ann", "");
    parlour_call(parlour, "bob", "bob", "");
    parlour_judge(parlour, MODERATION_KICK, EVERYONE);
    ck_assert(!room_judge(parlour->room, MODERATION_ALLOW, "bob", &error));
    assert_contains(error.message, "bob has left");
    parlour_judge(parlour, MODERATION_BAN, "BOB");
    parlour_judge(parlour, MODERATION_MUTE, "ann");
    assert_contains(parlour_call(parlour, "bob", "rob", "")->guest_state->end_reason.message,
                    "banned");
    ck_assert_uint_eq(parlour_call(parlour, "ann", "nan", "")->guest_state->flags, MEMBER_MUTED);

    ck_assert(!room_judge(parlour->room, MODERATION_VOICE, "ann", &error));
    assert_contains(error.message, "ann is now called nan");
    parlour_judge(parlour, MODERATION_KICK, "nan");
    parlour_judge(parlour, MODERATION_VOICE, "nan");
    ck_assert_uint_eq(parlour_call(parlour, "ann", "ann", "")->guest_state->flags, 0);
    parlour_close(parlour);
}

TEST(a_ban_follows_the_token_and_any_address_but_loopback_into_later_games)
{
    Parlour *parlour = open_glider();
    parlour_call(parlour, "near", "near", "");
    parlour_call(parlour, "far", "far", "192.0.2.7");
    parlour_judge(parlour, MODERATION_BAN, EVERYONE);
    parlour_close(parlour);

    parlour = open_glider();
    assert_contains(
        parlour_call(parlour, "near", "x", "192.0.2.9")->guest_state->end_reason.message, "banned");
    assert_contains(parlour_call(parlour, "new", "x", "192.0.2.7")->guest_state->end_reason.message,
                    "banned");
    ck_assert(!parlour_call(parlour, "new", "near", "")->guest_state->has_ended);
    parlour_judge(parlour, MODERATION_UNBAN, "far");
    ck_assert(!parlour_call(parlour, "far", "far", "192.0.2.7")->guest_state->has_ended);
    parlour_close(parlour);
}

TEST(a_damaged_file_of_bans_is_named_and_not_overwritten)
{
    Error error;
    Parlour *parlour = open_glider();
    Caller *bob = parlour_call(parlour, "bob", "bob", "");
    write_file("hana/tlife/bans", "# mine\nnonsense\n");
    ck_assert(!room_judge(parlour->room, MODERATION_BAN, "bob", &error));
    assert_contains(error.message, "the ban on bob will not last");
    parlour_settle(parlour);
    ck_assert(bob->guest_state->has_ended);
    ck_assert_ptr_null(room_create("hana", &error));
    assert_contains(error.message, "bans:2: ");
    parlour_close(parlour);
}

TEST(the_guest_after_the_last_place_hears_that_it_is_full)
{
    Parlour *parlour = open_glider();
    for (int i = 0; i < MAX_GUESTS; i++)
        parlour_call(parlour, "a", "sixteen-letters.", "");
    assert_contains(parlour_call(parlour, "a", "late", "")->guest_state->end_reason.message,
                    "full");
    ck_assert_uint_eq(parlour->callers[0].guest_state->chat_room.roster.count, 1 + MAX_GUESTS);
    /* So many arrivals in a few seconds are not all announced. */
    ck_assert_uint_lt(room_company(parlour->room)->line_count, MAX_GUESTS / 2);
    parlour_close(parlour);
}

TEST(strokes_count_only_with_the_right_and_only_so_many)
{
    Parlour *parlour = open_glider();
    Caller *bob = parlour_call(parlour, "bob", "bob", "");
    const Packet toggle = {PACKET_STROKE, .stroke = {STROKE_TOGGLE, .ink = 1}};
    static Stroke taken[1000];
    parlour_inject(parlour, bob, toggle);
    ck_assert_uint_eq(room_take_strokes(parlour->room, taken, LENGTH(taken)), 0);
    parlour_judge(parlour, MODERATION_ALLOW, "bob");
    for (int i = 0; i < 1000; i++)
        parlour_inject(parlour, bob, toggle);
    ck_assert_uint_eq(room_take_strokes(parlour->room, taken, LENGTH(taken)), 500);
    for (int i = 0; i < 1001; i++)
        parlour_inject(parlour, bob, (Packet){.type = PACKET_ASK_ROSTER});
    parlour_settle(parlour);
    assert_contains(bob->guest_state->end_reason.message, "sending too much");
    parlour_close(parlour);
}

TEST(strokes_that_still_wait_go_with_the_right)
{
    Parlour *parlour = open_glider();
    parlour_call(parlour, "ann", "ann", "");
    parlour_call(parlour, "bob", "bob", "");
    parlour_judge(parlour, MODERATION_ALLOW, EVERYONE);
    for (uint8_t i = 0; i < 2; i++)
        parlour_inject(parlour, &parlour->callers[i], (Packet){PACKET_STROKE, .stroke.ink = i + 1});
    parlour_judge(parlour, MODERATION_DENY, "ann");
    Stroke taken[2];
    ck_assert_uint_eq(room_take_strokes(parlour->room, taken, LENGTH(taken)), 1);
    ck_assert_int_eq(taken[0].ink, 2);
    parlour_close(parlour);
}

static const Packet breaches[] = {
    {PACKET_HELLO, .hello.name = {"twice"}},
    {PACKET_ACK, .number = 1},
    {PACKET_VIEW, .window = {0, 0, 4097, 1, 0}},
    {PACKET_VIEW, .window = {0, 0, 2048, 2048, 0}},
    {PACKET_VIEW, .window = {0, 0, -1, 1, 0}},
    {PACKET_VIEW, .window = {0, 0, 1, 1, 63}},
    {PACKET_VIEW, .window = {INT64_MAX, 0, 1, 1, 0}},
    {PACKET_VIEW, .window = {0, 1 << 20, 1, 1, 60}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, .to = {LONGEST_STROKE, 0}, .ink = 1}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, {COORDINATE_LIMIT, 0}, {COORDINATE_LIMIT, 0}, 1, 0}},
    {PACKET_STROKE, .stroke = {STROKE_PEN, .ink = 0}},
    {PACKET_LINE, .line = {SPEAKER_HOST, {"hana"}, "posing"}},
    {.type = 33},
};

TEST_EACH(a_breach_ends_that_visit_alone, LENGTH(breaches))
{
    Parlour *parlour = open_glider();
    Caller *ann = parlour_call(parlour, "ann", "ann", ""),
           *bob = parlour_call(parlour, "bob", "bob", "");
    parlour_judge(parlour, MODERATION_ALLOW, "bob");
    parlour_inject(parlour, bob, breaches[_i]);
    parlour_settle(parlour);
    assert_contains(bob->guest_state->end_reason.message, "did not understand");
    ck_assert_str_eq(transcript(&ann->guest_state->chat_room),
                     ": bob joined.\n: bob may draw.\n: bob left.\n");
    parlour_close(parlour);
}

static const Packet lies[] = {
    {PACKET_WELCOME, .name = {"twice"}},
    {PACKET_BYE, .reason = BYE_COUNT},
    {PACKET_ROSTER, .roster.count = 0},
    {PACKET_ROSTER, .roster = {{{{"\033[2J"}, 0}}, .count = 1}},
    {PACKET_HOST_VIEW, .view.pace.doublings = 41},
    {PACKET_FRAME_PIECE, .piece = {false, false, 1, {0}}},
    {PACKET_FRAME_PIECE, .piece = {true, true, 3, {1, 1, 'x'}}},
    {PACKET_COPY, .copy = {1, COPY_FOLLOWS, COPY_LIMIT + 1, 0}},
    {PACKET_SAY, .text = "the wrong way"},
};

TEST_EACH(a_guest_leaves_a_host_that_lies_and_keeps_its_picture, LENGTH(lies))
{
    Parlour *parlour = open_glider();
    Caller *bob = parlour_call(parlour, "bob", "bob", "");
    packet_write(&bob->on_the_way, lies[_i]);
    parlour_settle(parlour);
    assert_contains(bob->guest_state->end_reason.message, "cannot take in");
    ck_assert(bob->guest_state->snapshot.population == 5);
    parlour_close(parlour);
}

TEST(a_guest_takes_no_more_frames_than_it_has_acknowledged)
{
    Parlour *parlour = open_glider();
    Caller *bob = parlour_call(parlour, "bob", "bob", "");
    Buffer frame = {0};
    frame_write(&frame, &bob->guest_state->snapshot, &bob->guest_state->snapshot);
    Piece piece = {true, true, .length = frame.length};
    memcpy(piece.bytes, frame.bytes, frame.length);
    for (int count = MOST_FRAMES_AHEAD; count <= MOST_FRAMES_AHEAD + 1; count++) {
        Buffer bytes = {0};
        for (int i = 0; i < count; i++)
            packet_write(&bytes, (Packet){PACKET_FRAME_PIECE, .piece = piece});
        guest_session_feed(bob->visit, bytes.bytes, bytes.length);
        guest_session_output(bob->visit);
        ck_assert(bob->guest_state->has_ended == (count > MOST_FRAMES_AHEAD));
        buffer_free(&bytes);
    }
    buffer_free(&frame);
    parlour_close(parlour);
}

TEST(another_version_is_told_apart_from_nonsense)
{
    Parlour *parlour = open_glider();
    Caller *bob = parlour_call(parlour, "bob", "bob", "");
    guest_session_feed(bob->visit, "\2\101\0\1\5", 5);
    assert_contains(bob->guest_state->end_reason.message, "another version");
    parlour_close(parlour);
}

/* What is on the wire must stay as man/tlife-protocol.7 says. */
TEST(a_view_is_spelled_as_the_manual_shows)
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
        Parlour *parlour = open_glider();
        Caller *ann = parlour_call(parlour, "ann", "ann", "");
        for (int i = 0; i < 40; i++) {
            Caller *bob = parlour_call(parlour, "bob", "bob", "");
            char bytes[HEADER_SIZE + 8] = {PROTOCOL_VERSION, 0, 0, (char)random_below(&random, 9)};
            for (size_t at = HEADER_SIZE; at < sizeof bytes; at++)
                bytes[at] = (char)(random_next(&random) >> (56 + random_below(&random, 8)));
            bytes[1] = (char)(i % 8);
            room_feed(parlour->room, bob->seat, bytes, HEADER_SIZE + (size_t)bytes[3],
                      parlour->now);
            bytes[1] = (char)(PACKET_WELCOME + i % 8);
            guest_session_feed(bob->visit, bytes, HEADER_SIZE + (size_t)bytes[3]);
        }
        guest_session_set_window(ann->visit, (SampleWindow){0, 0, 3, 3, 0});
        parlour_settle(parlour);
        assert_sees_world(ann->guest_state, parlour->world, (SampleWindow){0, 0, 3, 3, 0});
        parlour_close(parlour);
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
