/* Copies of the whole universe on their way to guests. Those who asked together share one. */
#include "room_state.h"

#include <stdlib.h>
#include <string.h>

void download_restart(Room *room, Seat *seat, uint64_t serial)
{
    Copy *copy = seat->download.copy;
    seat->download = (Download){.serial = serial};
    if (!copy)
        return;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (room->guests[i] && room->guests[i]->download.copy == copy)
            return;
    free(copy->bytes);
    *copy = (Copy){0};
}

bool download_send_piece(Room *room, Seat *seat, Nanoseconds now)
{
    Download *download = &seat->download;
    if (!download->copy)
        return false;
    Piece piece = {.length = MIN(download->copy->size - download->sent, PIECE_SIZE)};
    memcpy(piece.bytes, download->copy->bytes + download->sent, piece.length);
    packet_write(&seat->output, (Packet){PACKET_COPY_PIECE, .piece = piece});
    flow_note_sent(&seat->flow, false, now);
    download->sent += piece.length;
    if (download->sent == download->copy->size)
        download_restart(room, seat, 0);
    return true;
}

bool room_claim_copy(Room *room)
{
    bool any = false;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Seat *seat = room->guests[i];
        if (seat && seat->download.serial && !seat->download.copy)
            any = seat->download.is_claimed = true;
    }
    return any;
}

static void answer(Room *room, Seat *seat, CopyHead head)
{
    head.serial = seat->download.serial;
    packet_write(&seat->output, (Packet){PACKET_COPY, .copy = head});
    if (head.outcome != COPY_FOLLOWS)
        download_restart(room, seat, 0);
}

/* With none free the oldest gives way, so that stalled guests cannot keep the others waiting. */
static Copy *make_room(Room *room)
{
    Copy *oldest = room->copies;
    for (Copy *copy = room->copies; copy < room->copies + MOST_COPIES_HELD; copy++)
        oldest = copy->number < oldest->number ? copy : oldest;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (room->guests[i] && room->guests[i]->download.copy == oldest)
            answer(room, room->guests[i], (CopyHead){.outcome = COPY_FAILED});
    return oldest;
}

void room_deliver_copy(Room *room, CopyHead head, char *bytes)
{
    Copy *copy = NULL;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Seat *seat = room->guests[i];
        if (!seat || !seat->download.is_claimed)
            continue;
        if (bytes && !copy) {
            copy = make_room(room);
            *copy = (Copy){bytes, (size_t)head.size, ++room->copies_made};
        }
        seat->download.is_claimed = false;
        seat->download.copy = copy;
        answer(room, seat, head);
    }
    if (!copy)
        free(bytes);
}
