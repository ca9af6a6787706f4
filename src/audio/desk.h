/*
 * What three threads share. The owner writes down what it wants, the deck's thread brings the
 * device in line with that, and the device's thread renders. The lock is never held across a call
 * into the device, which has a lock of its own around rendering.
 */
#pragma once

#include "blend.h"

#include "tlife/audio/audio.h"
#include "tlife/base/thread.h"

typedef struct {
    AudioOptions options;
    WakePipe to_deck, to_owner;

    /* Guards all that follows. */
    pthread_mutex_t lock;
    AudioStatus status;
    AudioEvents news;
    /* The song to load while `status.is_loading`. A new ticket makes a load under way stale. */
    Path request;
    uint64_t ticket;
    /* To go back to if the load fails. */
    SongState state_before;
    bool wants_device, is_closing;

    Blend blend;
    Nanoseconds rendered_at;
} Desk;

/* deck.c: the thread's body. It takes the Desk, and returns once `is_closing`. */
void *deck_run(void *argument);
