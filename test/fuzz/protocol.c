/* Fuzzes both ends of the wire protocol, in memory: there are no sockets here. */
#include "target.h"

#include "net/room.h"
#include "tlife/base/memory.h"
#include "tlife/net/guest_session.h"
#include "tlife/view/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* What arrives between one turn of the other end and the next. */
    BYTES_PER_TURN = 32,
    COPY_BYTES = 3 * PIECE_SIZE
};

/* A host, the guest whose bytes are fuzzed, and an honest one who must not suffer for them. */
typedef struct {
    World *world;
    Room *room;
    SampleBatch batch;
    Nanoseconds now;
    Seat *stranger, *bystander;
    Inbox strangers_inbox;
    GuestSession *visit;
} Game;

static void require_sound_company(const ChatRoom *chat_room)
{
    Error error;
    for (size_t i = 0; i < chat_room->roster.count; i++)
        REQUIRE(nickname_check(chat_room->roster.members[i].name.text, &error));
    for (uint64_t age = 0; chat_room_line(chat_room, age); age++)
        require_printable(chat_room_line(chat_room, age)->text, "");
}

static World *small_world(size_t choice)
{
    static const char *const rules[] = {"23/3", "23/3:T9,7", "/2/3:K9*,8", "B03/S23:T0,8"};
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

static void serve(Game *game)
{
    const uint64_t version = game->batch.version + 1;
    room_plan(game->room, &game->batch, version, game->now);
    if (game->batch.count > 0) {
        game->batch.version = version;
        sample_batch_fill(&game->batch, game->world);
        room_deliver(game->room, &game->batch, game->now);
    }
    if (room_claim_copy(game->room))
        room_deliver_copy(game->room, (CopyHead){.size = COPY_BYTES}, memory_zeroed(COPY_BYTES, 1));
    for (Stroke stroke; room_take_strokes(game->room, &stroke, 1);)
        REQUIRE(stroke_is_valid(&stroke) && stroke.author < MAX_GUESTS);
}

static void answer_stranger(Game *game)
{
    Buffer *output = room_output(game->room, game->stranger, game->now);
    const char *at = buffer_text(output), *end = at + output->length;
    for (Packet packet; at < end;)
        REQUIRE(inbox_take(&game->strangers_inbox, &at, end, &packet) == INBOX_PACKET);
    buffer_clear(output);
}

static void talk_to_bystander(Game *game)
{
    Buffer *up = guest_session_output(game->visit);
    if (up->length)
        room_feed(game->room, game->bystander, up->bytes, up->length, game->now);
    buffer_clear(up);
    Buffer *down = room_output(game->room, game->bystander, game->now);
    guest_session_feed(game->visit, buffer_text(down), down->length);
    buffer_clear(down);
    REQUIRE(!guest_session_state(game->visit)->has_ended);
}

bool fuzz_host(const char *name, const char *bytes, size_t length)
{
    Error error;
    Game game = {small_world(length),
                 room_create(name, &error),
                 .now = 1000 * SECOND,
                 .stranger = seat_create(""),
                 .bystander = seat_create(""),
                 .strangers_inbox.from_host = true,
                 .visit = guest_session_create("bystander", &error)};
    REQUIRE(game.room && game.stranger && game.bystander && game.visit);
    talk_to_bystander(&game);
    for (size_t at = 0; at < length && !seat_is_dismissed(game.stranger); at += BYTES_PER_TURN) {
        const bool was_guest = seat_is_guest(game.stranger);
        game.now += 20 * MILLISECOND;
        room_feed(game.room, game.stranger, bytes + at, MIN(length - at, BYTES_PER_TURN), game.now);
        if (!was_guest && seat_is_guest(game.stranger))
            REQUIRE(room_judge(game.room, MODERATION_ALLOW, EVERYONE, &error));
        serve(&game);
        answer_stranger(&game);
        talk_to_bystander(&game);
    }
    const bool is_still_guest = seat_is_guest(game.stranger);
    require_sound_company(room_company(game.room));
    room_leave(game.room, game.stranger);
    room_leave(game.room, game.bystander);
    room_destroy(game.room);
    guest_session_destroy(game.visit);
    sample_batch_free(&game.batch);
    world_destroy(game.world);
    return is_still_guest;
}

/* Whatever a guest believes, it goes on to draw. */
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
                                 .sharp = guest_state->view.colouring % 2});
    viewport_fit(&viewport, snapshot->box, SCALE_DEFAULT);
    canvas_free(&canvas);
}

bool fuzz_guest(const char *name, const char *bytes, size_t length)
{
    Error error;
    GuestSession *visit = guest_session_create(name, &error);
    REQUIRE(visit && guest_session_request_download(visit, &error));
    const GuestState *guest_state = guest_session_state(visit);
    for (size_t at = 0; at < length && !guest_state->has_ended; at += BYTES_PER_TURN) {
        const uint64_t frames = guest_state->frame_count;
        guest_session_feed(visit, bytes + at, MIN(length - at, BYTES_PER_TURN));
        buffer_clear(guest_session_output(visit));
        if (guest_state->frame_count > frames)
            draw(guest_state);
    }
    require_sound_company(&guest_state->chat_room);
    require_printable(guest_state->snapshot.name, "");
    REQUIRE(guest_session_download(visit)->text.length <= guest_session_download(visit)->size);
    const bool is_still_guest =
        guest_state->has_ended ? refused(&guest_state->end_reason) : guest_state->name.text[0];
    guest_session_destroy(visit);
    return is_still_guest;
}
