/*
 * Keeps a list of the games that are announced on the local network. A thread of its own talks to
 * the system's DNS-SD service, so only game_browser_open() waits for it. If the service stops, the
 * list fills again once it is back.
 */
#pragma once

#include "tlife/discovery/listing.h"

enum { MAX_NEARBY_GAMES = 100, SERVICE_NAME_SIZE = 64 };

typedef struct {
    /* The DNS-SD name, which tells one game from another. It is not printable. */
    char id[SERVICE_NAME_SIZE];
    GameListing listing;
    /* The printable name of the host's machine, without ".local". */
    char machine[LISTING_TEXT_SIZE];
    /* Where to join, such as "192.0.2.7:2333" or "[fe80::1%eth0]:2333". */
    char address[112];
} NearbyGame;

/* The games in the order in which they were found. Start it zeroed. */
typedef struct {
    NearbyGame games[MAX_NEARBY_GAMES];
    size_t count;
} NearbyGames;

/* The index of the game with this id, or `list->count` if there is none. */
size_t nearby_games_find(const NearbyGames *list, const char *id);

typedef struct GameBrowser GameBrowser;

/* Connects to the service, or fails with a message that says what to start or install. */
GameBrowser *game_browser_open(Error *error);
/* Takes NULL. */
void game_browser_close(GameBrowser *browser);

/* Becomes readable when game_browser_collect() has something new. */
int game_browser_descriptor(const GameBrowser *browser);
/* Brings `list` up to date. Fails, with the reason, for as long as the service is away. */
bool game_browser_collect(GameBrowser *browser, NearbyGames *list, Error *error);
