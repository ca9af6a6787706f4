/* Where `tlife run` writes its pattern, and in which format. */
#pragma once

#include "options.h"

#include "tlife/base/path.h"
#include "tlife/world/universe.h"

typedef struct {
    /* False when --stats takes the pattern's place. */
    bool is_wanted;
    /* NULL for standard output. */
    const char *path;
    Format format;
    int cell_size;
    Palette palette;
} Output;

/* Refuses now, rather than after a long run, what could not be written. */
bool output_plan(Output *output, const Options *options, Error *error);
ImageOptions output_image(const Output *output);
bool output_write(const Output *output, Universe *universe, Report report);
/*
 * Keeps a run that stopped early in a new file, such as NAME.gen1234.rle: beside the one that was
 * asked for, or in the current folder if that is no ordinary file.
 */
bool output_rescue(const Output *output, Universe *universe, Path *path, Report report);
