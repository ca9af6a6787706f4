/*
 * The state that three threads share. The owner records what it wants, the audio thread makes the
 * device do that, and the device's own thread renders the samples. The lock is never held during a
 * call into the device, because the device holds a lock of its own while it renders.
 */
#pragma once

#include "mixer.h"

#include "tlife/audio/audio.h"
#include "tlife/base/thread.h"

typedef struct {
    AudioOptions options;
    WakePipe to_thread, to_owner;

    /* Guards all the fields below. */
    pthread_mutex_t lock;
    AudioStatus status;
    AudioEvents events;
    /*
     * The song to load while `status.is_loading`. Each request increments `request_number`, so that
     * the result of an older load can be discarded.
     */
    Path requested_path;
    uint64_t request_number;
    /* The state to return to if the load fails. */
    SongState state_before;
    /* These ask the audio thread to open the device, and to exit. */
    bool wants_device, is_closing;

    Mixer mixer;
    /* When the device last rendered a buffer. */
    Nanoseconds rendered_at;
} AudioShared;

/* The audio thread's main function. It takes the AudioShared, and returns once `is_closing`. */
void *audio_thread_run(void *argument);
