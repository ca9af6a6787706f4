/* Pattern files: read by content, written by name. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/base/clock.h"
#include "tlife/life/document.h"

#include <stdio.h>

typedef enum {
    FORMAT_GRD,
    FORMAT_RLE,
    FORMAT_CELLS,
    FORMAT_LIFE105,
    FORMAT_LIFE106,
    FORMAT_MACROCELL,
    FORMAT_MATRIX,
    FORMAT_NEIGHBOURS,
    FORMAT_PNG,
    FORMAT_GIF,
    FORMAT_COUNT,
} Format;

const char *format_name(Format format);
bool format_parse(const char *name, Format *format, Error *error);
/* By extension. The error lists the extensions that are known. */
bool format_for_path(const char *path, Format *format, Error *error);
/* Whether a file so named is likely to hold a pattern, for listings. */
bool format_is_pattern_name(const char *path);
/* Whether `document`, saved in it, would open again with the same cells. */
bool format_keeps_cells(Format format, const Document *document);
/* Fails, naming the package to install, if this build cannot write it. */
bool format_check_available(Format format, Error *error);

/* The most that is read, after unpacking, and so the most that is written. */
#define FORMAT_SIZE_LIMIT (UINT64_C(1) << 30)

/* How a read or a write reports and is stopped. `cancel` and `warnings` may be NULL. */
typedef struct {
    const CancelFlag *cancel;
    Warnings *warnings;
    Error *error;
} Report;

/*
 * Each fills in *document, or on failure leaves it blank. Its cells are inside its boundary and
 * have states that its rule has. Messages begin "NAME:LINE: " or "NAME: ". A path that does not
 * exist gives ERROR_NOT_FOUND.
 */
bool format_read_path(const char *path, Document *document, Report report);
bool format_read_descriptor(int descriptor, const char *name, Document *document, Report report);
bool format_read_memory(const void *bytes, size_t length, const char *name, Document *document,
                        Report report);

/*
 * Colours as 0xRRGGBB, for the states to which the rule gives no colour of its own. Dying states
 * fade from `dying` towards `dead`, and marks are a faint shade of `dying`.
 */
typedef struct {
    uint32_t dead, alive, dying, grid;
} Palette;

enum { IMAGE_MAX_CELL_SIZE = 256 };

/* Zeroed, these are the defaults. */
typedef struct {
    /* Pixels a cell; 0 chooses. Made smaller, with a warning, if the image would be too large. */
    int cell_size;
    /* NULL for the default colours. */
    const Palette *palette;
} ImageOptions;

/* Each warns of what `format` cannot hold. `image` may be NULL. Saving is atomic. */
bool format_save(const char *path, Format format, const Document *document,
                 const ImageOptions *image, Report report);
bool format_write(FILE *stream, Format format, const Document *document, const ImageOptions *image,
                  Report report);
bool format_write_buffer(Buffer *buffer, Format format, const Document *document, Report report);
