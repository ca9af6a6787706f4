/*
 * The thread behind an announcer or a browser. It serves a connection to the daemon, and makes a
 * new one whenever that fails, so that its owner never waits for the daemon.
 */
#pragma once

#include "daemon.h"

#include "tlife/base/thread.h"

typedef struct DaemonThread DaemonThread;

/* These are called without the lock. */
typedef struct {
    /* Begins on a new connection. */
    bool (*begin)(DaemonThread *thread, Error *error);
    /* Called before each wait, which it may end sooner by lowering *deadline. It may be NULL. */
    bool (*update)(DaemonThread *thread, Nanoseconds *deadline, Error *error);
} DaemonWork;

/* The first member of an Announcer or a GameBrowser. */
struct DaemonThread {
    const DaemonWork *work;
    Daemon *daemon;
    WakePipe to_thread, to_owner;

    /* `lock` guards the fields below, and whatever else the owner and the thread share. */
    pthread_mutex_t lock;
    bool is_stopping, has_failed;
    Error failure;
};

/*
 * Makes the first connection, and starts the thread. `thread` begins a zeroed block from
 * base/memory.h, which this takes over, even if it fails.
 */
bool daemon_thread_start(DaemonThread *thread, const DaemonWork *work, Error *error);
/* Returns at once. The thread then closes the connection, and frees the block. */
void daemon_thread_stop(DaemonThread *thread);
/* Drains `to_owner`. Fails, with the reason, while there is no working connection. */
bool daemon_thread_check(DaemonThread *thread, Error *error);
