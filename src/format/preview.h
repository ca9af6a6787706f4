/* The first lines of a file, tidied, for deciding what it is before reading it. */
#pragma once

#include "tlife/stream/line_source.h"

/* The lines lie end to end, each with its NUL. Start it zeroed. */
typedef struct {
    char *first, *end;
    /* The first line that is content and the second, or NULL. */
    const char *content[2];
    /* Whether this is all of the file. */
    bool whole;
} Preview;

/* Replaces the preview by one of about `size` bytes. */
bool preview_load(Preview *preview, LineSource *source, size_t size, Error *error);
void preview_free(Preview *preview);

/* Each gives NULL when there is no such line. */
const char *preview_next(const Preview *preview, const char *line);
/* The first that passes `test`, from `line` on, which may be NULL. */
const char *preview_find(const Preview *preview, const char *line, bool (*test)(const char *));

uint64_t preview_line_number(const Preview *preview, const char *line);
/* Whether a line is neither blank nor a remark. */
bool is_content(const char *line);
/* Whether no line but `line` is content. */
bool preview_has_only(const Preview *preview, const char *line);
