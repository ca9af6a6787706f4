/* Fuzzes both ends of the wire protocol, in memory: there are no sockets here. */
#include "target.h"

#include "net/room.h"
#include "tlife/base/memory.h"
#include "tlife/net/visit.h"
#include "tlife/view/board.h"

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
    Visit *visit;
} Game;

static void require_sound_company(const Company *company)
{
    Error error;
    for (size_t i = 0; i < company->roster.count; i++)
        REQUIRE(name_check(company->roster.members[i].name.text, &error));
    for (uint64_t age = 0; company_line(company, age); age++)
        require_printable(company_line(company, age)->text, "");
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
    for (GuestStroke stroke; room_take_strokes(game->room, &stroke, 1);)
        REQUIRE(stroke_is_sound(&stroke) && stroke.author < MAX_GUESTS);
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
    Buffer *up = visit_output(game->visit);
    if (up->length)
        room_feed(game->room, game->bystander, up->bytes, up->length, game->now);
    buffer_clear(up);
    Buffer *down = room_output(game->room, game->bystander, game->now);
    visit_feed(game->visit, buffer_text(down), down->length);
    buffer_clear(down);
    REQUIRE(!visit_outlook(game->visit)->has_ended);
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
                 .visit = visit_create("bystander", &error)};
    REQUIRE(game.room && game.stranger && game.bystander && game.visit);
    talk_to_bystander(&game);
    for (size_t at = 0; at < length && !seat_is_dismissed(game.stranger); at += BYTES_PER_TURN) {
        const bool was_guest = seat_is_guest(game.stranger);
        game.now += 20 * MILLISECOND;
        room_feed(game.room, game.stranger, bytes + at, MIN(length - at, BYTES_PER_TURN), game.now);
        if (!was_guest && seat_is_guest(game.stranger))
            REQUIRE(room_judge(game.room, VERDICT_ALLOW, EVERYONE, &error));
        serve(&game);
        answer_stranger(&game);
        talk_to_bystander(&game);
    }
    const bool is_still_guest = seat_is_guest(game.stranger);
    require_sound_company(room_company(game.room));
    room_leave(game.room, game.stranger);
    room_leave(game.room, game.bystander);
    room_destroy(game.room);
    visit_destroy(game.visit);
    sample_batch_free(&game.batch);
    world_destroy(game.world);
    return is_still_guest;
}

/* Whatever a guest believes, it goes on to draw. */
static void draw(const Outlook *outlook)
{
    const Snapshot *snapshot = &outlook->snapshot;
    const Rule *rule = snapshot_next_rule(snapshot);
    Canvas canvas = {0};
    REQUIRE(canvas_resize(&canvas, 20, 8));
    Viewport viewport = {{0, 0, canvas.width, canvas.height},
                         snapshot->boundary,
                         outlook->view.scale,
                         .centre = outlook->view.centre};
    viewport_set_rule(&viewport, rule);
    viewport_settle(&viewport);
    board_draw(&canvas, &(Scene){&viewport, &snapshot->cells, rule, theme_at(0), &(Colouring){0},
                                 .sharp = outlook->view.colouring % 2});
    viewport_fit(&viewport, snapshot->box, SCALE_DEFAULT);
    canvas_free(&canvas);
}

bool fuzz_guest(const char *name, const char *bytes, size_t length)
{
    Error error;
    Visit *visit = visit_create(name, &error);
    REQUIRE(visit && visit_ask_copy(visit, &error));
    const Outlook *outlook = visit_outlook(visit);
    for (size_t at = 0; at < length && !outlook->has_ended; at += BYTES_PER_TURN) {
        const uint64_t frames = outlook->frame_count;
        visit_feed(visit, bytes + at, MIN(length - at, BYTES_PER_TURN));
        buffer_clear(visit_output(visit));
        if (outlook->frame_count > frames)
            draw(outlook);
    }
    require_sound_company(&outlook->company);
    require_printable(outlook->snapshot.name, "");
    REQUIRE(visit_copy(visit)->text.length <= visit_copy(visit)->size);
    const bool is_still_guest =
        outlook->has_ended ? refused(&outlook->ending) : outlook->name.text[0];
    visit_destroy(visit);
    return is_still_guest;
}
