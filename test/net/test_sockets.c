/* Tests hosts and guests over real loopback sockets and TLS. */
#include "fake_network.h"

#include "net/listener.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#if HAVE_OPENSSL

typedef struct {
    Runner *runner;
    Host *host;
    Invitation invitation;
} Game;

static Game open_game_on(World *world, const HostOptions *options)
{
    Error error;
    Game game = {runner_start(world, &error), .host = host_for_test(options)};
    SampleService *sample_service = game.runner ? runner_sample_service(game.runner, &error) : NULL;
    assert_ok(sample_service && host_start(game.host, sample_service, &error), error);
    game.invitation = host_invitation(game.host);
    return game;
}

static Game open_game(const HostOptions *options)
{
    return open_game_on(world_for_test("B3/S23", cells_from_picture(GLIDER, (Point){0, 0})),
                        options);
}

static void close_game(const Game *game)
{
    host_close(game->host);
    runner_destroy(game->runner);
}

static void serve(Guest *guest)
{
    struct pollfd descriptors[GUEST_MAX_DESCRIPTORS];
    const size_t count = guest_descriptors(guest, descriptors);
    if (count == 0 || poll(descriptors, count, 60000) == 0)
        ck_abort_msg("nothing more came: %s",
                     guest_session_state(guest_session(guest))->end_reason.message);
    guest_update(guest, clock_now());
}

static void await_line(Guest *guest, const char *text)
{
    while (!strstr(transcript(&guest_session_state(guest_session(guest))->chat_room), text))
        serve(guest);
}

/* Asserts that a newcomer gets in and sees the glider. */
static void assert_joinable(const Game *game)
{
    Guest *guest = guest_for_test(game->host, "newcomer");
    while (guest_session_state(guest_session(guest))->snapshot.population != 5)
        serve(guest);
    guest_leave(guest);
}

static void assert_refused(const Game *game, const char *code, const char *message, bool asks)
{
    Error error;
    bool needs_invite;
    const GuestOptions options = {game->invitation.address, 0, "bob", code, NULL};
    ck_assert_ptr_null(guest_join(&options, &needs_invite, &error));
    assert_contains(error.message, message);
    ck_assert(needs_invite == asks);
}

TEST(only_the_current_code_is_accepted)
{
    Error error;
    bool needs_invite;
    Game game = open_game(NULL);
    ck_assert_uint_eq(strlen(game.invitation.code), INVITE_LENGTH);
    ck_assert(game.invitation.is_local && !game.invitation.is_weak);
    assert_refused(&game, "0123456789abcdefghjkmnpqrs", "wrong invitation code", false);
    assert_refused(&game, NULL, "private", true);

    char retyped[2 * INVITE_LENGTH + 1] = "";
    for (size_t i = 0; i < INVITE_LENGTH; i++) {
        const char c = game.invitation.code[i];
        retyped[2 * i] = (char)(c == '0' ? 'O' : c == '1' ? 'l' : toupper(c));
        retyped[2 * i + 1] = "- "[i % 2];
    }
    Guest *ann = guest_join(&(GuestOptions){game.invitation.address, 0, "ann", retyped, NULL},
                            &needs_invite, &error);
    assert_ok(ann, error);

    assert_ok(host_renew_invite(game.host, &error), error);
    assert_refused(&game, game.invitation.code, "wrong invitation code", false);
    assert_joinable(&game);
    await_line(ann, "newcomer left");
    guest_leave(ann);
    close_game(&game);
}

TEST(a_public_game_takes_no_code_until_it_gets_one)
{
    Error error;
    Game game = open_game(&(HostOptions){.is_public = true});
    assert_lacks(game.invitation.command, "--invite");
    assert_joinable(&game);
    assert_refused(&game, "some-code", "does not use an invitation code", false);
    assert_ok(host_renew_invite(game.host, &error), error);
    assert_refused(&game, NULL, "private", true);
    close_game(&game);
}

TEST(it_works_over_ipv6_where_there_is_any)
{
    Error error;
    ListenSockets probe;
    if (!listen_sockets_open(&probe, &(Endpoint){"::1", 0}, false, &error)) {
        assert_contains(error.message, "cannot listen on ::1");
        return;
    }
    listen_sockets_close(&probe);
    Game game = open_game(&(HostOptions){.listen = "::1"});
    assert_contains(game.invitation.command, "tlife join '[::1]:");
    assert_joinable(&game);
    close_game(&game);
}

TEST(a_port_in_use_and_a_name_that_would_need_looking_up_are_refused)
{
    Error error;
    Game game = open_game(NULL);
    ck_assert(!host_open(&(HostOptions){.name = "a", .port = game.invitation.port}, &error));
    assert_contains(error.message, "is in use");
    ck_assert(!host_open(&(HostOptions){.name = "a", .listen = "game.invalid"}, &error));
    assert_contains(error.message, "not a numeric address");
    close_game(&game);
}

static int connect_raw(const Game *game)
{
    Error error;
    const int socket =
        socket_connect(&(Endpoint){"127.0.0.1", game->invitation.port}, 60 * SECOND, &error);
    assert_ok(socket >= 0, error);
    return socket;
}

static void await_close(int socket)
{
    char bytes[4096];
    do
        ck_assert_int_eq(poll(&(struct pollfd){socket, POLLIN, 0}, 1, 60000), 1);
    while (recv(socket, bytes, sizeof bytes, 0) > 0);
}

TEST(idle_or_non_tls_connections_keep_nobody_out)
{
    Game game = open_game(NULL);
    int sockets[MAX_NON_GUESTS + 8];
    for (size_t i = 0; i < LENGTH(sockets); i++)
        sockets[i] = connect_raw(&game);
    const int not_tls = connect_raw(&game);
    ck_assert_int_eq(send(not_tls, "GET / HTTP/1.0\r\n\r\n", 18, MSG_NOSIGNAL), 18);
    await_close(not_tls);
    assert_joinable(&game);
    await_close(sockets[0]);
    for (size_t i = 0; i < LENGTH(sockets); i++)
        close(sockets[i]);
    close(not_tls);
    close_game(&game);
}

/* Opens a TLS connection with the right code, on which a test can send any bytes. */
static Link open_raw(const Game *game)
{
    Error error;
    Link link;
    Invite invite;
    Buffer nothing = {0};
    assert_ok(invite_parse(game->invitation.code, &invite, &error) &&
                  link_open(&link, connect_raw(game), false, &invite, &error),
              error);
    for (link_send(&link, &nothing); tls_state(link.tls) == TLS_HANDSHAKING;
         link_send(&link, &nothing)) {
        ck_assert_int_eq(poll(&(struct pollfd){link.socket, POLLIN, 0}, 1, 60000), 1);
        link_receive(&link);
    }
    return link;
}

static void send_bytewise(Link *link, const char *bytes, size_t length)
{
    Buffer one = {0};
    for (size_t i = 0; i < length; i++) {
        buffer_add_char(&one, bytes[i]);
        link_send(link, &one);
    }
    buffer_free(&one);
}

#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }
static const struct {
    const char *bytes;
    size_t length;
} nonsense[] = {
    BYTES("\1\4\2\1"),        BYTES("\1\4\xFF\xFF"),   BYTES("\2\6\0\0"),
    BYTES("\1\6\0\1x"),       BYTES("\1\4\0\3\2a\0"),  BYTES("\1\4\0\2\5a"),
    BYTES("\1\103\0\3\2\1x"), BYTES(":save /tmp/x\n"),
};

TEST_EACH(messages_that_are_split_too_long_or_not_allowed_do_no_harm, LENGTH(nonsense))
{
    Game game = open_game(NULL);
    Guest *ann = guest_for_test(game.host, "ann");
    Link raw = open_raw(&game);
    Buffer bytes = {0};
    packet_write(&bytes, (Packet){PACKET_HELLO, .hello.name = {"raw"}});
    packet_write(&bytes, (Packet){PACKET_STROKE, .stroke.ink = 1});
    packet_write(&bytes, (Packet){PACKET_SAY, .text = "in pieces"});
    send_bytewise(&raw, bytes.bytes, bytes.length);
    await_line(ann, "raw: in pieces");
    send_bytewise(&raw, nonsense[_i].bytes, nonsense[_i].length);
    await_line(ann, "raw left");

    GuestEdit edit;
    ck_assert_uint_eq(host_take_edits(game.host, &edit, 1), 0);
    assert_joinable(&game);
    buffer_free(&bytes);
    link_close(&raw);
    guest_leave(ann);
    close_game(&game);
}

TEST(a_guest_who_never_reads_is_dropped_and_holds_nobody_up)
{
    Game game = open_game(NULL);
    Guest *stalled = guest_for_test(game.host, "stalled"), *ann = guest_for_test(game.host, "ann");
    const ChatRoom *chat_room = &guest_session_state(guest_session(ann))->chat_room;
    char line[CHAT_SIZE] = "";
    memset(line, 'x', sizeof line - 1);
    await_line(stalled, "ann joined");
    while (chat_room->roster.count != 2) {
        const uint64_t received = chat_room->line_count;
        for (int i = 0; i < 200; i++)
            host_say(game.host, line);
        while (chat_room->line_count < received + 200)
            serve(ann);
    }
    ck_assert_str_eq(chat_room->roster.members[1].name.text, "ann");
    guest_leave(stalled);
    guest_leave(ann);
    close_game(&game);
}

static SaveOutcome save_copy(Guest *guest, const char *path, Format format)
{
    SaveOutcome outcome;
    assert_ok(guest_save(guest, path, format, (Palette){0}, &outcome.error), outcome.error);
    while (!guest_collect_save(guest, &outcome))
        serve(guest);
    return outcome;
}

TEST_EACH(a_copy_is_the_whole_universe_however_far_it_reaches, 2)
{
    Error error;
    Pattern *cells = _i ? pattern_filled(rect_centred(1 << 20, 1 << 20), 1)
                        : random_cells(&(Random){2, 0}, rect_centred(700, 500), 40, 2);
    Game game = open_game_on(
        world_for_test(_i ? "B36/S23" : "B36/S23:T800,600", pattern_retain(cells)), NULL);
    Guest *guest = guest_for_test(game.host, "bob");
    assert_ok(guest_save(guest, "never.grd", FORMAT_GRD, (Palette){0}, &error), error);
    serve(guest);
    guest_cancel_save(guest);
    const SaveOutcome outcome = save_copy(guest, "copy.grd", FORMAT_GRD);
    assert_ok(outcome.succeeded, outcome.error);

    Document copy;
    assert_ok(format_read_path("copy.grd", &copy, (Report){.error = &error}), error);
    assert_same_cells(copy.cells, cells);
    assert_contains(rule_text(copy.rule), "B36/S23");
    ck_assert(copy.boundary.width == (_i ? 0 : 800) && !path_exists("never.grd"));
    document_free(&copy);
    pattern_release(cells);
    guest_leave(guest);
    close_game(&game);
}

TEST(a_universe_too_large_to_send_is_refused)
{
    World *world = world_for_test("B3/S23:T8192,8192", pattern_filled(rect_centred(8192, 8192), 1));
    Error error;
    assert_ok(world_set_engine(world, ENGINE_DENSE, &error), error);
    Game game = open_game_on(world, NULL);
    Guest *guest = guest_for_test(game.host, "bob");
    const SaveOutcome outcome = save_copy(guest, "copy.grd", FORMAT_GRD);
    ck_assert(!outcome.succeeded && !path_exists("copy.grd"));
    assert_contains(outcome.error.message, "too large to send");
    guest_leave(guest);
    close_game(&game);
}

/* The allocation that fails may be the host's or the guest's. The session may end, but not hang. */
TEST(running_out_of_memory_at_any_point_is_survived)
{
    Game game = open_game(NULL);
    for (uint64_t nth = 1;; nth++) {
        Error error;
        memory_fail_at(nth);
        Guest *guest = guest_try(game.host, "bob", &error);
        const GuestState *guest_state = guest ? guest_session_state(guest_session(guest)) : NULL;
        if (guest)
            guest_session_set_window(guest_session(guest), (SampleWindow){0, 0, 3, 3, 0});
        while (guest && !guest_state->has_ended && guest_state->snapshot.cells.window.width != 3)
            serve(guest);
        guest_leave(guest);
        if (memory_failure_pending())
            break;
    }
    memory_fail_at(0);
    assert_joinable(&game);
    close_game(&game);
}

#else

TEST(without_openssl_hosting_and_joining_name_the_package)
{
    Error error;
    bool needs_invite;
    ck_assert_ptr_null(host_open(&(HostOptions){.name = "hana"}, &error));
    assert_contains(error.message, "libssl-dev");
    ck_assert_ptr_null(
        guest_join(&(GuestOptions){"127.0.0.1", 0, "bob", NULL, NULL}, &needs_invite, &error));
    assert_contains(error.message, "libssl-dev");
}

#endif
