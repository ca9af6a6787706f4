/*
 * What the readers share. Reading has two steps: each Syntax in turn looks for its own first line
 * in a preview, and the one that finds it then streams the file from that line on.
 */
#pragma once

#include "preview.h"
#include "scan.h"
#include "tlife/format/format.h"

typedef struct {
    const char *name;
    Report report;
    Document *document;
    LineSource *source;
    Preview preview;
    /* The line of the preview that the syntax found. */
    const char *found;
    /* The current one, tidied. */
    SourceLine line;
    bool line_is_unread;

    PatternBuilder *builder;
    /* The most memory that the cells may take. */
    uint64_t budget;
    Buffer comments;
    /* The top-left cell, if a remark gave it and so set has_position. */
    Point position;
    /* Whether the file says Grd=1, and whether it has the ending that it then must. */
    bool is_grd, is_closed;
    /* Whether the rule keeps history in further states, of which the odd ones are alive. */
    bool has_history;
    /* A rule that stood alone on a line above the cells, or NULL. */
    Rule *bare_rule;
    uint64_t skipped_lines, first_skipped_line;
    /* How much that is not cells has been taken in. */
    uint64_t text_bytes, rules_named;
} Reader;

typedef struct {
    const char *name;
    /* The line that this syntax starts at, or NULL if the file is not in it. */
    const char *(*find)(const Preview *preview);
    /* Reads to the end, and leaves the cells in the document or in the builder. */
    bool (*read)(Reader *reader);
    /* Whether only the look of the cells tells it, so that a damaged line could pass for prose. */
    bool unmarked;
} Syntax;

extern const Syntax macrocell_syntax, mcell_syntax, rle_syntax, life106_syntax, life105_syntax,
    dblife_syntax, bare_rle_syntax, picture_syntax, matrix_syntax, hash_picture_syntax;

/* "#Life 1.05" or "#Life 1.06". */
bool is_life_signature(const char *line);

/* In the order that they are tried. */
const Syntax *const *syntax_table(size_t *count);
/* format_read_memory() with one syntax only, which reads from line 1 if it finds no start. */
bool syntax_read_memory(const Syntax *syntax, const void *bytes, size_t length, Document *document,
                        Report report);

/* reader.c: lines, messages and cells. Functions that fail have set the error and return false. */

/* False at the end, and if the source failed, which the caller of Syntax.read looks for. */
bool reader_next(Reader *reader);
bool reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2);
/* Fails because of the character at `at`, which has no place in `what`. */
bool reader_fail_at(Reader *reader, const char *at, const char *what);
bool reader_fail_out_of_range(Reader *reader);
void reader_warn(Reader *reader, const char *format, ...) PRINTF_LIKE(2);
/* Fails if the cells, with `more` bytes, would pass the budget. */
bool reader_check_memory(Reader *reader, uint64_t more);
/* Adds the '.' and `alive` that `text` starts with as cells from *next on. Returns what follows. */
const char *reader_add_marks(Reader *reader, const char *text, char alive, Point *next);
/* Moves the builder's cells into the document, if they are not there yet. */
bool reader_collect(Reader *reader);
bool reader_move(Reader *reader, int64_t dx, int64_t dy);
/* Collects the cells and puts the middle of their box at the origin. */
bool reader_centre(Reader *reader);
/* Collects the cells and, if the grid could hold them all but does not, moves them into it. */
bool reader_nudge(Reader *reader);

/* remark.c: what a file says about its cells. */

/* With an optional boundary suffix. */
bool reader_set_rule(Reader *reader, const char *text);
/* The same, for a rule that can be done without: a failure sets only `error`. */
bool reader_try_rule(Reader *reader, const char *text, Error *error);
/* What follows "Rule:", "rule =" or the "Rule" of "Rule 23/3", or NULL. */
const char *labelled_rule(const char *text);
bool reader_set_generation(Reader *reader, const char *text);
bool reader_set_version(Reader *reader, const char *text);
/* Counts the current line as text, and fails once there is too much for any pattern. */
bool reader_count_text(Reader *reader);
bool reader_add_comment(Reader *reader, const char *text);
/* Takes in the current line, which starts with '#' or '!', with all its pieces. */
bool reader_remark(Reader *reader);

/* aside.c: the other lines that are not cells. */

/* Takes the rule from a "rule": "B3/S23" in the current line, if it has one. */
bool reader_json_rule(Reader *reader);
/* Takes in a line that is no part of the pattern: blank, a remark or prose. */
bool reader_aside(Reader *reader);
/* The same, but refuses one that looks like damaged cells. */
bool reader_aside_strictly(Reader *reader);
