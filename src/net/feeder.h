/* Fetches from a runner's gallery the pictures and the copies that a room's guests are due. */
#pragma once

#include "room.h"

#include "tlife/base/background_job.h"

/* Start it zeroed, but for `sample_service`. */
typedef struct {
    SampleService *sample_service;
    bool awaits_round;

    /* The errand turns `document` into `head` and `bytes`. */
    BackgroundJob packing;
    Document document;
    CopyHead head;
    char *bytes;
    Nanoseconds copy_began, next_copy;
} Feeder;

/* Hands the room whatever has come back. */
void feeder_deliver(Feeder *feeder, Room *room, Nanoseconds now);
/* Asks for more. Returns when it is next due, if no bell rings and no guest speaks before. */
Nanoseconds feeder_fetch(Feeder *feeder, Room *room, Nanoseconds now);
void feeder_free(Feeder *feeder);
