/* Who gets in, under what name, and what the host decides about them. */
#include "room_state.h"

#include "tlife/base/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_taken(const Room *room, const char *name)
{
    static const char *const reserved[] = {"host", "tlife", "notice", "server", "system"};
    const Roster *roster = &room->chat_room.roster;
    bool taken =
        nickname_resembles(name, roster->members[0].name.text) || !strcasecmp(name, EVERYONE);
    for (size_t i = 0; i < LENGTH(reserved); i++)
        taken |= nickname_resembles(name, reserved[i]);
    for (size_t i = 1; i < roster->count; i++)
        taken |= strcasecmp(name, roster->members[i].name.text) == 0;
    return taken;
}

static Nickname free_name(const Room *room, Nickname wanted)
{
    Nickname name = wanted;
    for (uint8_t number = 2; is_taken(room, name.text); number++)
        snprintf(name.text, sizeof name.text, "%.13s%d", wanted.text, number);
    return name;
}

/* The latest has age 0. NULL past the oldest that is kept. */
static const Departure *departure_at(const Room *room, uint64_t age)
{
    if (age >= MIN(room->departure_count, DEPARTURES_KEPT))
        return NULL;
    return &room->departures[(room->departure_count - 1 - age) % DEPARTURES_KEPT];
}

/* Otherwise a flood could go on for ever, a few lines to each visit. */
static void resume_chat_rate(const Room *room, Seat *seat)
{
    const Departure *departure;
    for (uint64_t age = 0; (departure = departure_at(room, age)); age++)
        if (passport_matches(&departure->passport, &seat->passport))
            seat->chat_busy = MAX(seat->chat_busy, departure->chat_busy);
}

void room_greet(Room *room, Seat *seat, const Hello *hello)
{
    size_t place = 0;
    while (place < MAX_GUESTS && room->guests[place])
        place++;
    seat->passport.token = hello->token;
    if (passports_have(&room->bans, &seat->passport))
        room_remove(room, seat, BYE_BANNED);
    else if (room->chat_room.roster.is_locked)
        room_remove(room, seat, BYE_LOCKED);
    else if (place == MAX_GUESTS)
        room_remove(room, seat, BYE_FULL);
    if (seat->is_dismissed)
        return;

    seat->passport.name = free_name(room, hello->name);
    seat->flags = passports_have(&room->mutes, &seat->passport) ? MEMBER_MUTED : 0;
    resume_chat_rate(room, seat);
    seat->is_guest = seat->lacks_view = true;
    packet_write(&seat->output, (Packet){PACKET_WELCOME, .name = seat->passport.name});
    room_announce_passage(room, seat, "joined");
    room->guests[place] = seat;
    room_update_roster(room);
}

void room_mute(Room *room, Seat *seat)
{
    /* Out of memory, the mute still lasts as long as the visit. */
    Error ignored;
    if (!(seat->flags & MEMBER_MUTED))
        passports_add(&room->mutes, &seat->passport, &ignored);
    seat->flags |= MEMBER_MUTED;
    room_update_roster(room);
}

/* The file is read first, since another game of this user's may have changed it. */
static bool ban(Room *room, const Passport *passport, Error *error)
{
    Error ignored;
    const bool is_read = bans_load(&room->bans, error);
    if (!passports_add(&room->bans, passport, is_read ? error : &ignored))
        return false;
    return (is_read && bans_save(&room->bans, error)) ||
           error_prefix(error, "the ban on %s will not last: ", passport->name.text);
}

static bool unban(Room *room, const char *name, Error *error)
{
    if (!bans_load(&room->bans, error))
        return false;
    if (!passports_remove_named(&room->bans, strcasecmp(name, EVERYONE) ? name : NULL))
        return error_set(error, "nobody called '%.40s' is banned", name);
    return bans_save(&room->bans, error);
}

static void drop_strokes(Room *room, const Seat *seat)
{
    size_t kept = 0;
    for (size_t i = 0; i < room->stroke_count; i++)
        if (room->guests[room->strokes[i].author] != seat)
            room->strokes[kept++] = room->strokes[i];
    room->stroke_count = kept;
}

static bool carry_out(Room *room, Seat *seat, Moderation action, Error *error)
{
    if (action == MODERATION_DENY || action == MODERATION_KICK || action == MODERATION_BAN)
        drop_strokes(room, seat);
    if (action == MODERATION_MUTE) {
        room_mute(room, seat);
    } else if (action == MODERATION_VOICE) {
        passports_remove(&room->mutes, &seat->passport);
        seat->flags &= ~(unsigned)MEMBER_MUTED;
        seat->chat_busy = 0;
    } else if (action == MODERATION_ALLOW) {
        seat->flags |= MEMBER_MAY_DRAW;
    } else if (action == MODERATION_DENY) {
        seat->flags &= ~(unsigned)MEMBER_MAY_DRAW;
    } else {
        room_remove(room, seat, action == MODERATION_BAN ? BYE_BANNED : BYE_KICKED);
    }
    return action != MODERATION_BAN || ban(room, &seat->passport, error);
}

static const Passport *find_departed(const Room *room, const char *name)
{
    const Departure *departure;
    for (uint64_t age = 0; (departure = departure_at(room, age)); age++)
        if (strcasecmp(departure->passport.name.text, name) == 0)
            return &departure->passport;
    return NULL;
}

/* Nothing is done to one who is back under another name, which the host is told instead. */
static bool carry_out_on_departed(Room *room, Passport passport, Moderation action, Error *error)
{
    if (action != MODERATION_MUTE && action != MODERATION_VOICE && action != MODERATION_BAN)
        return error_set(error, "the guest %s has left", passport.name.text);
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Seat *seat = room->guests[i];
        if (seat && memcmp(&seat->passport.token, &passport.token, sizeof passport.token) == 0)
            return error_set(error, "the guest %s is now called %s", passport.name.text,
                             seat->passport.name.text);
    }
    if (action == MODERATION_BAN)
        return ban(room, &passport, error);
    if (action == MODERATION_MUTE)
        return passports_add(&room->mutes, &passport, error);
    passports_remove(&room->mutes, &passport);
    return true;
}

bool room_judge(Room *room, Moderation action, const char *name, Error *error)
{
    static const char *const outcomes[] = {
        [MODERATION_MUTE] = "is muted",       [MODERATION_VOICE] = "may speak",
        [MODERATION_ALLOW] = "may draw",      [MODERATION_DENY] = "may no longer draw",
        [MODERATION_KICK] = "was kicked out", [MODERATION_BAN] = "is banned",
    };
    if (action == MODERATION_UNBAN)
        return unban(room, name, error);
    if (strcasecmp(name, room->chat_room.roster.members[0].name.text) == 0)
        return error_set(error, "that is only for guests, and %s is the host", name);

    const bool is_for_all = strcasecmp(name, EVERYONE) == 0;
    Nickname judged = {""};
    bool succeeded = true;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Seat *seat = room->guests[i];
        if (seat && (is_for_all || strcasecmp(name, seat->passport.name.text) == 0)) {
            judged = seat->passport.name;
            succeeded &= carry_out(room, seat, action, error);
        }
    }
    const Passport *departed = judged.text[0] ? NULL : find_departed(room, name);
    if (departed) {
        judged = departed->name;
        succeeded = carry_out_on_departed(room, *departed, action, error);
    }
    if (!judged.text[0])
        return is_for_all ? error_set(error, "there are no guests")
                          : error_set(error, "nobody here is called '%.40s'", name);
    room_update_roster(room);
    if (succeeded)
        room_announce(room, "%s %s.", is_for_all ? "Every guest" : judged.text, outcomes[action]);
    return succeeded;
}

bool room_list_bans(Room *room, Buffer *lines, Error *error)
{
    if (!bans_load(&room->bans, error))
        return false;
    for (size_t i = 0; i < room->bans.count; i++) {
        const Passport *entry = &room->bans.entries[i];
        buffer_printf(lines, "%-*s %s\n", NICKNAME_SIZE, entry->name.text, entry->address);
    }
    return !lines->failed || error_no_memory(error);
}
