/* From what the daemon has seen to the list of games. */
#include "support/harness.h"

#include "discovery/sightings.h"
#include "tlife/base/memory.h"
#include "tlife/net/bound_address.h"

#include <net/if.h>
#include <stdio.h>

static NearbyGames list;

static SeenGame seen_at(const char *name, const char *host_name, const char *address,
                        const char *listed_address)
{
    GameListing listing = {.title = "Glider"};
    listing_set_text(listing.address, listed_address);
    const TxtRecord txt = listing_write(&listing);
    return sighting_read(&(Sighting){name, host_name, address, 1, 2333, txt.bytes, txt.length});
}

static SeenGame seen(const char *name, const char *address)
{
    return seen_at(name, "desk.local", address, "");
}

TEST(a_game_is_listed_once_by_its_best_address)
{
    char interface[IF_NAMESIZE], scoped[64];
    ck_assert(if_indextoname(1, interface));
    snprintf(scoped, sizeof scoped, "[fe80::1%%%s]:2333", interface);
    const SeenGame all[] = {seen("a", "127.0.0.1"), seen("a", "fe80::1"), seen("a", "2001:db8::1"),
                            seen("a", "192.0.2.1"), seen("a", "::1")};
    const char *const best[] = {"127.0.0.1:2333", scoped, "[2001:db8::1]:2333", "192.0.2.1:2333",
                                "192.0.2.1:2333"};
    for (size_t i = 0; i < LENGTH(all); i++) {
        nearby_games_update(&list, all, i + 1);
        ck_assert_uint_eq(list.count, 1);
        ck_assert_str_eq(list.games[0].address, best[i]);
    }
    ck_assert_str_eq(list.games[0].machine, "desk");
}

TEST(a_game_on_one_address_is_joined_there)
{
    ck_assert_str_eq(seen_at("a", "desk.local", "192.0.2.1", "192.0.2.9").game.address,
                     "192.0.2.9:2333");
}

TEST(only_a_plain_local_name_is_left_to_the_resolver)
{
    ck_assert_str_eq(seen_at("a", "desk-2.local.", NULL, "").game.address, "desk-2.local.:2333");
    static const char *const others[] = {"example.org.", "a.local.example.org", "a b.local",
                                         ".local", ""};
    for (size_t i = 0; i < LENGTH(others); i++)
        ck_assert_int_eq(seen_at("a", others[i], NULL, "").route, ROUTE_NONE);
}

TEST(the_name_of_a_machine_is_made_printable)
{
    ck_assert_str_eq(seen_at("a", "\33[2J.local", "192.0.2.1", "").game.machine, "?[2J");
}

TEST(games_keep_their_order_as_others_come_and_go)
{
    SeenGame slots[] = {seen("c", "192.0.2.3"), seen("b", "192.0.2.2"), seen("z", "192.0.2.4")};
    nearby_games_update(&list, slots, LENGTH(slots));
    slots[0] = seen("a", "192.0.2.1");
    slots[2] = sighting_read(NULL);
    nearby_games_update(&list, slots, LENGTH(slots));
    ck_assert_uint_eq(list.count, 2);
    ck_assert_str_eq(list.games[0].id, "b");
    ck_assert_str_eq(list.games[1].id, "a");
}

TEST(a_flood_of_games_does_not_push_out_those_in_the_list)
{
    static SeenGame slots[MAX_SIGHTINGS];
    slots[MAX_SIGHTINGS - 1] = seen("first", "192.0.2.1");
    nearby_games_update(&list, slots, MAX_SIGHTINGS);
    for (int i = 0; i < MAX_SIGHTINGS - 1; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        slots[i] = seen(name, "192.0.2.2");
    }
    nearby_games_update(&list, slots, MAX_SIGHTINGS);
    ck_assert_uint_eq(list.count, MAX_NEARBY_GAMES);
    ck_assert_str_eq(list.games[0].id, "first");
}

TEST(a_game_is_bound_to_all_addresses_or_to_one)
{
    ck_assert_str_eq(bound_address("all:0", "192.0.2.1:7").text, "");
    ck_assert_str_eq(bound_address("[::]:7", "192.0.2.1:7").text, "");
    ck_assert_str_eq(bound_address("0.0.0.0", "192.0.2.1:7").text, "0.0.0.0");
    ck_assert_str_eq(bound_address("desk.example", "192.0.2.1:7").text, "192.0.2.1");
    ck_assert_str_eq(bound_address("fe80::1%2", "[fe80::1%eth0]:7").text, "fe80::1%eth0");
}
