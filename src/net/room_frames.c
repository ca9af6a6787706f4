/* Which guests get a frame, and when. One who is not ready simply misses it. */
#include "room_state.h"

#include "frame.h"

#include <string.h>

#define ROUND_INTERVAL (40 * MILLISECOND)
/* About what a frame costs in TLS and the kernel, which is not measured. */
#define SENDING_COST (MILLISECOND / 20)
#define LONGEST_WAIT (3 * SECOND)

enum {
    /* All the guests together get one part in this of a core, while the world runs and not. */
    SHARE_RUNNING = 30,
    SHARE_STILL = 2,
    MOST_DOTS_IN_ROUND = 1 << 21,
    /* Exact densities that take more than this are preceded by rounded ones. */
    LARGE_FRAME = 2 * PIECE_SIZE
};

static bool is_current(const Picture *picture, uint64_t version, SampleWindow window)
{
    return picture->version == version && window_equal(picture->served, window);
}

static bool wants_frame(Seat *seat, uint64_t version)
{
    Picture *picture = &seat->picture;
    const bool is_stale = !is_current(picture, version, picture->wanted);
    if (is_stale && picture->is_refinement) {
        buffer_clear(&picture->frame);
        picture->version = 0;
    }
    return (is_stale || (picture->is_coarse && !picture->known.playing)) &&
           picture->frame.length == 0 && seat->flow.frames_ahead < MOST_FRAMES_AHEAD;
}

Nanoseconds room_plan(Room *room, SampleBatch *batch, uint64_t version, Nanoseconds now)
{
    Nanoseconds soonest = NEVER;
    int64_t dots = 0;
    batch->count = 0;
    room->first_in_round++;
    for (size_t i = 0; i < MAX_GUESTS && dots < MOST_DOTS_IN_ROUND; i++) {
        Seat *seat = room->guests[(room->first_in_round + i) % MAX_GUESTS];
        if (!seat || !wants_frame(seat, version))
            continue;
        Picture *picture = &seat->picture;
        const Nanoseconds due = MAX(picture->due, room->next_round);
        soonest = MIN(soonest, due);
        picture->is_in_round = due <= now;
        if (picture->is_in_round) {
            picture->sight = sample_batch_add(batch, picture->wanted);
            dots += (int64_t)picture->wanted.width * picture->wanted.height;
        }
    }
    if (batch->count > 0)
        room->next_round = now + ROUND_INTERVAL;
    return soonest;
}

static void encode(Picture *picture, bool is_coarse)
{
    picture->is_coarse = is_coarse;
    if (is_coarse)
        frame_coarsen(&picture->next.cells);
    buffer_clear(&picture->frame);
    picture->frame_sent = 0;
    if (frame_is_news(&picture->known, &picture->next))
        frame_write(&picture->frame, &picture->known, &picture->next);
}

static bool make_frame(Picture *picture, const SampleBatch *batch, const Sample *sample)
{
    snapshot_copy_stats(&picture->next, &batch->about);
    if (!sample_copy(&picture->next.cells, sample))
        return false;
    const bool has_densities = sample->window.shift > 0;
    picture->is_refinement = is_current(picture, batch->version, sample->window);
    encode(picture, has_densities && batch->about.playing);
    if (has_densities && !picture->is_coarse && !picture->is_refinement &&
        picture->frame.length > LARGE_FRAME)
        encode(picture, true);
    return !picture->frame.failed;
}

static void deliver(const Room *room, Picture *picture, const SampleBatch *batch, int sharers,
                    Nanoseconds now)
{
    const SampleRequest *sight = &batch->requests[picture->sight];
    const bool is_running = batch->about.generation != picture->known.generation;
    const Nanoseconds began = clock_thread_cpu_time();
    if (!make_frame(picture, batch, &sight->sample)) {
        buffer_clear(&picture->frame);
        picture->version = 0;
        return;
    }
    picture->version = batch->version;
    picture->served = sight->window;

    const Nanoseconds cost = clock_thread_cpu_time() - began + sight->cost / sharers + SENDING_COST;
    const int64_t guests = (int64_t)room->chat_room.roster.count - 1;
    picture->due =
        now + MIN(cost * guests * (is_running ? SHARE_RUNNING : SHARE_STILL), LONGEST_WAIT);
}

void room_deliver(Room *room, const SampleBatch *batch, Nanoseconds now)
{
    int sharers[SAMPLE_BATCH_SIZE] = {0};
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (room->guests[i] && room->guests[i]->picture.is_in_round)
            sharers[room->guests[i]->picture.sight]++;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        if (!room->guests[i])
            continue;
        Picture *picture = &room->guests[i]->picture;
        if (picture->is_in_round && batch->requests[picture->sight].is_taken)
            deliver(room, picture, batch, sharers[picture->sight], now);
        picture->is_in_round = false;
    }
}

bool picture_send_piece(Seat *seat, Nanoseconds now)
{
    Picture *picture = &seat->picture;
    if (picture->frame.length == 0)
        return false;
    const size_t left = picture->frame.length - picture->frame_sent;
    Piece piece = {picture->frame_sent == 0, left <= PIECE_SIZE, .length = MIN(left, PIECE_SIZE)};
    memcpy(piece.bytes, picture->frame.bytes + picture->frame_sent, piece.length);
    packet_write(&seat->output, (Packet){PACKET_FRAME_PIECE, .piece = piece});
    flow_note_sent(&seat->flow, piece.is_last, now);
    picture->frame_sent += piece.length;
    if (piece.is_last) {
        const Snapshot older = picture->known;
        picture->known = picture->next;
        picture->next = older;
        buffer_clear(&picture->frame);
    }
    return true;
}

void picture_free(Picture *picture)
{
    snapshot_free(&picture->known);
    snapshot_free(&picture->next);
    buffer_free(&picture->frame);
}
