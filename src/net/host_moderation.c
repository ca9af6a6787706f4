/*
 * Admits or refuses new guests and gives them unique names, and carries out the host's moderation:
 * mutes, the right to draw, kicks and bans.
 */
#include "host_session_private.h"

#include "tlife/base/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_name_taken(const HostSession *session, const char *name)
{
    static const char *const reserved[] = {"host", "tlife", "notice", "server", "system"};
    const Roster *roster = &session->chat_room.roster;
    bool taken =
        nickname_resembles(name, roster->members[0].name.text) || !strcasecmp(name, EVERYONE);
    for (size_t i = 0; i < LENGTH(reserved); i++)
        taken |= nickname_resembles(name, reserved[i]);
    for (size_t i = 1; i < roster->count; i++)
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

/* Returns the guest who left `age` places before the latest, or NULL if no longer kept. */
static const FormerGuest *former_guest_at(const HostSession *session, uint64_t age)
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

void host_session_admit(HostSession *session, Client *client, const Hello *hello)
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
    client->flags = guest_ids_contain(&session->mutes, &client->id) ? MEMBER_MUTED : 0;
    resume_chat_rate(session, client);
    client->is_guest = client->needs_view = true;
    packet_write(&client->output, (Packet){PACKET_WELCOME, .name = client->id.name});
    host_session_announce_presence(session, client, "joined");
    session->guests[slot] = client;
    host_session_update_roster(session);
}

void host_session_mute(HostSession *session, Client *client)
{
    /* When out of memory, the mute still lasts until the guest leaves. */
    Error ignored;
    if (!(client->flags & MEMBER_MUTED))
        guest_ids_add(&session->mutes, &client->id, &ignored);
    client->flags |= MEMBER_MUTED;
    host_session_update_roster(session);
}

/* The ban file is reloaded first, because another of this user's games may have changed it. */
static bool ban(HostSession *session, const GuestId *id, Error *error)
{
    Error ignored;
    const bool is_read = bans_load(&session->bans, error);
    if (!guest_ids_add(&session->bans, id, is_read ? error : &ignored))
        return false;
    return (is_read && bans_save(&session->bans, error)) ||
           error_prefix(error, "the ban on %s could not be saved, so it ends with this game: ",
                        id->name.text);
}

static bool unban(HostSession *session, const char *name, Error *error)
{
    if (!bans_load(&session->bans, error))
        return false;
    if (!guest_ids_remove_named(&session->bans, strcasecmp(name, EVERYONE) ? name : NULL))
        return error_set(error, "no guest named '%.40s' is banned", name);
    return bans_save(&session->bans, error);
}

static void drop_strokes(HostSession *session, const Client *client)
{
    size_t kept = 0;
    for (size_t i = 0; i < session->stroke_count; i++)
        if (session->guests[session->strokes[i].author] != client)
            session->strokes[kept++] = session->strokes[i];
    session->stroke_count = kept;
}

static bool apply_action(HostSession *session, Client *client, Moderation action, Error *error)
{
    if (action == MODERATION_DENY || action == MODERATION_KICK || action == MODERATION_BAN)
        drop_strokes(session, client);
    if (action == MODERATION_MUTE) {
        host_session_mute(session, client);
    } else if (action == MODERATION_VOICE) {
        guest_ids_remove(&session->mutes, &client->id);
        client->flags &= ~(unsigned)MEMBER_MUTED;
        client->chat_busy_until = 0;
    } else if (action == MODERATION_ALLOW) {
        client->flags |= MEMBER_MAY_DRAW;
    } else if (action == MODERATION_DENY) {
        client->flags &= ~(unsigned)MEMBER_MAY_DRAW;
    } else {
        host_session_disconnect_quietly(session, client,
                                        action == MODERATION_BAN ? BYE_BANNED : BYE_KICKED);
    }
    return action != MODERATION_BAN || ban(session, &client->id, error);
}

static const GuestId *find_former_guest(const HostSession *session, const char *name)
{
    const FormerGuest *former;
    for (uint64_t age = 0; (former = former_guest_at(session, age)); age++)
        if (strcasecmp(former->id.name.text, name) == 0)
            return &former->id;
    return NULL;
}

/*
 * Moderates a guest who has left. If they have rejoined under another name, it does nothing, and
 * the error gives the new name.
 */
static bool apply_action_to_former_guest(HostSession *session, GuestId id, Moderation action,
                                         Error *error)
{
    if (action != MODERATION_MUTE && action != MODERATION_VOICE && action != MODERATION_BAN)
        return error_set(error, "the guest %s has left", id.name.text);
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (client && memcmp(&client->id.token, &id.token, sizeof id.token) == 0)
            return error_set(error, "the guest %s is now called %s", id.name.text,
                             client->id.name.text);
    }
    if (action == MODERATION_BAN)
        return ban(session, &id, error);
    if (action == MODERATION_MUTE)
        return guest_ids_add(&session->mutes, &id, error);
    guest_ids_remove(&session->mutes, &id);
    return true;
}

bool host_session_moderate(HostSession *session, Moderation action, const char *name, Error *error)
{
    static const char *const outcomes[] = {
        [MODERATION_MUTE] = "is muted",       [MODERATION_VOICE] = "may speak",
        [MODERATION_ALLOW] = "may draw",      [MODERATION_DENY] = "may no longer draw",
        [MODERATION_KICK] = "was kicked out", [MODERATION_BAN] = "is banned",
    };
    if (action == MODERATION_UNBAN)
        return unban(session, name, error);
    if (strcasecmp(name, session->chat_room.roster.members[0].name.text) == 0)
        return error_set(error, "%s is the host, and that command applies only to guests", name);

    const bool is_for_all = strcasecmp(name, EVERYONE) == 0;
    Nickname target = {""};
    bool succeeded = true;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (client && (is_for_all || strcasecmp(name, client->id.name.text) == 0)) {
            target = client->id.name;
            succeeded &= apply_action(session, client, action, error);
        }
    }
    const GuestId *former_id = target.text[0] ? NULL : find_former_guest(session, name);
    if (former_id) {
        target = former_id->name;
        succeeded = apply_action_to_former_guest(session, *former_id, action, error);
    }
    if (!target.text[0])
        return is_for_all ? error_set(error, "there are no guests")
                          : error_set(error, "there is no guest named '%.40s'", name);
    host_session_update_roster(session);
    if (succeeded)
        host_session_announce(session, "%s %s.", is_for_all ? "Every guest" : target.text,
                              outcomes[action]);
    return succeeded;
}

bool host_session_list_bans(HostSession *session, Buffer *lines, Error *error)
{
    if (!bans_load(&session->bans, error))
        return false;
    for (size_t i = 0; i < session->bans.count; i++) {
        const GuestId *entry = &session->bans.entries[i];
        buffer_printf(lines, "%-*s %s\n", NICKNAME_SIZE, entry->name.text, entry->address);
    }
    return !lines->failed || error_no_memory(error);
}
