/* Prints --help, from the tables of subcommands and options, and --version. */
#include "subcommand.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

enum { SUMMARY_COLUMN = 26, PAGE_WIDTH = 80 };

/*
 * Finishes a line that has reached `column` with a summary, which wraps between words. The default
 * at its end is kept on one line.
 */
static void print_summary(int column, const char *text)
{
    int gap = MAX(SUMMARY_COLUMN - column, 2);
    for (; *text; text += strspn(text, " "), gap = 1) {
        const int length = (int)strcspn(text, text_starts_with(text, "(default:") ? "" : " ");
        if (column + gap + length > PAGE_WIDTH) {
            putchar('\n');
            column = 0;
            gap = SUMMARY_COLUMN;
        }
        column += printf("%*s%.*s", gap, "", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_options(const Subcommand *subcommand)
{
    const char *title = "";
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = option_at(id);
        if (!subcommand_takes(subcommand, option))
            continue;
        if (strcmp(title, option_group_title(option->group)) != 0) {
            title = option_group_title(option->group);
            printf("\n%s:\n", title);
        }
        int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        column += printf("--%s %s", option->name, option->value ? option->value : "");
        print_summary(column, option->summary);
    }
}

static void print_subcommands(void)
{
    puts("       tlife COMMAND [options] ...\n\n"
         "Conway's Game of Life, in the terminal.\n\n"
         "Commands (run 'tlife COMMAND --help' for details):");
    for (size_t i = 0; subcommand_at(i); i++) {
        const Subcommand *each = subcommand_at(i);
        const int column =
            each->name[0] ? printf("  %s %s", each->name, each->operands) : printf("  (none)");
        print_summary(column, each->summary);
    }
}

void help_print(const Subcommand *subcommand)
{
    printf("Usage: %s [options]%s%s\n", subcommand_title(subcommand).text,
           subcommand->operands[0] ? " " : "", subcommand->operands);
    if (subcommand->name[0])
        printf("\n%c%s.\n", subcommand->summary[0] - 'a' + 'A', subcommand->summary + 1);
    else
        print_subcommands();
    print_options(subcommand);
    if (subcommand->notes)
        printf("\n%s", subcommand->notes);
}

void help_print_version(void)
{
    puts("tlife " TLIFE_VERSION);
}

ExitStatus help_main(const Options *options)
{
    const char *name = options->operand_count ? options->operands[0] : "";
    const Subcommand *subcommand = subcommand_find(name);
    if (!subcommand) {
        Error error;
        subcommand_refuse(name, &error);
        return console_fail(&error);
    }
    help_print(subcommand);
    return STATUS_DONE;
}
