/* A table that gives the common names of objects under one rule, such as "glider" for xq4_153. */
#pragma once

#include "tlife/life/document.h"

typedef struct ObjectNames ObjectNames;

/* "lwss", which opens it, and "Lightweight spaceship". Both are empty for what has no name. */
typedef struct {
    char name[64], title[64];
} ObjectName;

/* Which generations of a pattern go by its name. */
typedef enum {
    /* Every phase, as for an oscillator, a spaceship, a gun or a puffer. */
    MATCH_ANY_PHASE,
    /* Only the cells as they were given, as for a methuselah. */
    MATCH_FIRST_PHASE,
} PhaseMatch;

/* Returns an empty table, which keeps its own reference to `rule`. */
ObjectNames *object_names_create(const Rule *rule, Error *error);
/*
 * Adds the document's cells under `name`, with the document's own name as the title. A document
 * with another rule than the table's is ignored, and so is a rule that is not of the 3x3 family.
 * After a failure the table can only be destroyed.
 */
bool object_names_add(ObjectNames *names, const char *name, const Document *document,
                      PhaseMatch match, Error *error);
/* Takes NULL. */
void object_names_destroy(ObjectNames *names);

/* Of a still life, an oscillator or a spaceship. The codes that name no cells get only a title. */
ObjectName object_name_of_code(const ObjectNames *names, const char *code);
/*
 * Of cells on the plane at `generation`, in any orientation: any phase of what is periodic, a gun
 * or a puffer, and the first of anything else.
 */
bool object_name_of_cells(const ObjectNames *names, const Pattern *cells, uint64_t generation,
                          ObjectName *name, Error *error);
