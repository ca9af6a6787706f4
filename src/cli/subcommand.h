/* The subcommands. To add one, declare its function here and give it a row in subcommand.c. */
#pragma once

#include "console.h"
#include "options.h"

#include "tlife/base/suggest.h"

#include <limits.h>

#define ANY_NUMBER INT_MAX

typedef struct {
    /* "" for the editor, which runs when no other is named. */
    const char *name;
    /* As --help shows them, and how many it takes. */
    const char *operands;
    int least_operands, most_operands;
    /* A mask of OptionGroup. */
    unsigned groups;
    Status (*run)(const Options *options);
    const char *summary;
    /* Lines that end its --help, or NULL. */
    const char *notes;
} Subcommand;

/* NULL past the last. */
const Subcommand *subcommand_at(size_t index);
/* NULL if there is none. */
const Subcommand *subcommand_find(const char *name);
Suggestion subcommand_suggest(const char *typed);
/* Sets the error for a name that is no subcommand's, and returns false. */
bool subcommand_refuse(const char *typed, Error *error);
bool subcommand_takes(const Subcommand *subcommand, const Option *option);

typedef struct {
    char text[32];
} SubcommandText;

/* "tlife run", or "tlife" for the editor and for NULL. */
SubcommandText subcommand_title(const Subcommand *subcommand);
/* The --help of a subcommand; that of the editor lists the others too. */
void help_print(const Subcommand *subcommand);
void help_print_version(void);

Status edit_main(const Options *options);
Status run_main(const Options *options);
Status identify_main(const Options *options);
Status census_main(const Options *options);
Status list_main(const Options *options);
Status host_main(const Options *options);
Status join_main(const Options *options);
Status completions_main(const Options *options);
Status help_main(const Options *options);
