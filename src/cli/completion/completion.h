/* What the writers of completion scripts for bash, zsh and fish have in common. */
#pragma once

#include "../subcommand.h"

/* What the shell should offer at one place in a command line. */
typedef struct {
    /*
     * Returns fixed words, which need no quoting, and NULL after the last. It may be NULL itself.
     */
    const char *(*word)(size_t index);
    bool files;
    /* Whether to run `tlife list` when Tab is pressed, and offer the names that it prints. */
    bool patterns;
} CompletionSource;

CompletionSource completion_for_value(OptionId id);
CompletionSource completion_for_operand(const Subcommand *subcommand);
void completion_print_words(CompletionSource source, const char *separator);
/* Offers the names of the subcommands. The editor is left out, because it has no name. */
CompletionSource completion_for_subcommand(void);

/* The names of the shells that are supported. Returns NULL past the last one. */
const char *completion_shell_name(size_t index);
void completion_print_bash(void);
void completion_print_zsh(void);
void completion_print_fish(void);
