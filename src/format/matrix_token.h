/* Splits the lines of a matrix of 0 and 1 into tokens, as spreadsheets and programs write them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TOKEN_END,
    /* Any spelling of the values 0 and 1, such as "0.0", "1e0" or "true". */
    TOKEN_ZERO,
    TOKEN_ONE,
    /* Several digits that are all 0 or 1. That is either a whole row or an invalid number. */
    TOKEN_BITS,
    TOKEN_OTHER_NUMBER,
    TOKEN_ELLIPSIS,
    /* A comma, semicolon or tab. */
    TOKEN_SEPARATOR,
    /* An opening or closing bracket of any kind. */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_WORD
} MatrixTokenKind;

typedef struct {
    MatrixTokenKind kind;
    const char *text;
    size_t length;
} MatrixToken;

/*
 * Reads the next token, skipping spaces and quotes. A comment or NumPy's "dtype=" gives TOKEN_END.
 * With `decimal_comma`, a comma between digits is part of the number.
 */
MatrixToken matrix_token_next(const char **at, bool decimal_comma);
/* Whether a line is like "0,0;1,0", in which the comma is the decimal point. */
bool has_decimal_commas(const char *line);
/*
 * Returns where the numbers and brackets start in a line, after any code such as "a = np.array(".
 * Returns NULL if the line is prose.
 */
const char *matrix_row_start(const char *line);

static inline bool matrix_token_is_value(MatrixToken token)
{
    return token.kind >= TOKEN_ZERO && token.kind <= TOKEN_ELLIPSIS;
}
