/* The entry point of tlife: parses the command line, and runs the subcommand that it names. */
#include "cli/arguments.h"

#include <stdio.h>

static ExitStatus perform(const Subcommand *subcommand, const Options *options)
{
    if (options->given[OPTION_HELP])
        help_print(subcommand);
    else if (options->given[OPTION_VERSION])
        help_print_version();
    else
        return subcommand->run(options);
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    const Subcommand *subcommand;
    Options options;
    Error error;
    console_open();
    ExitStatus status = arguments_parse(argc, argv, &subcommand, &options, &error)
                            ? perform(subcommand, &options)
                            : console_fail(&error);
    if (status == STATUS_DONE && !console_flush(&error))
        status = console_fail(&error);
    if (status == STATUS_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", subcommand_title(subcommand).text);
    options_free(&options);
    return (int)status;
}
