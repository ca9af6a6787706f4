/* Fuzzes the host's and the guest's side of the protocol in memory, without sockets. */
#include "target.h"

#include "net/host_session.h"
#include "net/stamp.h"
#include "tlife/base/memory.h"
#include "tlife/net/guest_session.h"
#include "tlife/view/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* How many bytes of input are fed before the session gets to respond. */
    BYTES_PER_FEED = 32,
    /* Where the host asks before admitting, how many bytes are fed until it lets the client in. */
    BYTES_WHILE_WAITING = 2 * BYTES_PER_FEED,
    COPY_BYTES = 3 * PIECE_SIZE
};

/* A host, a client that sends the fuzzed bytes, and a normal guest who must not be affected. */
typedef struct {
    World *world;
    HostSession *session;
    SampleBatch batch;
    Nanoseconds now;
    Client *fuzzed, *bystander;
    /* Whether the fuzzed client has yet to be let in, and so must learn nothing of the game. */
    bool is_waiting;
    PacketReader fuzzed_reader;
    GuestSession *guest_session;
} Game;

static void require_valid_chat_room(const ChatRoom *chat_room)
{
    Error error;
    for (size_t i = 0; i < chat_room->roster.count; i++)
        REQUIRE(nickname_check(chat_room->roster.members[i].name.text, &error));
    for (uint64_t age = 0; chat_room_line(chat_room, age); age++)
        require_printable(chat_room_line(chat_room, age)->text, "");
}

static World *small_world(size_t choice)
{
    static const char *const rules[] = {
        "23/3",        "23/3:T9,7", "/2/3:K9*,8",        "B03/S23:T0,8",
        "LifeHistory", "W30",       "R2,C3,S2-4,B3:T9,7"};
    Error error;
    Document document = document_blank();
    document.cells = pattern_filled(rect_centred(5, 1), 1);
    REQUIRE(rule_replace(&document.rule, boundary_parse_with_rule(rules[choice % LENGTH(rules)],
                                                                  &document.boundary, &error)));
    const EngineOptions options = {.threads = 1, .memory = 1 << 24};
    Universe *universe = universe_create(&document, &options, 1, &error);
    document_free(&document);
    World *world = universe ? world_create(universe, 0, &error) : NULL;
    REQUIRE(world);
    return world;
}

/* The pacing of frames must not depend on measured time, or an input could not be replayed. */
static Nanoseconds stopped_clock(void)
{
    return 0;
}

/* Makes each edit as a host would, since it makes any that is accepted. */
static void make_edit(World *world, GuestEdit *edit)
{
    Error error;
    Population lost;
    const Clip *clip = &edit->stamp.clip;
    REQUIRE(stroke_is_valid(&edit->stroke) && edit->author.slot < MAX_GUESTS);
    REQUIRE((edit->kind == GUEST_EDIT_STAMP) == (clip->cells != NULL));
    if (clip->cells) {
        REQUIRE(rect_longer_side(clip->area) <= STAMP_MAX_SIDE &&
                rect_contains(clip->area, pattern_box(clip->cells)));
        REQUIRE(edit_paste(world, clip, edit->stamp.mode, RECT_NONE, &lost, &error));
    }
    clip_free(&edit->stamp.clip);
}

static void serve(Game *game)
{
    const uint64_t version = game->batch.version + 1;
    host_session_plan_frames(game->session, &game->batch, version, game->now);
    if (game->batch.count > 0) {
        game->batch.version = version;
        sample_batch_fill(&game->batch, game->world);
        for (size_t i = 0; i < game->batch.count; i++)
            game->batch.requests[i].cost = 0;
        host_session_deliver_samples(game->session, &game->batch, game->now, stopped_clock);
    }
    if (host_session_claim_copy(game->session))
        host_session_deliver_copy(game->session, (CopyHeader){.size = COPY_BYTES},
                                  memory_zeroed(COPY_BYTES, 1));
    for (GuestEdit edit; host_session_take_edits(game->session, &edit, 1);)
        make_edit(game->world, &edit);
}

static void check_output_to_fuzzed(Game *game)
{
    Buffer *output = host_session_output(game->session, game->fuzzed, game->now);
    const char *at = buffer_text(output), *end = at + output->length;
    for (Packet packet; at < end;) {
        REQUIRE(packet_read(&game->fuzzed_reader, &at, end, &packet) == READ_PACKET);
        const bool is_notice = packet.type == PACKET_LINE && packet.line.speaker == SPEAKER_GAME;
        REQUIRE(!game->is_waiting || is_notice || packet.type == PACKET_WELCOME ||
                packet.type == PACKET_STATUS || packet.type == PACKET_BYE);
    }
    buffer_clear(output);
}

static void talk_to_bystander(Game *game)
{
    Buffer *to_host = guest_session_output(game->guest_session);
    if (to_host->length)
        host_session_feed(game->session, game->bystander, to_host->bytes, to_host->length,
                          game->now);
    buffer_clear(to_host);
    Buffer *to_guest = host_session_output(game->session, game->bystander, game->now);
    guest_session_feed(game->guest_session, buffer_text(to_guest), to_guest->length);
    buffer_clear(to_guest);
    REQUIRE(!guest_session_state(game->guest_session)->has_ended);
}

bool fuzz_host(const char *name, const char *bytes, size_t length)
{
    Error error;
    Game game = {small_world(length),
                 host_session_create(name, &error),
                 .now = 1000 * SECOND,
                 .fuzzed = client_create(""),
                 .bystander = client_create(""),
                 .fuzzed_reader.from_host = true,
                 .guest_session = guest_session_create("bystander", &error)};
    REQUIRE(game.session && game.fuzzed && game.bystander && game.guest_session);
    talk_to_bystander(&game);
    host_session_set_allows_new(game.session, true);
    if (length % 8 == 0)
        host_session_set_tour(game.session, &(HostTour){true, "A caption."});
    game.is_waiting = length % 2;
    if (game.is_waiting)
        host_session_ask_before_admitting(game.session);
    for (size_t at = 0; at < length && !client_is_disconnected(game.fuzzed); at += BYTES_PER_FEED) {
        game.now += 20 * MILLISECOND;
        if (game.is_waiting && at >= BYTES_WHILE_WAITING)
            game.is_waiting =
                !host_session_moderate(game.session, MODERATION_ADMIT, EVERYONE, &error);
        host_session_feed(game.session, game.fuzzed, bytes + at, MIN(length - at, BYTES_PER_FEED),
                          game.now);
        serve(&game);
        check_output_to_fuzzed(&game);
        talk_to_bystander(&game);
    }
    const bool is_still_guest = client_is_guest(game.fuzzed);
    require_valid_chat_room(host_session_chat_room(game.session));
    host_session_remove_client(game.session, game.fuzzed);
    host_session_remove_client(game.session, game.bystander);
    host_session_destroy(game.session);
    guest_session_destroy(game.guest_session);
    sample_batch_free(&game.batch);
    world_destroy(game.world);
    return is_still_guest;
}

/* Draws what the guest has received, because the editor draws any frame that is accepted. */
static void draw(const GuestState *guest_state)
{
    const Snapshot *snapshot = &guest_state->snapshot;
    const Rule *rule = snapshot_next_rule(snapshot);
    Canvas canvas = {0};
    REQUIRE(canvas_resize(&canvas, 20, 8));
    Viewport viewport = {{0, 0, canvas.width, canvas.height},
                         snapshot->boundary,
                         guest_state->view.scale,
                         .centre = guest_state->view.centre};
    viewport_set_rule(&viewport, rule);
    viewport_clamp(&viewport);
    scene_draw(&canvas, &(Scene){&viewport, &snapshot->cells, rule, theme_at(0), &(Colouring){0},
                                 .sharp = guest_state->view.colouring % 2,
                                 .neighbours = guest_state->tour.shows_neighbours,
                                 .has_second_cursor = guest_state->pointer.has_cursor,
                                 .second_cursor = guest_state->pointer.cursor,
                                 .second_selection = guest_state->pointer.selection});
    viewport_fit(&viewport, snapshot->box, SCALE_DEFAULT);
    canvas_free(&canvas);
}

bool fuzz_guest(const char *name, const char *bytes, size_t length)
{
    Error error;
    GuestSession *guest_session = guest_session_create(name, &error);
    REQUIRE(guest_session && guest_session_request_download(guest_session, &error));
    const GuestState *guest_state = guest_session_state(guest_session);
    for (size_t at = 0; at < length && !guest_state->has_ended; at += BYTES_PER_FEED) {
        const uint64_t frames = guest_state->frame_count;
        const HostPointer pointer = guest_state->pointer;
        guest_session_feed(guest_session, bytes + at, MIN(length - at, BYTES_PER_FEED));
        guest_session_tick(guest_session, (Nanoseconds)at * SECOND);
        buffer_clear(guest_session_output(guest_session));
        if (guest_state->frame_count > frames ||
            (frames && !host_pointer_equal(&pointer, &guest_state->pointer)))
            draw(guest_state);
    }
    require_valid_chat_room(&guest_state->chat_room);
    require_printable(guest_state->snapshot.name, "");
    require_printable(guest_state->tour.caption, "");
    if (guest_state->snapshot.rule)
        require_printable(rule_display_text(guest_state->snapshot.rule), "");
    REQUIRE(guest_session_download(guest_session)->text.length <=
            guest_session_download(guest_session)->size);
    const bool is_still_guest =
        guest_state->has_ended ? refused(&guest_state->end_reason) : guest_state->name.text[0];
    guest_session_destroy(guest_session);
    return is_still_guest;
}
