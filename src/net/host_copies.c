/* Sends copies of the whole universe to guests. Guests who ask at the same time share one copy. */
#include "host_session_private.h"

#include <stdlib.h>
#include <string.h>

void download_restart(HostSession *session, Client *client, uint64_t serial)
{
    SharedCopy *copy = client->download.copy;
    client->download = (CopyTransfer){.serial = serial};
    if (!copy)
        return;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i] && session->guests[i]->download.copy == copy)
            return;
    free(copy->bytes);
    *copy = (SharedCopy){0};
}

bool download_send_piece(HostSession *session, Client *client, Nanoseconds now)
{
    CopyTransfer *download = &client->download;
    if (!download->copy)
        return false;
    Piece piece = {.length = MIN(download->copy->size - download->sent, PIECE_SIZE)};
    memcpy(piece.bytes, download->copy->bytes + download->sent, piece.length);
    packet_write(&client->output, (Packet){PACKET_COPY_PIECE, .piece = piece});
    flow_note_sent(&client->flow, false, now);
    download->sent += piece.length;
    if (download->sent == download->copy->size)
        download_restart(session, client, 0);
    return true;
}

bool host_session_claim_copy(HostSession *session)
{
    bool any = false;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = admitted_guest(session, i);
        if (client && client->download.serial && !client->download.copy)
            any = client->download.is_claimed = true;
    }
    return any;
}

static void send_copy_header(HostSession *session, Client *client, CopyHeader header)
{
    header.serial = client->download.serial;
    packet_write(&client->output, (Packet){PACKET_COPY, .copy = header});
    if (header.outcome != COPY_FOLLOWS)
        download_restart(session, client, 0);
}

/*
 * Returns a free slot for a copy. If there is none, it fails the downloads of the oldest copy, so
 * that stalled guests cannot keep the others waiting.
 */
static SharedCopy *free_copy_slot(HostSession *session)
{
    SharedCopy *oldest = session->copies;
    for (SharedCopy *copy = session->copies; copy < session->copies + MAX_COPIES_HELD; copy++)
        oldest = copy->number < oldest->number ? copy : oldest;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i] && session->guests[i]->download.copy == oldest)
            send_copy_header(session, session->guests[i], (CopyHeader){.outcome = COPY_FAILED});
    return oldest;
}

void host_session_deliver_copy(HostSession *session, CopyHeader header, char *bytes)
{
    SharedCopy *copy = NULL;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (!client || !client->download.is_claimed)
            continue;
        if (bytes && !copy) {
            copy = free_copy_slot(session);
            *copy = (SharedCopy){bytes, (size_t)header.size, ++session->copies_made};
        }
        client->download.is_claimed = false;
        client->download.copy = copy;
        send_copy_header(session, client, header);
    }
    if (!copy)
        free(bytes);
}
