/*
 * A copy of the first lines of a file, with their markup stripped. The syntaxes search it to decide
 * what the file is before any of it is consumed.
 */
#pragma once

#include "tlife/stream/line_source.h"

/* Start it zeroed. */
typedef struct {
    /* The lines are stored one after another from `first` up to `end`, each ending in a NUL. */
    char *first, *end;
    /* The first two lines for which is_content() is true, or NULL where there is none. */
    const char *content[2];
    bool is_whole_file;
} FilePreview;

/* Replaces the preview with one of about the first `size` bytes of `source`. */
bool preview_load(FilePreview *preview, LineSource *source, size_t size, Error *error);
void preview_free(FilePreview *preview);

/* Returns the line after `line`, or NULL if that is the last. */
const char *preview_next(const FilePreview *preview, const char *line);
/*
 * Returns the first line from `line` on that is not empty and passes `test`. Returns NULL if there
 * is none, or if `line` is NULL.
 */
const char *preview_find(const FilePreview *preview, const char *line, bool (*test)(const char *));

/* The first line is number 1. */
uint64_t preview_line_number(const FilePreview *preview, const char *line);
/* Whether a line is neither blank nor a comment. */
bool is_content(const char *line);
/* Whether every line other than `line`, which may be NULL, is blank or a comment. */
bool preview_has_only(const FilePreview *preview, const char *line);
