/* Reading and writing in memory, for the tests of formats. */
#pragma once

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/format/format.h"

typedef struct {
    Document document;
    bool read;
    Error error;
    /* Each followed by '\n'. */
    char warnings[2048];
} Opened;

/* A file, the cells that it holds, and part of its warning, or NULL if it must give none. */
typedef struct {
    const char *text, *picture, *warning;
} Reading;

/* A file and part of the message that refuses it. */
typedef struct {
    const char *text, *message;
} Refusal;

/* The file is called "in". */
Opened open_bytes(const void *bytes, size_t length);
/* Fails the test unless it opens. For document_free(). */
Document open_text(const char *text);
void assert_reading(Reading reading);
void assert_refusal(Refusal refusal);
void assert_rule(const Document *document, const char *rule_and_suffix);
void assert_corner(const Document *document, int64_t x, int64_t y);

/* Takes over `cells`. */
Document document_of(Pattern *cells, const char *rule_and_suffix);
/* Valid until the next call, as is written_warnings(). */
const char *written(const Document *document, Format format);
const char *written_warnings(void);
