/* The subcommands. To add one, declare its function here and give it a row in subcommand.c. */
#pragma once

#include "console.h"
#include "options.h"

#include "tlife/base/suggest.h"

#include <limits.h>

#define ANY_NUMBER INT_MAX

typedef struct {
    /* The name is "" for the editor, which runs when no other subcommand is named. */
    const char *name;
    /* The operands as --help shows them, and how many it takes. */
    const char *operands;
    int least_operands, most_operands;
    /* A mask of OptionGroup. */
    unsigned groups;
    ExitStatus (*run)(const Options *options);
    const char *summary;
    /* Lines that end its --help, or NULL. */
    const char *notes;
} Subcommand;

/* The subcommands in the order of --help. Returns NULL past the last one. */
const Subcommand *subcommand_at(size_t index);
/* Returns NULL if no subcommand has this name. */
const Subcommand *subcommand_find(const char *name);
Suggestion subcommand_suggest(const char *typed);
/* Sets the error for an unknown subcommand, with a suggestion, and returns false. */
bool subcommand_refuse(const char *typed, Error *error);
/*
 * Whether the subcommand's name, with no operand after it, means a pattern instead. A file or a
 * saved grid could be opened by such a name before the subcommand existed, and it still wins.
 */
bool subcommand_yields_to_pattern(const Subcommand *subcommand);
bool subcommand_takes(const Subcommand *subcommand, const Option *option);

typedef struct {
    char text[32];
} SubcommandText;

/* The name for messages, such as "tlife run". It is "tlife" for the editor and for NULL. */
SubcommandText subcommand_title(const Subcommand *subcommand);
/* Prints the --help of a subcommand. The editor's also lists the other subcommands. */
void help_print(const Subcommand *subcommand);
void help_print_version(void);

ExitStatus edit_main(const Options *options);
ExitStatus tour_main(const Options *options);
ExitStatus screensaver_main(const Options *options);
ExitStatus run_main(const Options *options);
ExitStatus identify_main(const Options *options);
ExitStatus census_main(const Options *options);
ExitStatus list_main(const Options *options);
ExitStatus host_main(const Options *options);
ExitStatus join_main(const Options *options);
ExitStatus completions_main(const Options *options);
ExitStatus help_main(const Options *options);
