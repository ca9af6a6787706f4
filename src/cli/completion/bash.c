/* Writes the completion script for bash 3.2 and later. It does not need bash-completion. */
#include "completion.h"

#include <stdio.h>

static const char opening[] =
    "# Made by `tlife completions bash`.\n"
    "\n"
    "_tlife_words() {\n"
    "    local word\n"
    "    for word; do\n"
    "        if [[ $word == \"$cur\"* ]]; then COMPREPLY+=(\"$word\"); fi\n"
    "    done\n"
    "}\n"
    "\n"
    "_tlife_patterns() {\n"
    "    local line\n"
    "    while IFS= read -r line; do\n"
    "        printf -v line %q \"${line%%  *}\"\n"
    "        _tlife_words \"$line\"\n"
    "    done < <(tlife list 2>/dev/null)\n"
    "}\n"
    "\n"
    "_tlife_files() {\n"
    "    local line\n"
    "    while IFS= read -r line; do\n"
    "        COMPREPLY+=(\"$line\")\n"
    "        compopt -o filenames 2>/dev/null\n"
    "    done < <(compgen -f -- \"$cur\")\n"
    "}\n"
    "\n"
    "_tlife() {\n"
    "    local cur=$2 prev=$3 command='' word\n"
    "    COMPREPLY=()\n"
    "    if [[ $prev == = ]]; then prev=${COMP_WORDS[COMP_CWORD - 2]}; fi\n";

static void print_source(CompletionSource source)
{
    if (source.word) {
        printf(" _tlife_words ");
        completion_print_words(source, " ");
        putchar(';');
    }
    printf("%s%s", source.patterns ? " _tlife_patterns;" : "",
           source.files ? " _tlife_files;" : "");
}

static void print_values(void)
{
    puts("    case $prev in");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = option_at(id);
        if (!option->value)
            continue;
        printf("    --%s | -%s", option->name, option->name);
        if (option->letter)
            printf(" | -%c", option->letter);
        putchar(')');
        print_source(completion_for_value(id));
        puts(" return 0 ;;");
    }
    puts("    esac");
}

static void print_subcommand(const Subcommand *subcommand)
{
    printf("    '%s '-*) _tlife_words", subcommand->name);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (subcommand_takes(subcommand, option_at(id)))
            printf(" --%s", option_at(id)->name);
    printf(" ;;\n    '%s '*)", subcommand->name);
    if (!subcommand->name[0])
        print_source(completion_for_subcommand());
    print_source(completion_for_operand(subcommand));
    puts(" ;;");
}

void completion_print_bash(void)
{
    fputs(opening, stdout);
    print_values();
    printf("    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
           "        case $word in ");
    completion_print_words(completion_for_subcommand(), " | ");
    puts(") command=$word && break ;; esac\n"
         "    done\n"
         "    case \"$command $cur\" in");
    for (size_t i = 0; subcommand_at(i); i++)
        print_subcommand(subcommand_at(i));
    puts("    esac\n"
         "}\n"
         "\n"
         "complete -F _tlife tlife");
}
