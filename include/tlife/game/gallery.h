/*
 * Lets one more thread, the onlooker, see a runner's world through many windows. It fills in a
 * round and hands it over; the runner answers between two slices, and is never interrupted.
 */
#pragma once

#include "tlife/base/thread.h"
#include "tlife/game/world.h"

typedef struct Gallery Gallery;

enum { ROUND_MAX_SIGHTS = 64 };

typedef struct {
    SampleWindow window;
    /* The answer. A sight is passed over if the round has taken too long already. */
    bool is_taken;
    Sample sample;
    Nanoseconds cost;
} Sight;

typedef struct {
    Sight sights[ROUND_MAX_SIGHTS];
    size_t count;
    /* If not 0, the whole universe is wanted too, unless it takes more than about this. */
    uint64_t document_bytes;

    /* The answer. `about` has no sample. */
    uint64_t edition;
    Snapshot about;
    bool has_document;
    Document document;
} Round;

/* The index of the sight on `window`, which is added if it is new. There must be room. */
size_t round_add(Round *round, SampleWindow window);
/* Answers it on the thread that owns `world`, but for its edition. */
void round_answer(Round *round, World *world);
void round_free(Round *round);

/* For the onlooker. The bell rings for each new edition and each answer. */
const WakePipe *gallery_bell(const Gallery *gallery);
/* Never 0, and greater whenever the world may have changed. */
uint64_t gallery_edition(const Gallery *gallery);
/* NULL while the runner has it. */
Round *gallery_round(Gallery *gallery);
void gallery_hand_over(Gallery *gallery);

/* For the runner, whom `wake` wakes. */
Gallery *gallery_create(const WakePipe *wake, Error *error);
void gallery_destroy(Gallery *gallery);
void gallery_announce(Gallery *gallery);
void gallery_serve(Gallery *gallery, World *world);
