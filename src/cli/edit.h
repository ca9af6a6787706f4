/* The editor in a hosted game. Each takes over its end of it. */
#pragma once

#include "console.h"
#include "options.h"

#include "tlife/net/guest.h"
#include "tlife/net/host.h"

/* With a NULL `host` it is the plain editor. */
Status edit_hosting(const Options *options, Host *host);
Status edit_visiting(const Options *options, Guest *guest);
