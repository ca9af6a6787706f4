/* Telling guests apart from one visit to the next, for mutes and bans. */
#pragma once

#include "packet.h"

enum { ADDRESS_SIZE = 64, MOST_LISTED = 1024 };

typedef struct {
    Token token;
    /* Numeric; empty for loopback, which says nothing of who it is. */
    char address[ADDRESS_SIZE];
    Nickname name;
} Identity;

/* Start it zeroed; free `entries` at the end. */
typedef struct {
    Identity *entries;
    size_t count, capacity;
} IdentityList;

/* Whether they have the token or the address in common. */
bool identity_matches(const Identity *a, const Identity *b);
/* Whether the token or the address is listed. */
bool identities_have(const IdentityList *list, const Identity *identity);
/* Past MOST_LISTED the oldest is dropped. */
bool identities_add(IdentityList *list, const Identity *identity, Error *error);
/* Drops every entry by which identities_have() knows it. */
void identities_remove(IdentityList *list, const Identity *identity);
/* Drops those of that name, or of any for NULL, and returns how many. */
size_t identities_remove_named(IdentityList *list, const char *name);

/* The bans of this user's games. A failure to load leaves the list as it was. */
bool bans_load(IdentityList *bans, Error *error);
bool bans_save(const IdentityList *bans, Error *error);

/* Fills `bytes`, at most 256, with randomness that is fit for secrets. */
bool secret_random(void *bytes, size_t length, Error *error);
/* This user's token, made on first use. If it cannot be kept, it serves for one visit. */
bool token_load(Token *token, Error *error);
