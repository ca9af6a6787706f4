/* Which addresses of this machine a hosted game can be reached at. */
#pragma once

typedef struct {
    char text[256];
} BoundAddress;

/*
 * Takes the `listen` of a game's HostOptions and the `address` of its Invitation. Returns "" if the
 * game listens on every address, "0.0.0.0" if on every one of IPv4, or else its numeric address.
 */
BoundAddress bound_address(const char *listen, const char *invited);
