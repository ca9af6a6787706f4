/* Loads documents into an engine, replacing the engine when it must, and steps it with rain. */
#include "tlife/world/universe.h"

#include "tlife/base/memory.h"
#include "tlife/world/random_cells.h"

#include <stdlib.h>

struct Universe {
    Engine *engine;
    /* The options for the next engine, and the options that the present engine was made with. */
    EngineOptions options, options_in_use;
    /* Whether another kind of engine is used when the one that was asked for cannot be. */
    bool may_fall_back;
    MemoryAccount account;
    Document metadata;
    Annotations *annotations;
    uint64_t seed;
    Rain rain;
};

static bool options_equal(const EngineOptions *a, const EngineOptions *b)
{
    return a->kind == b->kind && a->kernel == b->kernel && a->threads == b->threads &&
           a->memory == b->memory;
}

/* Reusing the engine saves the memory of a second grid, and keeps HashLife's cached results. */
static bool can_reuse_engine(const Universe *universe, const Document *document)
{
    return universe->engine && options_equal(&universe->options, &universe->options_in_use) &&
           rule_equal(universe->metadata.rule, document->rule) &&
           boundary_equal(&universe->metadata.boundary, &document->boundary);
}

static Engine *make_engine(Universe *universe, const Document *document, Error *error)
{
    EngineOptions options = universe->options;
    options.account = &universe->account;
    Engine *engine = engine_create(&options, document->rule, &document->boundary, error);
    if (engine || !universe->may_fall_back || options.kind == ENGINE_AUTO)
        return engine;
    options.kind = ENGINE_AUTO;
    return engine_create(&options, document->rule, &document->boundary, error);
}

static bool replace_engine(Universe *universe, const Document *document, Error *error)
{
    Engine *engine = make_engine(universe, document, error);
    if (!engine)
        return false;
    if (!engine_restart(engine, document->cells, document->generation, error)) {
        engine_destroy(engine);
        return false;
    }
    engine_destroy(universe->engine);
    universe->engine = engine;
    universe->options_in_use = universe->options;
    return true;
}

static bool load_cells(Universe *universe, const Document *document, Error *error)
{
    return can_reuse_engine(universe, document)
               ? engine_restart(universe->engine, document->cells, document->generation, error)
               : replace_engine(universe, document, error);
}

bool universe_load(Universe *universe, const Document *document, Error *error)
{
    Document metadata;
    Annotations *annotations = NULL;
    if (!document_copy(&metadata, document, error) ||
        !annotations_read(metadata.comments, &annotations, error) ||
        !load_cells(universe, document, error)) {
        annotations_release(annotations);
        document_free(&metadata);
        return false;
    }
    pattern_replace(&metadata.cells, pattern_empty());
    document_free(&universe->metadata);
    universe->metadata = metadata;
    annotations_release(universe->annotations);
    universe->annotations = annotations;
    return true;
}

static Universe *create(const Document *document, const EngineOptions *options, uint64_t seed,
                        bool may_fall_back, Error *error)
{
    Universe *universe = memory_new(sizeof *universe, error);
    if (!universe)
        return NULL;
    *universe = (Universe){.options = *options,
                           .may_fall_back = may_fall_back,
                           .metadata = document_blank(),
                           .seed = seed};
    if (!universe_load(universe, document, error)) {
        universe_destroy(universe);
        return NULL;
    }
    universe->may_fall_back = true;
    return universe;
}

Universe *universe_create(const Document *document, const EngineOptions *options, uint64_t seed,
                          Error *error)
{
    return create(document, options, seed, false, error);
}

Universe *universe_create_with_fallback(const Document *document, const EngineOptions *options,
                                        uint64_t seed, Error *error)
{
    return create(document, options, seed, true, error);
}

void universe_destroy(Universe *universe)
{
    if (!universe)
        return;
    engine_destroy(universe->engine);
    memory_account_move(&universe->account, NULL);
    document_free(&universe->metadata);
    annotations_release(universe->annotations);
    free(universe);
}

bool universe_document(Universe *universe, Document *document, Error *error)
{
    if (!document_copy(document, &universe->metadata, error))
        return false;
    Pattern *cells = engine_get_cells(universe->engine, boundary_rect(&document->boundary), error);
    if (!cells) {
        document_free(document);
        return false;
    }
    pattern_replace(&document->cells, cells);
    document->generation = engine_generation(universe->engine);
    return true;
}

bool universe_share_memory(Universe *universe, MemoryPool *pool, Error *error)
{
    MemoryAccount *account = &universe->account;
    memory_account_move(account, pool);
    const uint64_t room = memory_account_room(account, engine_memory_limit(universe->engine));
    if (!memory_account_is_shared(account) || account->bytes <= room)
        return true;
    memory_account_move(account, NULL);
    return error_set_kind(error, ERROR_NO_MEMORY,
                          "out of memory: this needs %s, and the other open patterns leave %s",
                          number_bytes(account->bytes).text, number_bytes(room).text);
}

uint64_t universe_engine_bytes(const Universe *universe)
{
    return universe->account.bytes;
}

bool universe_free_cache(Universe *universe, Error *error)
{
    Document document;
    const bool freed =
        universe_document(universe, &document, error) && replace_engine(universe, &document, error);
    document_free(&document);
    return freed;
}

Engine *universe_engine(const Universe *universe)
{
    return universe->engine;
}

const Document *universe_metadata(const Universe *universe)
{
    return &universe->metadata;
}

const Annotations *universe_annotations(const Universe *universe)
{
    return universe->annotations;
}

uint64_t universe_seed(const Universe *universe)
{
    return universe->seed;
}

EngineOptions *universe_options(Universe *universe)
{
    return &universe->options;
}

Rain universe_rain(const Universe *universe)
{
    return universe->rain;
}

void universe_set_rain(Universe *universe, Rain rain)
{
    universe->rain = rain;
}

Rect universe_random_area(Universe *universe, Rect area)
{
    const Boundary *boundary = &universe->metadata.boundary;
    if (!boundary_is_finite(boundary) && rect_is_empty(area))
        area = engine_box(universe->engine);
    return rect_intersection(boundary_rect_over(boundary, area), RECT_ALL);
}

/* Adding the rain cannot be cancelled, since it is part of the generation that has been reached. */
static bool add_rain(Universe *universe, Error *error)
{
    const uint64_t generation = engine_generation(universe->engine);
    return random_cells_add(
        universe->engine, universe_random_area(universe, universe->rain.area), universe->rain.count,
        random_cells_key(universe->seed, RANDOM_FOR_RAIN, generation), NULL, error);
}

bool universe_step(Universe *universe, uint64_t generations, const StepLimit *limit, Error *error)
{
    Engine *engine = universe->engine;
    const Rain *rain = &universe->rain;
    if (!rain_is_on(*rain))
        return engine_step(engine, generations, limit, error);

    while (generations) {
        const uint64_t before = engine_generation(engine);
        const uint64_t until_rain = rain->interval - before % rain->interval;
        if (!engine_step(engine, MIN(generations, until_rain), limit, error))
            return false;
        const uint64_t done = engine_generation(engine) - before;
        if (done == until_rain && !add_rain(universe, error))
            return false;
        if (limit && step_limit_reached(limit))
            break;
        generations -= done;
    }
    return true;
}
