/* Matches words and numbers in a line of text, for the readers of pattern files. */
#include "scan.h"

#include <strings.h>

bool is_comment(const char *text)
{
    return is_one_of(*skip_spaces(text), "#!");
}

bool begins_with(const char *text, const char *prefix)
{
    return take(&text, prefix);
}

bool take(const char **at, const char *token)
{
    const char *start = skip_spaces(*at);
    const size_t length = strlen(token);
    if (strncasecmp(start, token, length) != 0)
        return false;
    *at = start + length;
    return true;
}

bool take_word(const char **at, const char *word)
{
    const char *end = *at;
    if (!take(&end, word) || is_letter(*end))
        return false;
    *at = end;
    return true;
}

bool take_integer(const char **at, int64_t *value)
{
    const char *next = skip_spaces(*at);
    const bool negative = *next == '-';
    next += negative || *next == '+';
    if (!is_digit(*next))
        return false;
    int64_t size = 0;
    for (; is_digit(*next); next++)
        size = size >= INT64_MAX / 10 ? INT64_MAX : size * 10 + (*next - '0');
    *value = negative ? -size : size;
    *at = next;
    return true;
}

bool take_pair(const char **at, int64_t *x, int64_t *y)
{
    const char *next = *at;
    if (!take_integer(&next, x) || !is_one_of(*next, SPACES ",;"))
        return false;
    next = skip_spaces(next);
    next += is_one_of(*next, ",;");
    if (!take_integer(&next, y))
        return false;
    *at = next;
    return true;
}
