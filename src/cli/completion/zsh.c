/* Writes the completion script for zsh, to be saved as _tlife in a folder of its fpath. */
#include "completion.h"

#include <stdio.h>
#include <string.h>

static const char opening[] = "#compdef tlife\n"
                              "# Made by `tlife completions zsh`.\n"
                              "\n"
                              "_tlife_patterns() {\n"
                              "    local -a lines=(${(f)\"$(tlife list 2>/dev/null)\"})\n"
                              "    compadd -- ${lines%%  *}\n"
                              "}\n"
                              "\n";

/* Prints text so that it can stand inside single quotes, for _arguments or _describe. */
static void print_escaped(const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            printf("'\\''");
        else
            printf("%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
}

static void print_actions(CompletionSource source)
{
    if (source.word) {
        printf("compadd ");
        completion_print_words(source, " ");
        putchar(';');
    }
    printf("%s%s", source.patterns ? "_tlife_patterns;" : "", source.files ? "_files;" : "");
}

static void print_option(OptionId id)
{
    const Option *option = option_at(id);
    const char *joined = option->value ? "+" : "", *equals = option->value ? "=" : "";
    if (option->letter)
        printf("        '(-%c --%s)'{-%c%s,--%s%s}'[", option->letter, option->name, option->letter,
               joined, option->name, equals);
    else
        printf("        '--%s%s[", option->name, equals);
    print_escaped(option->summary);
    putchar(']');
    if (option->value) {
        printf(":%s:{", option->value);
        print_actions(completion_for_value(id));
        putchar('}');
    }
    puts("' \\");
}

static void print_subcommand(const Subcommand *subcommand)
{
    printf("'%s')\n    _arguments -S \\\n", subcommand->name);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (subcommand_takes(subcommand, option_at(id)))
            print_option(id);
    printf("        '*: :{%s", subcommand->name[0] ? "" : "_describe command subcommands;");
    print_actions(completion_for_operand(subcommand));
    puts("}'\n    ;;");
}

void completion_print_zsh(void)
{
    printf("%slocal -a subcommands=(\n", opening);
    for (size_t i = 0; subcommand_at(i); i++) {
        if (!subcommand_at(i)->name[0])
            continue;
        printf("    '%s:", subcommand_at(i)->name);
        print_escaped(subcommand_at(i)->summary);
        puts("'");
    }
    printf(")\nlocal -a before=(${words[1,CURRENT-1]})\n\ncase ${before[(r)(");
    completion_print_words(completion_for_subcommand(), "|");
    puts(")]} in");
    for (size_t i = 0; subcommand_at(i); i++)
        print_subcommand(subcommand_at(i));
    puts("esac");
}
