/* Hosts and guests for tests. They use loopback, on a port that the system picks. */
#pragma once

#include "support/harness.h"
#include "tlife/net/guest.h"
#include "tlife/net/host.h"
#include "tlife/world/runner.h"

/* Creates a world of `cells`, which it takes over. `rule` may end with a boundary suffix. */
World *world_for_test(const char *rule, Pattern *cells);
/*
 * Switches to the state folder of `user`, so that later guests and hosts have that user's token and
 * bans.
 */
void become_user(const char *user);

/* Opens a game whose host is called "hana". `options` may be NULL. */
Host *host_for_test(const HostOptions *options);
/* Joins as the user `name`. Returns NULL if the guest is refused. */
Guest *guest_try(const Host *host, const char *name, Error *error);
/* Joins as the user `name`, and fails the test if the guest is refused. */
Guest *guest_for_test(const Host *host, const char *name);
