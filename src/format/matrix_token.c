/* Splits a line of a matrix into tokens. */
#include "matrix_token.h"

#include "scan.h"
#include "tlife/base/memory.h"

#include <strings.h>

#define DELIMITERS " \t,;[]{}()\"'#"

static const struct {
    const char *word;
    MatrixTokenKind kind;
} words[] = {
    {"true", TOKEN_ONE},
    {"false", TOKEN_ZERO},
    {"...", TOKEN_ELLIPSIS},
    {"nan", TOKEN_OTHER_NUMBER},
    {"inf", TOKEN_OTHER_NUMBER},
    {"na", TOKEN_OTHER_NUMBER},
    {"infinity", TOKEN_OTHER_NUMBER},
    {"n/a", TOKEN_OTHER_NUMBER},
    {"none", TOKEN_OTHER_NUMBER},
    {"null", TOKEN_OTHER_NUMBER},
};

/*
 * Tells 0 and 1 from other numbers by their digits, because floating point would round. A number
 * is 1 if its only digit other than 0 is a 1, and the exponent moves that into the units' place.
 */
static MatrixTokenKind classify_number(const char *at, const char *end)
{
    const bool negative = *at == '-';
    at += negative || *at == '+';
    const size_t whole = strspn(at, DIGITS);
    int64_t place = (int64_t)whole, place_of_one = 0, exponent = 0, sum = 0, digits = 0;
    for (const char *point = at + whole;
         at < end && (is_digit(*at) || (at == point && is_one_of(*at, ".,"))); at++) {
        if (at == point)
            continue;
        digits++;
        place--;
        sum += *at - '0';
        place_of_one = *at == '1' ? place : place_of_one;
    }
    if (at < end && is_one_of(*at, "eE") && (at++, !take_integer(&at, &exponent)))
        return TOKEN_WORD;
    if (!digits || at != end)
        return TOKEN_WORD;
    if (sum == 0)
        return TOKEN_ZERO;
    return sum == 1 && !negative && place_of_one == -exponent ? TOKEN_ONE : TOKEN_OTHER_NUMBER;
}

static MatrixTokenKind classify(const char *text, size_t length)
{
    if (length == 1 && (*text == '0' || *text == '1'))
        return *text == '0' ? TOKEN_ZERO : TOKEN_ONE;
    if (strspn(text, "01") == length)
        return TOKEN_BITS;
    for (size_t i = 0; !is_digit(*text) && i < LENGTH(words); i++)
        if (strlen(words[i].word) == length && strncasecmp(text, words[i].word, length) == 0)
            return words[i].kind;
    return classify_number(text, text + length);
}

MatrixToken matrix_token_next(const char **at, bool decimal_comma)
{
    const char *text = *at;
    while (*text == ' ' || *text == '"' || *text == '\'')
        text++;
    MatrixToken token = {TOKEN_END, text, 1};
    if (is_digit(text[0]) && text[0] <= '1' && (text[1] == ' ' || text[1] == '\0'))
        token.kind = *text == '0' ? TOKEN_ZERO : TOKEN_ONE;
    else if (is_one_of(*text, ",;\t"))
        token.kind = TOKEN_SEPARATOR;
    else if (is_one_of(*text, "[{("))
        token.kind = TOKEN_OPEN;
    else if (is_one_of(*text, "]})"))
        token.kind = TOKEN_CLOSE;
    else if (!*text || *text == '#' ||
             (!is_digit(*text) && (begins_with(text, "//") || begins_with(text, "dtype"))))
        token.length = 0;
    else {
        token.length = strcspn(text, DELIMITERS);
        if (decimal_comma && text[token.length] == ',' && is_digit(text[token.length + 1]))
            token.length += 1 + strcspn(text + token.length + 1, DELIMITERS);
        token.kind = classify(text, token.length);
    }
    *at = text + token.length;
    return token;
}

bool has_decimal_commas(const char *line)
{
    if (strpbrk(line, "[{("))
        return false;
    /*
     * The first field must have at most one comma, with a digit after it. Then must come a
     * semicolon, a tab or (if there was a comma) a space, and another number.
     */
    const char *at = line + strspn(line, SPACES "\"");
    for (bool has_comma = false; *at; at++) {
        if (*at == ',' && (has_comma || !is_digit(at[1])))
            return false;
        has_comma = has_comma || *at == ',';
        if (is_one_of(*at, ";\t") || (has_comma && *at == ' ' && is_digit(*skip_spaces(at))))
            return strpbrk(at, DIGITS);
    }
    return false;
}

/* Whether the text has no words, apart from a method call such as ".T" after a closing bracket. */
static bool is_numeric(const char *at)
{
    MatrixTokenKind last = TOKEN_END;
    for (MatrixToken token; (token = matrix_token_next(&at, false)).kind != TOKEN_END;
         last = token.kind)
        if (token.kind == TOKEN_WORD)
            return last == TOKEN_CLOSE && *token.text == '.';
    return true;
}

const char *matrix_row_start(const char *line)
{
    enum { MAX_PREFIX_LENGTH = 200 };
    if (is_numeric(line))
        return line;
    char before = '\0';
    for (const char *at = line; *at && at < line + MAX_PREFIX_LENGTH; at++) {
        if (is_one_of(*at, "[{") && is_one_of(before, "=(:") && is_numeric(at))
            return at;
        if (*at != ' ')
            before = *at;
    }
    return NULL;
}
