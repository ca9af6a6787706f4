/* Hosts and guests for tests, always on loopback and on a port that was free. */
#pragma once

#include "support/harness.h"
#include "tlife/net/guest.h"
#include "tlife/net/host.h"
#include "tlife/world/runner.h"

/* A world of these cells, which it takes over, under a rule with any suffix. */
World *world_for_test(const char *rule, Pattern *cells);
/* Has the guests made from now on keep their token where `user` does. */
void become_user(const char *user);

/* The host is called "hana". `options` may be NULL. */
Host *host_for_test(const HostOptions *options);
/* As a user of that name. NULL if it is refused. */
Guest *guest_try(const Host *host, const char *name, Error *error);
Guest *guest_for_test(const Host *host, const char *name);
