/*
 * Reads and writes pattern files. A reader recognises the format by the file's content, and a
 * writer is told the format, which usually comes from the file's extension.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/image/image.h"
#include "tlife/life/document.h"
#include "tlife/stream/report.h"

#include <stdio.h>

/*
 * In RLE and MCell the letters 'A' to 'X' are states 1 to 24. A prefix letter before them gives
 * higher states: in RLE, 'p' adds 24, 'q' adds 48, and so on.
 */
enum { STATES_PER_PREFIX = 24 };

/* The formats that can be written. */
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
    FORMAT_KITTY,
    FORMAT_SIXEL,
    FORMAT_COUNT,
} Format;

/* What reading a file showed about the file itself. A zeroed one describes an unwritable file. */
typedef struct {
    /*
     * Whether the content is in a format that tlife writes, and if so which, whatever the file's
     * name says. MCell, dblife, CSV, a pattern in HTML or among prose, and a file of several
     * patterns are not.
     */
    bool is_writable;
    Format format;
    /* tlife reads gzip, but does not write it. */
    bool is_gzipped;
    /*
     * Whether reading dropped, guessed or converted something, so that writing the document back
     * would not restore it. Layout does not count: spacing, line ends, the encoding, the spelling
     * of the rule, and dead cells around the pattern.
     */
    bool is_lossy;
} FileInfo;

/* The name that users type for a format, such as "rle". format_parse() also accepts synonyms. */
const char *format_name(Format format);
bool format_parse(const char *name, Format *format, Error *error);
/* Chooses the format by the extension of `path`. The error lists the known extensions. */
bool format_for_path(const char *path, Format *format, Error *error);
/* Whether the format is an image, which cannot be opened again. */
bool format_is_picture(Format format);
/* Whether `path` has an extension that pattern files have. File listings use it as a filter. */
bool format_is_pattern_name(const char *path);
/* Whether the extension of `path` is .grd, in any case. */
bool format_is_grd_name(const char *path);
/* Whether `document`, if saved in `format`, would open again with the same cells. */
bool format_keeps_cells(Format format, const Document *document);
/*
 * Whether `format` holds all of `document`: its cells and their states, the rule, the boundary, the
 * position in a bounded grid, the name and the comments. The position on the plane does not count,
 * nor does the generation unless the cells depend on it. A save can still fail for its size.
 */
bool format_is_lossless(Format format, const Document *document);
/* Whether tlife writes this kind of file, and reading it left nothing out. */
bool file_info_is_rewritable(const FileInfo *file);
/*
 * Whether saving `document` in `file->format`, over the file that `file` describes, loses nothing
 * of the document, and nothing of the file that reading left out.
 */
bool format_can_write_back(const FileInfo *file, const Document *document);
/* Fails, naming the package to install, if this build cannot write `format`. */
bool format_check_available(Format format, Error *error);

/*
 * Each reads a pattern into *document, which is left blank on failure. On success the cells are
 * inside the document's boundary, and have only states that its rule has.
 *
 * Errors and warnings begin with "NAME:LINE: " or "NAME: ". A path that does not exist gives
 * ERROR_NOT_FOUND. The limits on size are in tlife/stream/limits.h.
 */
bool format_read_path(const char *path, Document *document, Report report);
bool format_read_memory(const void *bytes, size_t length, const char *name, Document *document,
                        Report report);
/* Does what format_read_path() does, and describes the file in *info, which is zero on failure. */
bool format_read_path_info(const char *path, Document *document, FileInfo *info, Report report);

/*
 * Each writes `document`, and warns about any part of it that `format` cannot hold. `image` matters
 * only to pictures, and may be NULL. format_save() replaces the file atomically, and
 * format_write_buffer() appends to the buffer.
 */
bool format_save(const char *path, Format format, const Document *document,
                 const ImageOptions *image, Report report);
bool format_write(FILE *stream, Format format, const Document *document, const ImageOptions *image,
                  Report report);
bool format_write_buffer(Buffer *buffer, Format format, const Document *document, Report report);
/*
 * Appends RLE that is only a header line and the cells, as Golly puts it on the clipboard. It
 * covers the document's `frame`, which must hold all the cells.
 */
bool format_write_bare_rle(Buffer *buffer, const Document *document, Report report);
