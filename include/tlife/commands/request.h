/* A request to run a command: a command line that has been split into its parts. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

/* The longest line that can be typed or run, which is room for a name and a path. */
enum { LINE_SIZE = 4200 };

typedef struct {
    /* The command's name as the table has it, or NULL to do nothing. It is not copied. */
    const char *name;
    /* What follows the name, without spaces round it, or "". */
    char argument[LINE_SIZE];
    /* The number typed before the key, or 0. */
    uint64_t count;
    /* Whether the name ended in '!', which means to go ahead without asking. */
    bool force;
    /* Where the line was written, such as "FILE:LINE", for error messages. May be "". */
    char origin[200];
} Request;

/* `name` is a string literal, or the name of a Command. */
Request request_make(const char *name, const char *argument);
/*
 * An empty line gives a request that does nothing. Fails for an unknown name, and for a missing or
 * unwanted argument.
 */
bool request_parse(const char *line, Request *request, Error *error);
/* Rewrites `set NAME VALUE` as `NAME VALUE`, and leaves any other request as it is. */
bool request_expand_set(Request *request, Error *error);
