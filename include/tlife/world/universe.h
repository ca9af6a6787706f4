/*
 * A universe is an engine together with its rule, its boundary, its rain, and the pattern's name
 * and comments. It has no undo. world.h adds that.
 */
#pragma once

#include "tlife/base/json.h"
#include "tlife/engine/engine.h"
#include "tlife/life/annotations.h"
#include "tlife/life/document.h"

typedef struct Universe Universe;

/*
 * Rain adds `count` random cells at each generation that is a multiple of `interval`. If either
 * number is 0, there is no rain.
 */
typedef struct {
    uint64_t count, interval;
    /*
     * Where the cells fall along an axis that is unbounded. If this is empty, the bounding box of
     * the cells at that moment is used.
     */
    Rect area;
} Rain;

static inline bool rain_is_on(Rain rain)
{
    return rain.count && rain.interval;
}

/* Fails if the kind of engine in `options` cannot run the document. `seed` decides the rain. */
Universe *universe_create(const Document *document, const EngineOptions *options, uint64_t seed,
                          Error *error);
/* Does the same, but falls back to another kind of engine as universe_load() does. */
Universe *universe_create_with_fallback(const Document *document, const EngineOptions *options,
                                        uint64_t seed, Error *error);
/* Does nothing if `universe` is NULL. */
void universe_destroy(Universe *universe);

/*
 * Replaces the contents by those of `document`, and keeps the rain. On failure nothing changes. If
 * the kind of engine that was asked for cannot run the new rule or boundary, the engine is chosen
 * automatically until a later load makes that kind possible again.
 */
bool universe_load(Universe *universe, const Document *document, Error *error);
/* Copies the present cells, generation and metadata into *document, which the caller frees. */
bool universe_document(Universe *universe, Document *document, Error *error);

/*
 * Has the engine share its memory limit with the others in `pool`, or with NULL ends that. It
 * fails, and is then in no pool, if they leave too little for what it has already.
 */
bool universe_share_memory(Universe *universe, MemoryPool *pool, Error *error);
/* The bytes that the engine's large structures take. */
uint64_t universe_engine_bytes(const Universe *universe);
/* Moves the cells to a new engine, which frees any cached results. On failure nothing changes. */
bool universe_free_cache(Universe *universe, Error *error);

/* Adds the fields of `--stats` to an object that is open in `json`. */
void universe_add_json_fields(const Universe *universe, Json *json);

/* Returns the engine, which is valid until the next load. */
Engine *universe_engine(const Universe *universe);
/*
 * Returns the rule, boundary, name and comments. Its cells and generation are not kept up to date.
 */
const Document *universe_metadata(const Universe *universe);
/* Those of the comments, or NULL. They are valid until the next load. */
const Annotations *universe_annotations(const Universe *universe);
uint64_t universe_seed(const Universe *universe);
/* Returns the engine options. The caller may change them, which takes effect at the next load. */
EngineOptions *universe_options(Universe *universe);

Rain universe_rain(const Universe *universe);
void universe_set_rain(Universe *universe, Rain rain);
/*
 * Returns the rectangle in which random cells fall. That is the whole grid along a bounded axis,
 * and `area` along an unbounded one. An empty `area` stands for the bounding box of the cells.
 */
Rect universe_random_area(Universe *universe, Rect area);

/*
 * Steps the engine as engine_step() does, and adds the rain. The resulting cells are the same
 * however the generations are divided among calls.
 */
bool universe_step(Universe *universe, uint64_t generations, const StepLimit *limit, Error *error);
