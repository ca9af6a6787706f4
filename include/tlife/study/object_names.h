/* What the built-in library calls things, under one rule. */
#pragma once

#include "tlife/life/pattern.h"
#include "tlife/life/rule.h"

typedef struct ObjectNames ObjectNames;

/* "lwss", which opens it, and "Lightweight spaceship". Both are empty for what has no name. */
typedef struct {
    char name[64], title[64];
} ObjectName;

ObjectNames *object_names_create(const Rule *rule, Error *error);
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
