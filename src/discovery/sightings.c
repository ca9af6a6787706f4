/* Checks the sightings of games, and merges those of one game. */
#include "sightings.h"

#include "tlife/base/text.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>

enum { LOOPBACK_NETWORK = 127, LONGEST_LABEL = 63 };

/* Only a plain name in .local is looked up, so that a listing cannot cause a query elsewhere. */
static bool is_local_name(const char *name)
{
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= LONGEST_LABEL &&
           (strcasecmp(name + length, ".local") == 0 || strcasecmp(name + length, ".local.") == 0);
}

static RouteKind route_to(const char *address)
{
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, address, &ipv4) == 1)
        return ntohl(ipv4.s_addr) >> 24 == LOOPBACK_NETWORK ? ROUTE_LOOPBACK : ROUTE_IPV4;
    if (inet_pton(AF_INET6, address, &ipv6) != 1)
        return is_local_name(address) ? ROUTE_IPV4 : ROUTE_NONE;
    if (IN6_IS_ADDR_LINKLOCAL(&ipv6))
        return ROUTE_LINK_LOCAL;
    return IN6_IS_ADDR_LOOPBACK(&ipv6) ? ROUTE_LOOPBACK : ROUTE_IPV6;
}

SeenGame sighting_read(const Sighting *sighting)
{
    SeenGame seen = {.route = ROUTE_NONE};
    NearbyGame *game = &seen.game;
    if (!sighting || !sighting->port ||
        !listing_read(sighting->txt, sighting->txt_length, &game->listing))
        return seen;
    const char *resolved = sighting->address ? sighting->address : sighting->host_name;
    const char *address = game->listing.address[0] ? game->listing.address : resolved;
    seen.route = route_to(address);

    char scope[1 + IF_NAMESIZE] = "";
    if (seen.route == ROUTE_LINK_LOCAL && if_indextoname(sighting->interface, scope + 1))
        scope[0] = '%';
    const bool is_ipv6 = strchr(address, ':');
    snprintf(game->address, sizeof game->address, "%s%.80s%s%s:%d", is_ipv6 ? "[" : "", address,
             scope, is_ipv6 ? "]" : "", sighting->port);
    text_copy(game->id, sizeof game->id, sighting->name);
    text_copy_part(game->machine, sizeof game->machine, sighting->host_name,
                   strcspn(sighting->host_name, "."));
    text_make_printable(game->machine);
    return seen;
}

size_t nearby_games_find(const NearbyGames *list, const char *id)
{
    size_t index = 0;
    while (index < list->count && strcmp(list->games[index].id, id) != 0)
        index++;
    return index;
}

static const NearbyGame *best_sighting(const SeenGame *seen, size_t count, const char *id)
{
    const NearbyGame *best = NULL;
    RouteKind best_route = ROUTE_NONE;
    for (size_t i = 0; i < count; i++) {
        if (seen[i].route > best_route && strcmp(seen[i].game.id, id) == 0) {
            best = &seen[i].game;
            best_route = seen[i].route;
        }
    }
    return best;
}

void nearby_games_update(NearbyGames *list, const SeenGame *seen, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const NearbyGame *game = best_sighting(seen, count, list->games[i].id);
        if (game)
            list->games[kept++] = *game;
    }
    list->count = kept;
    for (size_t i = 0; i < count && list->count < MAX_NEARBY_GAMES; i++)
        if (seen[i].route != ROUTE_NONE && nearby_games_find(list, seen[i].game.id) == list->count)
            list->games[list->count++] = *best_sighting(seen, count, seen[i].game.id);
}
