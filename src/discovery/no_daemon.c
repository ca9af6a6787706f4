/* Stands in for the DNS-SD daemon in a build that has neither Avahi nor Bonjour. */
#include "daemon.h"

#if !HAVE_AVAHI && !HAVE_BONJOUR

static bool refuse(Error *error)
{
    return error_set(
        error,
        "this tlife was built without Avahi; install libavahi-client-dev (Fedora: avahi-devel) and "
        "build it again");
}

Daemon *daemon_connect(int wake_descriptor, Error *error)
{
    (void)wake_descriptor;
    refuse(error);
    return NULL;
}

void daemon_close(Daemon *daemon)
{
    (void)daemon;
}

bool daemon_wait(Daemon *daemon, Nanoseconds deadline, Error *error)
{
    (void)daemon, (void)deadline;
    return refuse(error);
}

bool daemon_publish(Daemon *daemon, const Publication *publication, Error *error)
{
    (void)daemon, (void)publication;
    return refuse(error);
}

bool daemon_browse(Daemon *daemon, SightingHandler *handler, void *context, Error *error)
{
    (void)daemon, (void)handler, (void)context;
    return refuse(error);
}

#endif
