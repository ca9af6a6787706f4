/* What the writers of shell completions share. */
#pragma once

#include "../subcommand.h"

/* What may be typed in one place. */
typedef struct {
    /* Fixed words, which need no quoting, until it returns NULL. May itself be NULL. */
    const char *(*word)(size_t index);
    bool files;
    /* The names that `tlife list` gives when Tab is pressed. */
    bool patterns;
} Offer;

Offer offer_for_value(OptionId id);
Offer offer_for_operand(const Subcommand *subcommand);
void offer_print_words(Offer offer, const char *separator);
/* The subcommands that have a name, which the editor does not. */
Offer offer_subcommands(void);

/* NULL past the last. */
const char *completion_shell(size_t index);
void completion_print_bash(void);
void completion_print_zsh(void);
void completion_print_fish(void);
