/* Writes a PNG image with libpng. */
#include "tlife/image/image.h"

#include "raster.h"

bool image_check_png_available(Error *error)
{
    return HAVE_PNG || error_set(error, "tlife was built without PNG support; install libpng-dev "
                                        "(libpng) and rebuild tlife");
}

#if HAVE_PNG
#include "tlife/base/memory.h"

#include <png.h>
#include <stdlib.h>

static bool encode(Sink *sink, const Raster *raster)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)raster->width,
        .height = (png_uint_32)raster->height,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = (png_uint_32)raster->colour_count,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = memory_alloc(size, 1);
    if (!bytes)
        return error_no_memory(sink->report.error);
    const bool encoded =
        png_image_write_to_memory(&image, bytes, &size, 0, raster->pixels, 0, raster->colours);
    if (encoded)
        sink_add(sink, bytes, size);
    free(bytes);
    return encoded ||
           error_set(sink->report.error, "cannot create the PNG image: %s", image.message);
}

bool image_write_png(Sink *sink, const Document *document, const ImageOptions *options)
{
    Raster raster;
    Error *error = sink->report.error;
    const bool written =
        raster_open(&raster, document, pattern_box(document->cells), options, error) &&
        raster_draw(&raster, document->cells, error) && encode(sink, &raster);
    if (written)
        raster_warn(&raster, sink->report.warnings);
    raster_free(&raster);
    return written;
}
#else
bool image_write_png(Sink *sink, const Document *document, const ImageOptions *options)
{
    (void)document, (void)options;
    return image_check_png_available(sink->report.error);
}
#endif
