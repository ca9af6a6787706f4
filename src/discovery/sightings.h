/* Turns what the daemon has seen into a list with one entry for each game. */
#pragma once

#include "daemon.h"

/* From the worst way to reach a game to the best. */
typedef enum { ROUTE_NONE, ROUTE_LOOPBACK, ROUTE_LINK_LOCAL, ROUTE_IPV6, ROUTE_IPV4 } RouteKind;

/* A checked sighting. It is empty if its route is ROUTE_NONE, as when it is zeroed. */
typedef struct {
    NearbyGame game;
    RouteKind route;
} SeenGame;

/* The result is empty if `sighting` is NULL, or has no valid listing or address. */
SeenGame sighting_read(const Sighting *sighting);
/* Makes `list` hold each game of `seen` once, by its best route. Old ones keep their order. */
void nearby_games_update(NearbyGames *list, const SeenGame *seen, size_t count);
