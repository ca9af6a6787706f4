/* From the words of a command line to a subcommand and its options. */
#pragma once

#include "subcommand.h"

/*
 * Moves the operands to the front of `argv`, where options->operands points. Errors are
 * ERROR_USAGE; *subcommand is then as far as it was known, or NULL. Whatever the result, end
 * with options_free().
 */
bool arguments_parse(int argc, char **argv, const Subcommand **subcommand, Options *options,
                     Error *error);
