/* The subcommands. To add one, declare its function here and give it a row in subcommand.c. */
#pragma once

#include "console.h"
#include "options.h"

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
bool subcommand_takes(const Subcommand *subcommand, const Option *option);
/* "tlife run", or "tlife" for the editor and for NULL. Valid until the next call. */
const char *subcommand_title(const Subcommand *subcommand);

Status run_main(const Options *options);
Status list_main(const Options *options);
Status help_main(const Options *options);
