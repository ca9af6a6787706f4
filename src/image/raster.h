/* Draws cells as an image with a palette, for PNG and GIF. */
#pragma once

#include "tlife/image/image.h"

enum { RASTER_COLOURS = 256 };

typedef struct {
    SampleWindow window;
    /* Pixels a dot, and whether lines part the dots. */
    int32_t scale;
    bool lined;
    int32_t width, height;
    uint8_t colours[RASTER_COLOURS][3];
    int colour_count;
    /* Whether the cell size that was asked for had to be reduced. */
    bool reduced;
    Sample sample;
    /* Indices into `colours`, row by row. */
    uint8_t *pixels;
} Raster;

/* Lays out an image of the grid, or of `box` with a margin. Free it even if this fails. */
bool raster_open(Raster *raster, const Document *document, Rect box, const ImageOptions *options,
                 Error *error);
bool raster_draw(Raster *raster, const Pattern *cells, Error *error);
/* Says so if a pixel stands for several cells, or cells are smaller than was asked. */
void raster_warn(const Raster *raster, Warnings *warnings);
void raster_free(Raster *raster);
