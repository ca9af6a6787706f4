/* The starting position that a command line asks for, made alike for every subcommand. */
#pragma once

#include "options.h"

#include "tlife/library/library.h"
#include "tlife/world/universe.h"

typedef struct {
    Document document;
    SourceFile source;
    /* False when none was named, or `source` is a file that is yet to be made. */
    bool has_pattern;
} Start;

/*
 * Opens PATTERN or --seed; with neither, the document is blank. With `may_be_new`, so it is for a
 * .grd path that does not exist. Whatever the result, end with start_free().
 */
bool start_load(Start *start, const Options *options, bool may_be_new, Report report);
void start_free(Start *start);

/*
 * Applies the options of GROUPS_UNIVERSE and GROUP_RAIN, all but --generations, which is for the
 * caller to show the progress of. `window` is the grid that fills the editor's window at the
 * starting zoom, or NULL without a screen. The document is used up; the rest of `start` stays.
 */
Universe *start_build(Start *start, const Options *options, const Size *window, Report report);

/* Whether the editor starts playing, rather than paused. */
bool start_is_playing(const Options *options);
