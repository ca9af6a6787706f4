/* Queues the strokes, stamps and undos of guests, in the order of arrival and within limits. */
#include "host_session_private.h"

#include "stamp.h"

#include <string.h>

static const RateLimit stroke_rate = {500, 5 * MILLISECOND};
/* This is looser than a guest's own limit, since stamps may bunch up on the way. */
static const RateLimit stamp_rate = {20, 200 * MILLISECOND};

/* A drawing would make the tour's captions untrue. */
static bool may_edit(const HostSession *session, const Client *client)
{
    return client->flags & MEMBER_MAY_DRAW && !tour_is_running(&session->tour);
}

static void add_edit(HostSession *session, const Client *client, GuestEdit edit)
{
    edit.author = client->author;
    session->edits[session->edit_count++] = edit;
    session->change_count++;
}

static bool has_room_for_stamp(const HostSession *session)
{
    size_t stamps = 0;
    for (size_t i = 0; i < session->edit_count; i++)
        stamps += session->edits[i].kind == GUEST_EDIT_STAMP;
    return stamps < MAX_STAMPS_WAITING && session->edit_count < MAX_EDITS_WAITING;
}

/* A stamp that is over a limit is not even decoded. Returns false if it is invalid. */
static bool add_stamp(HostSession *session, Client *client)
{
    GuestEdit edit = {.kind = GUEST_EDIT_STAMP};
    if (has_room_for_stamp(session) &&
        rate_allows(stamp_rate, &client->stamp_busy_until, session->now) &&
        !stamp_read(&client->stamp, &edit.stamp))
        return false;
    if (edit.stamp.clip.cells)
        add_edit(session, client, edit);
    else
        client_notify(client, "The host was too busy to place your stamp.");
    return true;
}

static bool handle_stamp_piece(HostSession *session, Client *client, const Piece *piece)
{
    buffer_add(&client->stamp, piece->bytes, piece->length);
    if (client->stamp.failed || client->stamp.length > STAMP_MAX_BYTES)
        return false;
    if (!piece->is_last)
        return true;
    const bool is_valid = !may_edit(session, client) || add_stamp(session, client);
    buffer_free(&client->stamp);
    return is_valid;
}

/*
 * An edit from a guest who may not draw is ignored. It is not a protocol error, because it may have
 * been sent before the right was withdrawn.
 */
bool host_session_handle_edit(HostSession *session, Client *client, const Packet *packet)
{
    if (packet->type != PACKET_STROKE && client->revision < REVISION_POINTER_AND_STAMPS)
        return false;
    if (packet->type == PACKET_STAMP_PIECE)
        return handle_stamp_piece(session, client, &packet->piece);
    /* An outdated guest does not know that there is a tour. */
    if (client->flags & MEMBER_IS_OUTDATED && tour_is_running(&session->tour) &&
        packet->type == PACKET_STROKE && packet->stroke.kind == STROKE_TOGGLE)
        client_notify(client, "Nobody can draw during the tour.");
    if (may_edit(session, client) && session->edit_count < MAX_EDITS_WAITING &&
        rate_allows(stroke_rate, &client->stroke_busy_until, session->now))
        add_edit(session, client,
                 packet->type == PACKET_UNDO
                     ? (GuestEdit){.kind = GUEST_EDIT_UNDO}
                     : (GuestEdit){GUEST_EDIT_STROKE, .stroke = packet->stroke});
    return true;
}

void host_session_drop_edits(HostSession *session, const Client *client)
{
    size_t kept = 0;
    for (GuestEdit *edit = session->edits; edit < session->edits + session->edit_count; edit++) {
        if (client && edit->author.serial != client->author.serial)
            session->edits[kept++] = *edit;
        else
            clip_free(&edit->stamp.clip);
    }
    session->edit_count = kept;
}

size_t host_session_take_edits(HostSession *session, GuestEdit *edits, size_t limit)
{
    const size_t count = MIN(session->edit_count, limit);
    memcpy(edits, session->edits, count * sizeof *edits);
    session->edit_count -= count;
    memmove(session->edits, session->edits + count, session->edit_count * sizeof *edits);
    return count;
}
