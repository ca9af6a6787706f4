/*
 * How the host recognises a guest who joins again, and the lists of such guests for mutes and bans.
 */
#pragma once

#include "packet.h"

enum { ADDRESS_SIZE = 64, MAX_GUEST_IDS = 1024 };

typedef struct {
    GuestToken token;
    /* The numeric IP address. It is empty for loopback, which does not identify anyone. */
    char address[ADDRESS_SIZE];
    Nickname name;
} GuestId;

/* A zeroed list is empty. The owner frees `entries`. */
typedef struct {
    GuestId *entries;
    size_t count, capacity;
} GuestIdList;

/* Whether the two have the same token, or the same address. Names are not compared. */
bool guest_id_matches(const GuestId *a, const GuestId *b);
/* Whether any entry matches `id`, by guest_id_matches(). */
bool guest_ids_contain(const GuestIdList *list, const GuestId *id);
/* Appends `id`. If the list already has MAX_GUEST_IDS entries, the oldest is dropped. */
bool guest_ids_add(GuestIdList *list, const GuestId *id, Error *error);
/* Removes every entry that matches `id`. */
void guest_ids_remove(GuestIdList *list, const GuestId *id);
/* Removes the entries called `name`, or all if it is NULL. Returns how many it removed. */
size_t guest_ids_remove_named(GuestIdList *list, const char *name);

/* These load and save the user's ban file (see bans.c). A failed load leaves the list unchanged. */
bool bans_load(GuestIdList *bans, Error *error);
bool bans_save(const GuestIdList *bans, Error *error);
