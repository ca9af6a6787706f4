/* A round of windows, passed back and forth between the runner and an onlooker. */
#include "tlife/game/gallery.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

#define LONGEST_ROUND (20 * MILLISECOND)

struct Gallery {
    const WakePipe *to_runner;
    WakePipe to_onlooker;
    atomic_uint_fast64_t edition;
    /* Whose `round` is. */
    atomic_bool is_with_runner;
    Round round;
};

size_t round_add(Round *round, SampleWindow window)
{
    for (size_t i = 0; i < round->count; i++)
        if (window_equal(round->sights[i].window, window))
            return i;
    round->sights[round->count].window = window;
    return round->count++;
}

static bool take_document(Round *round, World *world)
{
    /* Only HashLife's cells can take far less room than there are cells. */
    if (round->about.engine != ENGINE_HASHLIFE && round->about.population > round->document_bytes)
        return false;
    Error ignored;
    if (world_document(world, false, &round->document, &ignored) &&
        pattern_bytes(round->document.cells) <= 8 * round->document_bytes)
        return true;
    document_free(&round->document);
    return false;
}

void round_answer(Round *round, World *world)
{
    Engine *engine = universe_engine(world_universe(world));
    world_describe(world, &round->about);
    const Nanoseconds began = clock_thread_cpu_time();
    Nanoseconds latest = began;
    for (Sight *sight = round->sights; sight < round->sights + round->count; sight++) {
        sight->is_taken = latest - began < LONGEST_ROUND &&
                          snapshot_sample(&sight->sample, engine, &round->about, sight->window);
        sight->cost = clock_thread_cpu_time() - latest;
        latest += sight->cost;
    }
    document_free(&round->document);
    round->has_document = round->document_bytes && take_document(round, world);
}

void round_free(Round *round)
{
    for (size_t i = 0; i < ROUND_MAX_SIGHTS; i++)
        sample_free(&round->sights[i].sample);
    snapshot_free(&round->about);
    document_free(&round->document);
}

const WakePipe *gallery_bell(const Gallery *gallery)
{
    return &gallery->to_onlooker;
}

uint64_t gallery_edition(const Gallery *gallery)
{
    return gallery->edition;
}

Round *gallery_round(Gallery *gallery)
{
    return gallery->is_with_runner ? NULL : &gallery->round;
}

void gallery_hand_over(Gallery *gallery)
{
    gallery->is_with_runner = true;
    wake_pipe_signal(gallery->to_runner);
}

Gallery *gallery_create(const WakePipe *wake, Error *error)
{
    Gallery *gallery = memory_new(sizeof *gallery, error);
    if (!gallery)
        return NULL;
    if (!wake_pipe_open(&gallery->to_onlooker, error)) {
        free(gallery);
        return NULL;
    }
    gallery->to_runner = wake;
    gallery->edition = 1;
    return gallery;
}

void gallery_destroy(Gallery *gallery)
{
    if (!gallery)
        return;
    round_free(&gallery->round);
    wake_pipe_close(&gallery->to_onlooker);
    free(gallery);
}

void gallery_announce(Gallery *gallery)
{
    gallery->edition++;
    wake_pipe_signal(&gallery->to_onlooker);
}

void gallery_serve(Gallery *gallery, World *world)
{
    if (!gallery->is_with_runner)
        return;
    gallery->round.edition = gallery->edition;
    round_answer(&gallery->round, world);
    gallery->is_with_runner = false;
    wake_pipe_signal(&gallery->to_onlooker);
}
