/* Errors and warnings as values, each with a message that is fit to show to the user. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
    ERROR_FAILED,
    ERROR_NOT_FOUND,
    ERROR_NO_MEMORY,
    ERROR_CANCELLED,
    ERROR_USAGE,
    /* The reader of a pipe has closed it, as head(1) does. */
    ERROR_BROKEN_PIPE,
} ErrorKind;

/*
 * The message is one line with no control characters. It starts in lower case and has no full stop.
 */
typedef struct {
    ErrorKind kind;
    char message[512];
} Error;

/* All of these return false, so that a failing function can end with `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_set_kind(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
/*
 * Sets the message to the formatted text, ": " and the text of errno, and the kind to suit errno.
 */
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_no_memory(Error *error);
bool error_cancelled(Error *error);
/* Puts context such as "FILE:LINE: " before the existing message, and keeps the kind. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

enum { WARNINGS_MAX = 6 };

/* Messages about what an operation guessed or left out, though it succeeded. Start it zeroed. */
typedef struct {
    int count;
    char lines[WARNINGS_MAX][320];
} Warnings;

/* Adds a warning, unless it is a repeat, the list is full, or `warnings` is NULL. */
void warnings_add(Warnings *warnings, const char *format, ...) PRINTF_LIKE(2);
