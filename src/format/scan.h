/*
 * Small helpers for parsing a line of text. Each take...() function skips leading spaces and then
 * tries to match. It advances *at past a match, and leaves *at alone if there is none.
 */
#pragma once

#include "tlife/base/ascii.h"

#include <stdint.h>
#include <string.h>

#define SPACES " \t"

static inline const char *skip_spaces(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static inline bool is_blank(const char *text)
{
    return !*skip_spaces(text);
}

/* Whether every character of `text` is in `set`. */
static inline bool has_only(const char *text, const char *set)
{
    return !text[strspn(text, set)];
}

/* Whether the first character after any spaces is '#' or '!'. */
bool is_comment(const char *text);
/* Whether `text` starts with `prefix`, ignoring leading spaces and case. */
bool begins_with(const char *text, const char *prefix);
/* Matches `token`, ignoring case. */
bool take(const char **at, const char *token);
/* Matches `word`, ignoring case, unless a letter follows it. */
bool take_word(const char **at, const char *word);
/* Matches an integer with an optional sign. One that is too large becomes +/-INT64_MAX. */
bool take_integer(const char **at, int64_t *value);
/* Matches two integers that are separated by spaces, a comma or a semicolon. */
bool take_pair(const char **at, int64_t *x, int64_t *y);
