/* Writes the completion script for fish. */
#include "completion.h"

#include <stdio.h>
#include <string.h>

static const char opening[] = "# Made by `tlife completions fish`.\n"
                              "\n"
                              "function __tlife_patterns\n"
                              "    tlife list 2>/dev/null | string replace -r '  +' \\t |\n"
                              "        string replace -r '  .*' ''\n"
                              "end\n"
                              "\n"
                              "complete -c tlife -f\n";

/* Begins a line that applies to this subcommand only. */
static void print_condition(const Subcommand *subcommand)
{
    printf("complete -c tlife -n '%s__fish_seen_subcommand_from %s",
           subcommand->name[0] ? "" : "not ", subcommand->name);
    if (!subcommand->name[0])
        completion_print_words(completion_for_subcommand(), " ");
    putchar('\'');
}

static void print_source(CompletionSource source)
{
    printf(source.files ? " -F" : " -f");
    if (!source.word && !source.patterns)
        return;
    printf(" -a '");
    completion_print_words(source, " ");
    printf("%s'", source.patterns ? " (__tlife_patterns)" : "");
}

static void print_description(const char *text)
{
    printf(" -d '");
    for (; *text; text++)
        printf("%s%c", strchr("'\\", *text) ? "\\" : "", *text);
    puts("'");
}

static void print_option(OptionId id)
{
    const Option *option = option_at(id);
    printf(" -l %s", option->name);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (option->value) {
        printf(" -r");
        print_source(completion_for_value(id));
    }
    print_description(option->summary);
}

static void print_subcommand(const Subcommand *subcommand)
{
    putchar('\n');
    if (subcommand->name[0]) {
        print_condition(subcommand_find(""));
        printf(" -a %s", subcommand->name);
        print_description(subcommand->summary);
    }
    print_condition(subcommand);
    print_source(completion_for_operand(subcommand));
    putchar('\n');
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (subcommand_takes(subcommand, option_at(id))) {
            print_condition(subcommand);
            print_option(id);
        }
    }
}

void completion_print_fish(void)
{
    fputs(opening, stdout);
    for (size_t i = 0; subcommand_at(i); i++)
        print_subcommand(subcommand_at(i));
}
