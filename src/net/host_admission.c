/* Refuses or names new guests, and lets them in, at once or when the host says so. */
#include "host_session_private.h"

#include "tlife/base/memory.h"

#include <stdio.h>
#include <strings.h>

/* Shared by all games, since a board remembers authors from one game to the next. */
static atomic_uint_fast64_t last_author_serial;

static bool is_name_taken(const HostSession *session, const char *name)
{
    static const char *const reserved[] = {"host", "tlife", "notice", "server", "system"};
    const Roster *roster = &session->chat_room.roster;
    bool taken =
        nickname_resembles(name, roster->members[0].name.text) || !strcasecmp(name, EVERYONE);
    for (size_t i = 0; i < LENGTH(reserved); i++)
        taken |= nickname_resembles(name, reserved[i]);
    for (size_t i = 1; i < roster_length(roster); i++)
        taken |= strcasecmp(name, roster->members[i].name.text) == 0;
    return taken;
}

static Nickname unique_name(const HostSession *session, Nickname wanted)
{
    Nickname name = wanted;
    for (uint8_t number = 2; is_name_taken(session, name.text); number++)
        snprintf(name.text, sizeof name.text, "%.13s%d", wanted.text, number);
    return name;
}

const FormerGuest *former_guest_at(const HostSession *session, uint64_t age)
{
    if (age >= MIN(session->former_guest_count, FORMER_GUESTS_KEPT))
        return NULL;
    return &session->former_guests[(session->former_guest_count - 1 - age) % FORMER_GUESTS_KEPT];
}

/* Gives a returning guest their old chat rate limit, so that rejoining does not reset it. */
static void resume_chat_rate(const HostSession *session, Client *client)
{
    const FormerGuest *former;
    for (uint64_t age = 0; (former = former_guest_at(session, age)); age++)
        if (guest_id_matches(&former->id, &client->id))
            client->chat_busy_until = MAX(client->chat_busy_until, former->chat_busy_until);
}

void host_session_admit(HostSession *session, Client *client)
{
    client->flags &= ~(unsigned)MEMBER_IS_WAITING;
    if (session->allows_new && !guest_ids_contain(&session->denials, &client->id))
        client->flags |= MEMBER_MAY_DRAW;
    client->needs_status = client->needs_view = client->needs_pointer = client->needs_tour = true;
}

/* Even a guest who must wait is welcomed, because one that is not gives up after a while. */
void host_session_greet(HostSession *session, Client *client, const Hello *hello)
{
    size_t slot = 0;
    while (slot < MAX_GUESTS && session->guests[slot])
        slot++;
    client->id.token = hello->token;
    if (guest_ids_contain(&session->bans, &client->id))
        host_session_disconnect_quietly(session, client, BYE_BANNED);
    else if (session->chat_room.roster.is_locked)
        host_session_disconnect_quietly(session, client, BYE_LOCKED);
    else if (slot == MAX_GUESTS)
        host_session_disconnect_quietly(session, client, BYE_FULL);
    if (client->is_disconnected)
        return;

    client->id.name = unique_name(session, hello->name);
    client->author = (Author){slot, ++last_author_serial};
    client->flags = guest_ids_contain(&session->mutes, &client->id) ? MEMBER_MUTED : 0;
    resume_chat_rate(session, client);
    client->is_guest = true;
    packet_write(&client->output, (Packet){PACKET_WELCOME, .name = client->id.name});
    if (session->asks) {
        client->flags |= MEMBER_IS_WAITING;
        client->needs_wait_notice = true;
    } else {
        host_session_admit(session, client);
    }
    host_session_announce_presence(session, client, session->asks ? "asks to join" : "joined");
    session->guests[slot] = client;
    host_session_update_roster(session);
}
