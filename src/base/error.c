/* Builds error and warning messages. */
#include "tlife/base/error.h"

#include "tlife/base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message may quote text from a file or from the network, so every one is made printable here. */
__attribute__((format(printf, 3, 0))) static void
format_message(char *line, size_t size, const char *format, va_list arguments)
{
    char text[sizeof(Error)];
    vsnprintf(text, sizeof text, format, arguments);
    text_make_printable(text);
    text_copy(line, size, text);
}

static void append(Error *error, const char *text)
{
    const size_t length = strlen(error->message);
    text_copy(error->message + length, sizeof error->message - length, text);
}

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = ERROR_FAILED;
    return false;
}

bool error_set_kind(Error *error, ErrorKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
    return false;
}

bool error_from_errno(Error *error, const char *format, ...)
{
    const int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append(error, ": ");
    append(error, strerror(cause));
    error->kind = cause == ENOENT   ? ERROR_NOT_FOUND
                  : cause == ENOMEM ? ERROR_NO_MEMORY
                  : cause == EPIPE  ? ERROR_BROKEN_PIPE
                                    : ERROR_FAILED;
    return false;
}

bool error_no_memory(Error *error)
{
    return error_set_kind(error, ERROR_NO_MEMORY, "out of memory");
}

bool error_cancelled(Error *error)
{
    return error_set_kind(error, ERROR_CANCELLED, "cancelled");
}

bool error_prefix(Error *error, const char *format, ...)
{
    const Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append(error, cause.message);
    return false;
}

void warnings_add(Warnings *warnings, const char *format, ...)
{
    if (!warnings || warnings->count == WARNINGS_MAX)
        return;
    char *line = warnings->lines[warnings->count];
    va_list arguments;
    va_start(arguments, format);
    format_message(line, sizeof warnings->lines[0], format, arguments);
    va_end(arguments);
    for (int i = 0; i < warnings->count; i++)
        if (strcmp(warnings->lines[i], line) == 0)
            return;
    warnings->count++;
}
