/* An engine with what it runs under: rule, boundary, rain, and the pattern's name and comments. */
#pragma once

#include "tlife/base/json.h"
#include "tlife/engine/engine.h"
#include "tlife/life/document.h"

typedef struct Universe Universe;

/* `count` random cells are added on reaching each multiple of `interval`. 0 in either is none. */
typedef struct {
    uint64_t count, interval;
    /* Where they fall along an unbounded side. If empty, the box of the cells at the time. */
    Rect area;
} Rain;

static inline bool rain_is_on(Rain rain)
{
    return rain.count && rain.interval;
}

Universe *universe_create(const Document *document, const EngineOptions *options, uint64_t seed,
                          Error *error);
/* Takes NULL. */
void universe_destroy(Universe *universe);

/*
 * Becomes `document`, or stays as it was. The rain is kept. Where the kind of engine that was
 * asked for cannot run the new rule or boundary, the choice is automatic for as long.
 */
bool universe_load(Universe *universe, const Document *document, Error *error);
/* Everything about it now, for document_free(). */
bool universe_document(Universe *universe, Document *document, Error *error);

/* Adds the fields of `--stats` to an object that is open in `json`. */
void universe_add_json_fields(const Universe *universe, Json *json);

/* Valid until the next load. */
Engine *universe_engine(const Universe *universe);
/* Rule, boundary, name and comments; its cells and generation are not kept up. */
const Document *universe_metadata(const Universe *universe);
uint64_t universe_seed(const Universe *universe);
/* The options for the engine of the next load, which may be changed. */
EngineOptions *universe_options(Universe *universe);

Rain universe_rain(const Universe *universe);
void universe_set_rain(Universe *universe, Rain rain);
/* Where random cells fall: the grid, or along an unbounded side `area`, as in Rain. */
Rect universe_random_area(Universe *universe, Rect area);

/* As engine_step(), with rain. The same generations give the same cells however they are split. */
bool universe_step(Universe *universe, uint64_t generations, const StepLimit *limit, Error *error);
