/* The writers of the pattern formats, and the helpers that they share. */
#pragma once

#include "tlife/format/format.h"
#include "tlife/stream/sink.h"

#include <string.h>

/* Each line of `text`, which may be NULL, made printable and after `prefix`. */
void sink_comments(Sink *sink, const char *prefix, const char *text);
/* The same, but always on one line. */
void sink_name(Sink *sink, const char *prefix, const char *name);
/* The rule and its boundary suffix, as Golly writes them. */
void sink_rule(Sink *sink, const Document *document);
/* Every run of `cells`, until the sink fails. */
bool sink_runs(Sink *sink, const Pattern *cells, RunVisitor *visit, void *context);
/* Fails if `bytes`, a size that the file would reach, is over the limit. */
bool sink_expect(Sink *sink, uint128 bytes);
/* The same for a line for each row of `rect`, with `cell_bytes` for each cell. */
bool sink_expect_rows(Sink *sink, Rect rect, unsigned cell_bytes);

/* Writes digits with no NUL, and returns their end. */
char *spell_number(char *to, uint64_t number);

/* What a pattern comes to when its shared parts are written out each time. */
typedef struct {
    uint64_t blocks, runs;
    uint64_t distinct_blocks;
} Extent;

/* Costs what the distinct nodes cost. A run counts once in each block. Counts stop at 2^32 - 1. */
bool extent_measure(const Pattern *cells, Extent *extent, Error *error);

#define GOLLY_INVERTS_WARNING \
    "on a bounded grid tlife shows the true states of a B0 rule, and Golly inverts them"

static inline bool golly_inverts(const Document *document)
{
    return boundary_runs_b0_directly(&document->boundary, document->rule);
}

static inline bool grd_has_generation(const Document *document)
{
    return document_is_inverted(document) || (document->keeps_generation && document->generation);
}

typedef bool Writer(Sink *sink, const Document *document, const ImageOptions *image);

Writer grd_write, rle_write, plaintext_write, life105_write, life106_write, macrocell_write,
    matrix_write, neighbours_write;
/* The macrocell body of a .grd. */
bool macrocell_write_grd(Sink *sink, const Document *document);
/* The box as rows of '.' and `alive`, with no dots after a row's last cell. */
bool plaintext_write_rows(Sink *sink, const Pattern *cells, char alive);
