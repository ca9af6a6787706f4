/* The host's moderation: letting guests in, mutes, the right to draw, kicks and bans. */
#include "host_session_private.h"

#include <string.h>
#include <strings.h>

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

/* When out of memory, a denial still lasts until the guest leaves. */
static void set_may_draw(HostSession *session, Client *client, bool may_draw)
{
    Error ignored;
    guest_ids_remove(&session->denials, &client->id);
    client->flags &= ~(unsigned)MEMBER_MAY_DRAW;
    if (may_draw)
        client->flags |= MEMBER_MAY_DRAW;
    else
        guest_ids_add(&session->denials, &client->id, &ignored);
}

/* Only a waiting guest can be let in, and one cannot be given the right to draw beforehand. */
static bool action_applies(const Client *client, Moderation action)
{
    if (action == MODERATION_ADMIT)
        return client_is_waiting(client);
    return action != MODERATION_ALLOW || !client_is_waiting(client);
}

static bool apply_action(HostSession *session, Client *client, Moderation action, Error *error)
{
    if (action == MODERATION_DENY || action == MODERATION_KICK || action == MODERATION_BAN)
        host_session_drop_edits(session, client);
    if (action == MODERATION_ADMIT) {
        host_session_admit(session, client);
    } else if (action == MODERATION_MUTE) {
        host_session_mute(session, client);
    } else if (action == MODERATION_VOICE) {
        guest_ids_remove(&session->mutes, &client->id);
        client->flags &= ~(unsigned)MEMBER_MUTED;
        client->chat_busy_until = 0;
    } else if (action == MODERATION_ALLOW || action == MODERATION_DENY) {
        set_may_draw(session, client, action == MODERATION_ALLOW);
    } else {
        host_session_disconnect_quietly(session, client,
                                        action == MODERATION_BAN ? BYE_BANNED : BYE_KICKED);
    }
    return action != MODERATION_BAN || ban(session, &client->id, error);
}

static const FormerGuest *find_former_guest(const HostSession *session, const char *name)
{
    const FormerGuest *former;
    for (uint64_t age = 0; (former = former_guest_at(session, age)); age++)
        if (strcasecmp(former->id.name.text, name) == 0)
            return former;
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

/* Those who are waiting are let in or removed with the rest, and are otherwise left out. */
static bool apply_action_to_all(HostSession *session, Moderation action, Error *error)
{
    const bool removes = action == MODERATION_KICK || action == MODERATION_BAN;
    bool found = false, succeeded = true;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (client && (removes || client_is_waiting(client) == (action == MODERATION_ADMIT))) {
            found = true;
            succeeded &= apply_action(session, client, action, error);
        }
    }
    if (!found)
        return error_set(error,
                         action == MODERATION_ADMIT ? "nobody is waiting" : "there are no guests");
    return succeeded;
}

/* Sets *target to the guest as they are afterwards. */
static bool apply_action_by_name(HostSession *session, Moderation action, const char *name,
                                 Member *target, Error *error)
{
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (!client || strcasecmp(name, client->id.name.text) != 0)
            continue;
        const char *spelled = client->id.name.text;
        if (!action_applies(client, action))
            return action == MODERATION_ADMIT
                       ? error_set(error, "the guest %s is in the game already", spelled)
                       : error_set(error, "the guest %s is still waiting; type :admit %s first",
                                   spelled, spelled);
        const bool succeeded = apply_action(session, client, action, error);
        *target = (Member){client->id.name, client->flags};
        return succeeded;
    }
    const FormerGuest *former = find_former_guest(session, name);
    if (!former)
        return error_set(error, "there is no guest named '%.40s'", name);
    *target = (Member){former->id.name, former->flags};
    return apply_action_to_former_guest(session, former->id, action, error);
}

bool host_session_moderate(HostSession *session, Moderation action, const char *name, Error *error)
{
    static const char *const outcomes[] = {
        [MODERATION_ADMIT] = "was let in",        [MODERATION_MUTE] = "is muted",
        [MODERATION_VOICE] = "may speak",         [MODERATION_ALLOW] = "may draw",
        [MODERATION_DENY] = "may no longer draw", [MODERATION_KICK] = "was kicked out",
        [MODERATION_BAN] = "is banned",
    };
    if (action == MODERATION_UNBAN)
        return unban(session, name, error);
    if (strcasecmp(name, session->chat_room.roster.members[0].name.text) == 0)
        return error_set(error, "%s is the host, and that command applies only to guests", name);

    Member target = {.name = {"Every guest"}};
    const bool succeeded = strcasecmp(name, EVERYONE) == 0
                               ? apply_action_to_all(session, action, error)
                               : apply_action_by_name(session, action, name, &target, error);
    host_session_update_roster(session);
    const bool is_turned_away = action == MODERATION_KICK && target.flags & MEMBER_IS_WAITING;
    if (succeeded)
        host_session_announce_about(session, target,
                                    is_turned_away ? "was turned away" : outcomes[action]);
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
