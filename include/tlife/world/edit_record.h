/*
 * Remembers which cells one person's edit changed, so that it can be taken back while the edits
 * that others have made since then stay. The world's own undo can only take back the latest.
 */
#pragma once

#include "tlife/world/world.h"

/* A zeroed record is empty. End with edit_record_clear(). */
typedef struct {
    /* The cells that changed, in state 1, and the states that they had before and after. */
    Pattern *changed, *before, *after;
    /* The record means nothing once any of these has changed. */
    uint64_t generation, start_revision;
    Rule *rule;
} EditRecord;

void edit_record_clear(EditRecord *record);
/*
 * Adds what has changed in the world since its cells were `before`. What was recorded before the
 * world last ran, restarted or changed its rule is forgotten, and so is everything if this fails.
 */
bool edit_record_add(EditRecord *record, World *world, const Pattern *before, Error *error);
/*
 * Restores each recorded cell that nobody has changed since, as a new change with this label, and
 * clears the record. It fails with ERROR_NOT_FOUND if there is no such cell, or if the world has
 * run, restarted or changed its rule since.
 */
bool edit_record_take_back(EditRecord *record, World *world, const char *label, Error *error);
