/* Parses the words of a command line into a subcommand and its options. */
#pragma once

#include "subcommand.h"

/*
 * Moves the operands to the front of `argv`, where options->operands then points. A mistake gives
 * ERROR_USAGE, and *subcommand is then the one that had been named so far, or NULL. Whatever the
 * result, end with options_free().
 */
bool arguments_parse(int argc, char **argv, const Subcommand **subcommand, Options *options,
                     Error *error);
