/* Telling guests apart from one visit to the next, for mutes and bans. */
#pragma once

#include "packet.h"

enum { ADDRESS_SIZE = 64, MOST_LISTED = 1024 };

typedef struct {
    Token token;
    /* Numeric; empty for loopback, which says nothing of who it is. */
    char address[ADDRESS_SIZE];
    Nickname name;
} Passport;

/* Start it zeroed; free `entries` at the end. */
typedef struct {
    Passport *entries;
    size_t count, capacity;
} PassportList;

/* Whether they have the token or the address in common. */
bool passport_matches(const Passport *a, const Passport *b);
/* Whether the token or the address is listed. */
bool passports_have(const PassportList *list, const Passport *passport);
/* Past MOST_LISTED the oldest is dropped. */
bool passports_add(PassportList *list, const Passport *passport, Error *error);
/* Drops every entry by which passports_have() knows it. */
void passports_remove(PassportList *list, const Passport *passport);
/* Drops those of that name, or of any for NULL, and returns how many. */
size_t passports_remove_named(PassportList *list, const char *name);

/* bans.c: those of this user's games. A failure to load leaves the list as it was. */
bool bans_load(PassportList *bans, Error *error);
bool bans_save(const PassportList *bans, Error *error);
