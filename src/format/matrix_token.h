/* The words of a 0/1 matrix, as spreadsheets, NumPy and source code write them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TOKEN_END,
    TOKEN_ZERO,
    TOKEN_ONE,
    /* Several digits that are all 0 or 1: a whole row, or else a wrong number. */
    TOKEN_BITS,
    TOKEN_OTHER_NUMBER,
    TOKEN_ELLIPSIS,
    /* A comma, semicolon or tab. */
    TOKEN_SEPARATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_WORD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
} Token;

/* Skips spaces and quotes. A comment, or the "dtype=" of NumPy, is the end. */
Token token_next(const char **at, bool decimal_comma);
/* Whether a line is like "0,0;1,0", where a comma is the decimal point. */
bool has_decimal_commas(const char *line);
/* Where the numbers and brackets start, after anything like "a = np.array(". NULL for prose. */
const char *matrix_row_start(const char *line);

static inline bool token_is_value(Token token)
{
    return token.kind >= TOKEN_ZERO && token.kind <= TOKEN_ELLIPSIS;
}
