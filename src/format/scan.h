/* Small steps for reading a line. Those named `take` skip spaces, and advance only on success. */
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

static inline bool has_only(const char *text, const char *set)
{
    return !text[strspn(text, set)];
}

/* Whether it starts with '#' or '!'. */
bool is_remark(const char *text);
/* These ignore case. A word is not followed by a letter. */
bool begins_with(const char *text, const char *prefix);
bool take(const char **at, const char *token);
bool take_word(const char **at, const char *word);
/* With an optional sign. One too large to hold becomes INT64_MAX, or minus that. */
bool take_integer(const char **at, int64_t *value);
/* Two integers, parted by spaces or a comma. */
bool take_pair(const char **at, int64_t *x, int64_t *y);

/*
 * Undoes in place what pasting does to a line: quoting, markup, odd spaces and typographic
 * punctuation. The text of a remark is left alone. `starts` and `ends` are as in a Line.
 */
void tidy_line(char *text, bool starts, bool ends);
