/*
 * Writes the JSON fields that several reports share. Users' scripts read these fields, so their
 * names and forms must not change.
 */
#pragma once

#include "tlife/base/json.h"
#include "tlife/life/boundary.h"

/* Adds [left, top, width, height], or null for an empty rectangle. */
void json_add_rect(Json *json, const char *key, Rect rect);
/* Adds "boundary" and "size", and "topology" if the edges are twisted or shifted. */
void json_add_boundary(Json *json, const Boundary *boundary);
