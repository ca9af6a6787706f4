/* tlife completions: prints a shell's script, made from the tables of subcommands and options. */
#include "completion.h"

#include "tlife/base/memory.h"

#include <string.h>

static const struct {
    const char *name;
    void (*print)(void);
} shells[] = {
    {"bash", completion_print_bash},
    {"zsh", completion_print_zsh},
    {"fish", completion_print_fish},
};

const char *completion_shell_name(size_t index)
{
    return index < LENGTH(shells) ? shells[index].name : NULL;
}

ExitStatus completions_main(const Options *options)
{
    for (size_t i = 0; i < LENGTH(shells); i++) {
        if (strcmp(shells[i].name, options->operands[0]) == 0) {
            shells[i].print();
            return STATUS_DONE;
        }
    }
    Error error;
    error_set_kind(&error, ERROR_USAGE, "no completions for '%.60s'; use bash, zsh or fish",
                   options->operands[0]);
    return console_fail(&error);
}
