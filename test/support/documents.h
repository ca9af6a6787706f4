/* Reads and writes pattern files in memory, for the tests of streams, formats and images. */
#pragma once

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/format/format.h"

typedef struct {
    Document document;
    bool succeeded;
    Error error;
    /* All the warnings, each followed by '\n'. */
    char warnings[2048];
} ReadResult;

/*
 * The text of a file, the cells that it must give as picture_of() draws them, and a part of the
 * warning that it must give. `warning` is NULL if there must be none.
 */
typedef struct {
    const char *text, *picture, *warning;
} ReadCase;

/* The text of a file that must not open, and a part of the error message that it must give. */
typedef struct {
    const char *text, *message;
} ErrorCase;

/* Reads a file from memory. Messages call the file "in". */
ReadResult read_bytes(const void *bytes, size_t length);
/* Reads a file that must open. The caller frees the result with document_free(). */
Document read_document(const char *text);
void assert_reads(ReadCase expected);
void assert_read_fails(ErrorCase expected);
void assert_rule(const Document *document, const char *rule_and_suffix);
void assert_corner(const Document *document, int64_t x, int64_t y);

/* Makes a document, which takes ownership of `cells`. */
Document document_of(Pattern *cells, const char *rule_and_suffix);
/* The text of `document` when written in `format`. It is valid until the next call. */
const char *written(const Document *document, Format format);
/* The warnings from the last call of written(), each followed by '\n'. */
const char *written_warnings(void);
