/* The inside of a World, shared by world*.c and edit.c. */
#pragma once

#include "history.h"
#include "tlife/identify/period_detector.h"
#include "tlife/world/world.h"

enum { SAVES_REMEMBERED = 32 };

typedef struct {
    uint64_t file, revision;
    /* Whether the file holds the drawing itself, and not a generation that came of it. */
    bool as_drawn;
} Saved;

struct World {
    Universe *universe;
    /* The engine's cells, or NULL once it has run on. */
    Pattern *cells;
    RevisionState standing;
    History history;
    uint64_t loads_made, revisions_made, keys_made;
    Saved saved[SAVES_REMEMBERED];
    size_t save_count;

    bool playing;
    /* Whether the latest change is a run that further generations belong to. */
    bool run_is_open;
    /* Time spent stepping since the last checkpoint, and what that checkpoint cost. */
    Nanoseconds unsaved_work, checkpoint_cost;
    /* What the stroke in progress draws. */
    uint8_t brush;

    /* Made when play needs it, and dropped by whatever gives the world another future. */
    PeriodDetector *watch;
    bool auto_pauses;

    bool has_notice, told_of_trimming;
    Error notice;
};

void world_note_edit(World *world);
/* Makes the present cells, which must be at hand, the starting position. */
void world_make_start(World *world);
/* Borrows everything from the world and from `cells`. */
Document world_with(const World *world, const Pattern *cells, uint64_t generation);
/* The cells that a universe of this rule and boundary can hold. */
Pattern *cells_fitted(const Pattern *cells, const Document *universe);
/* Gives the engine `after`, which differs from the present cells only in `area`. */
bool world_put(World *world, const Pattern *after, Rect area, Error *error);

/* The present, for a change that is about to be made; history then has room for it. */
bool world_capture(World *world, Moment *moment, Error *error);
/* Records a change that has been made, whose moment is from world_capture(). */
void world_record(World *world, Change change);
void world_drop_watch(World *world);
void world_trim_history(World *world);
void world_notify(World *world, const char *format, ...) PRINTF_LIKE(2);
