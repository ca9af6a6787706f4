/* The writers of the pattern formats, and the helpers that they share. */
#pragma once

#include "tlife/format/format.h"
#include "tlife/stream/sink.h"

#include <string.h>

/*
 * Writes `document` to `sink` in one format. Only the writers of images use `image`. A writer may
 * return true although the sink has failed, so the caller must also check sink_flush().
 */
typedef bool FormatWriter(Sink *sink, const Document *document, const ImageOptions *image);

FormatWriter grd_write, rle_write, plaintext_write, life105_write, life106_write, macrocell_write,
    matrix_write, neighbours_write;
/* Writes a whole .grd file in its macrocell form. */
bool macrocell_write_grd(Sink *sink, const Document *document);
/* Writes the bounding box as rows of '.' and `alive`, with no dots after a row's last live cell. */
bool plaintext_write_rows(Sink *sink, const Pattern *cells, char alive);

/*
 * Writes each line of `text`, made printable, with `prefix` before it. `text` may be NULL. If
 * `author_prefix` is not NULL, it replaces both `prefix` and the label on a line with AUTHOR_LABEL.
 */
void sink_comments(Sink *sink, const char *prefix, const char *author_prefix, const char *text);
/* Writes `name`, made printable, on one line after `prefix`. Writes nothing for NULL or "". */
void sink_name(Sink *sink, const char *prefix, const char *name);
/* Writes the rule and its boundary suffix, as Golly spells them. */
void sink_rule(Sink *sink, const Document *document);
/*
 * Calls `visit` for each run of `cells`. `visit` must return false only once the sink has failed.
 */
bool sink_runs(Sink *sink, const Pattern *cells, RunVisitor *visit, void *context);
/* Fails if `bytes`, the expected size of the file, is over the limit. Call it before writing. */
bool sink_check_size(Sink *sink, uint128 bytes);
/* Fails if a line for each row of `rect`, with `cell_bytes` for each cell, is over the limit. */
bool sink_check_size_of_rows(Sink *sink, Rect rect, unsigned cell_bytes);

/* Writes `number` in decimal at `to`, with no NUL, and returns the end of the digits. */
char *put_number(char *to, uint64_t number);

/* The size of a pattern when each part that its quadtree shares is counted every time it occurs. */
typedef struct {
    /* Its blocks of 64x64 cells, and its runs. A run that crosses blocks counts once in each. */
    uint64_t blocks, runs;
    /* Its blocks, with each shared one counted only once. */
    uint64_t distinct_blocks;
} ExpandedSize;

/*
 * Takes time in proportion to the number of distinct nodes. `blocks` and `runs` stop at 2^32 - 1.
 */
bool measure_expanded_size(const Pattern *cells, ExpandedSize *size, Error *error);

/* Writes the keys that mark a .grd file, with a space before each. */
void sink_grd_keys(Sink *sink, const Document *document);

/*
 * Whether a .grd of this document states its generation. A .grd is normally a starting pattern,
 * but inverted cells cannot be understood without the generation.
 */
static inline bool grd_has_generation(const Document *document)
{
    return document_is_inverted(document) || (document->keeps_generation && document->generation);
}
