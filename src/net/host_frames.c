/*
 * Decides which guests get a frame and when, encodes the frames, and sends them in pieces. A guest
 * who is still receiving earlier frames skips the generations in between.
 */
#include "host_session_private.h"

#include "frame.h"
#include "stand_in.h"

#include "tlife/life/rule3x3.h"

#include <string.h>

#define BATCH_INTERVAL (40 * MILLISECOND)
/* An estimate of the time that a frame takes in TLS and the kernel, which is not measured. */
#define SENDING_COST (MILLISECOND / 20)
#define MAX_FRAME_DELAY (3 * SECOND)

enum {
    /*
     * Frames for all the guests together may use 1/30 of a core while the world is running, and 1/2
     * while it is not.
     */
    CPU_DIVISOR_RUNNING = 30,
    CPU_DIVISOR_PAUSED = 2,
    MAX_DOTS_IN_BATCH = 1 << 21,
    /* If exact densities take more bytes than this, a frame of rounded ones is sent first. */
    LARGE_FRAME = 2 * PIECE_SIZE
};

static bool is_current(const FrameStream *stream, uint64_t version, SampleWindow window)
{
    return stream->version == version && window_equal(stream->served, window);
}

static bool wants_frame(Client *client, uint64_t version)
{
    FrameStream *stream = &client->stream;
    const bool is_stale = !is_current(stream, version, stream->wanted);
    /* A frame that only refines an out-of-date picture is abandoned. */
    if (is_stale && stream->is_refinement) {
        buffer_clear(&stream->frame);
        stream->version = 0;
    }
    return (is_stale || (stream->is_coarse && !stream->known.playing)) &&
           stream->frame.length == 0 && client->flow.frames_ahead < MAX_FRAMES_AHEAD;
}

Nanoseconds host_session_plan_frames(HostSession *session, SampleBatch *batch, uint64_t version,
                                     Nanoseconds now)
{
    Nanoseconds soonest = NEVER;
    int64_t dots = 0;
    batch->count = 0;
    session->first_in_batch++;
    for (size_t i = 0; i < MAX_GUESTS && dots < MAX_DOTS_IN_BATCH; i++) {
        Client *client = admitted_guest(session, (session->first_in_batch + i) % MAX_GUESTS);
        if (!client || !wants_frame(client, version))
            continue;
        FrameStream *stream = &client->stream;
        const Nanoseconds due = MAX(stream->due, session->next_batch);
        soonest = MIN(soonest, due);
        stream->is_in_batch = due <= now;
        if (stream->is_in_batch) {
            stream->request = sample_batch_add(batch, stream->wanted);
            dots += (int64_t)stream->wanted.width * stream->wanted.height;
        }
    }
    if (batch->count > 0)
        session->next_batch = now + BATCH_INTERVAL;
    return soonest;
}

static void encode(FrameStream *stream, bool is_coarse)
{
    stream->is_coarse = is_coarse;
    if (is_coarse)
        frame_coarsen(&stream->next.cells);
    buffer_clear(&stream->frame);
    stream->frame_sent = 0;
    if (frame_has_changes(&stream->known, &stream->next))
        frame_write(&stream->frame, &stream->known, &stream->next);
}

/* Sets `sent_rule`, and tells the guest if it is not the real rule. */
static bool choose_rule(Client *client, const Rule *rule)
{
    FrameStream *stream = &client->stream;
    if (stream->world_rule == rule)
        return true;
    const bool is_new = !stream->world_rule || !rule_equal(stream->world_rule, rule);
    const bool knows_all_rules = client->revision >= REVISION_ALL_RULES;
    Rule *sent = rule_for_guest(rule, knows_all_rules);
    if (!sent)
        return false;
    rule_replace(&stream->sent_rule, sent);
    rule_replace(&stream->world_rule, rule_retain(rule));
    if (is_new && sent != rule && !rule_as_3x3(rule))
        client_notify(client, "The rule is %.60s, which %s. You see the right cells.",
                      rule_display_text(rule),
                      knows_all_rules ? "is too large to send" : "needs a newer tlife");
    return true;
}

void frame_stream_forget_rule(FrameStream *stream)
{
    rule_replace(&stream->world_rule, NULL);
    stream->version = 0;
}

static bool make_frame(Client *client, const SampleBatch *batch, const Sample *sample)
{
    FrameStream *stream = &client->stream;
    if (!choose_rule(client, batch->stats.rule))
        return false;
    snapshot_copy_stats(&stream->next, &batch->stats);
    rule_replace(&stream->next.rule, rule_retain(stream->sent_rule));
    if (!sample_copy(&stream->next.cells, sample))
        return false;
    const bool has_densities = sample->window.shift > 0;
    stream->is_refinement = is_current(stream, batch->version, sample->window);
    encode(stream, has_densities && batch->stats.playing);
    if (has_densities && !stream->is_coarse && !stream->is_refinement &&
        stream->frame.length > LARGE_FRAME)
        encode(stream, true);
    return !stream->frame.failed;
}

/* Encodes a guest's frame, and sets when the next is due. `sharers` guests share its sample. */
static void deliver(const HostSession *session, Client *client, const SampleBatch *batch,
                    int sharers, Nanoseconds now, Nanoseconds (*cpu_clock)(void))
{
    FrameStream *stream = &client->stream;
    const SampleRequest *request = &batch->requests[stream->request];
    const bool is_running = batch->stats.generation != stream->known.generation;
    const Nanoseconds began = cpu_clock();
    if (!make_frame(client, batch, &request->sample)) {
        buffer_clear(&stream->frame);
        stream->version = 0;
        return;
    }
    stream->version = batch->version;
    stream->served = request->window;

    const Nanoseconds cost = cpu_clock() - began + request->cost / sharers + SENDING_COST;
    const int64_t guests = (int64_t)session->chat_room.roster.count - 1;
    stream->due = now + MIN(cost * guests * (is_running ? CPU_DIVISOR_RUNNING : CPU_DIVISOR_PAUSED),
                            MAX_FRAME_DELAY);
}

void host_session_deliver_samples(HostSession *session, const SampleBatch *batch, Nanoseconds now,
                                  Nanoseconds (*cpu_clock)(void))
{
    int sharers[SAMPLE_BATCH_SIZE] = {0};
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i] && session->guests[i]->stream.is_in_batch)
            sharers[session->guests[i]->stream.request]++;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        if (!session->guests[i])
            continue;
        FrameStream *stream = &session->guests[i]->stream;
        if (stream->is_in_batch && batch->requests[stream->request].is_filled)
            deliver(session, session->guests[i], batch, sharers[stream->request], now, cpu_clock);
        stream->is_in_batch = false;
    }
}

bool frame_stream_send_piece(Client *client, Nanoseconds now)
{
    FrameStream *stream = &client->stream;
    if (stream->frame.length == 0)
        return false;
    const size_t left = stream->frame.length - stream->frame_sent;
    Piece piece = {stream->frame_sent == 0, left <= PIECE_SIZE, .length = MIN(left, PIECE_SIZE)};
    memcpy(piece.bytes, stream->frame.bytes + stream->frame_sent, piece.length);
    packet_write(&client->output, (Packet){PACKET_FRAME_PIECE, .piece = piece});
    flow_note_sent(&client->flow, piece.is_last, now);
    stream->frame_sent += piece.length;
    if (piece.is_last) {
        const Snapshot older = stream->known;
        stream->known = stream->next;
        stream->next = older;
        buffer_clear(&stream->frame);
    }
    return true;
}

void frame_stream_free(FrameStream *stream)
{
    rule_release(stream->world_rule);
    rule_release(stream->sent_rule);
    snapshot_free(&stream->known);
    snapshot_free(&stream->next);
    buffer_free(&stream->frame);
}
