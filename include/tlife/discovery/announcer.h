/*
 * Lists a hosted game on the local network, through the system's DNS-SD service. A thread of its
 * own talks to the service, so only announcer_open() waits for it. If the service stops, the game
 * is listed again once it is back.
 */
#pragma once

#include "tlife/discovery/listing.h"

typedef struct Announcer Announcer;

/*
 * Connects to the service, or fails with a message that says what to start or install. `address` is
 * the numeric address that the game is bound to, with "" for all and "0.0.0.0" for all of IPv4.
 * Nothing is announced before announcer_set_listing().
 */
Announcer *announcer_open(const char *address, uint16_t port, Error *error);
/* Withdraws the listing. Takes NULL. */
void announcer_close(Announcer *announcer);

/* Changes that come quickly are merged. The announcer fills in the listing's `address` itself. */
void announcer_set_listing(Announcer *announcer, const GameListing *listing);

/* Becomes readable when the result of announcer_check() may have changed. */
int announcer_descriptor(const Announcer *announcer);
/* Fails, with the reason, for as long as the game cannot be announced. */
bool announcer_check(Announcer *announcer, Error *error);
