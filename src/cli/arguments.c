/* Splits a command line into options, a subcommand and operands. */
#include "arguments.h"

#include "tlife/base/text.h"
#include "tlife/library/library.h"

#include <string.h>

/* An option as it was typed. */
typedef struct {
    const char *word;
    /* The option's name, without the dashes or the value. */
    char name[64];
    bool one_dash;
    /* The value, or NULL if it was not in the same word as the name. */
    const char *value;
} TypedOption;

static TypedOption split(const char *word)
{
    TypedOption typed = {.word = word, .one_dash = word[1] != '-'};
    const char *name = word + (typed.one_dash ? 1 : 2), *equals = strchr(name, '=');
    text_copy_part(typed.name, sizeof typed.name, name, strcspn(name, "="));
    typed.value = equals ? equals + 1 : NULL;
    return typed;
}

/*
 * Finds the option by name or by letter, or returns OPTION_COUNT. A value may follow a letter
 * directly, as in "-g100", but "-out=a.rle" is taken as a mistake and not as -o "ut=a.rle".
 */
static OptionId find(TypedOption *typed)
{
    OptionId by_letter = OPTION_COUNT;
    bool abbreviates = false;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = option_at(id);
        if (strcmp(option->name, typed->name) == 0 ||
            (option->alias && strcmp(option->alias, typed->name) == 0))
            return id;
        abbreviates |= text_starts_with(option->name, typed->name);
        if (typed->one_dash && option->letter && option->letter == typed->name[0])
            by_letter = id;
    }
    if (by_letter == OPTION_COUNT || !typed->name[1])
        return by_letter;
    if (abbreviates || typed->value || !option_at(by_letter)->value)
        return OPTION_COUNT;
    typed->value = typed->word + 2;
    return by_letter;
}

static bool refuse_unknown(const TypedOption *typed, Error *error)
{
    Suggestion suggestion = {.typed = typed->name};
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        suggestion_offer(&suggestion, option_at(id)->name);
    return error_set_kind(error, ERROR_USAGE, "unknown option '%s%s'%s",
                          typed->one_dash ? "-" : "--", typed->name,
                          suggestion_text(&suggestion, "--").text);
}

/* Reads one option and its value, and leaves *words at the last word that it used. */
static bool take_option(char ***words, Options *options, Error *error)
{
    TypedOption typed = split(**words);
    const OptionId id = find(&typed);
    if (id == OPTION_COUNT)
        return refuse_unknown(&typed, error);
    const Option *option = option_at(id);
    if (!option->value && typed.value)
        return error_set_kind(error, ERROR_USAGE, "--%s does not take a value", option->name);
    if (option->value && !typed.value) {
        typed.value = *++*words;
        if (!typed.value || text_starts_with(typed.value, "--"))
            return error_set_kind(error, ERROR_USAGE, "--%s needs a value, as in '--%s %s'",
                                  option->name, option->name, option->value);
    }
    return options_set(options, id, typed.value, error);
}

static bool refuse_misplaced(const Subcommand *subcommand, const Option *option, Error *error)
{
    const Subcommand *owner = NULL;
    for (size_t i = 0; !owner && subcommand_at(i); i++)
        if (subcommand_takes(subcommand_at(i), option))
            owner = subcommand_at(i);
    return error_set_kind(error, ERROR_USAGE, "--%s does not apply to '%s'; it is for '%s'",
                          option->name, subcommand_title(subcommand).text,
                          subcommand_title(owner).text);
}

static bool check_usage(const Subcommand *subcommand, const Options *options, Error *error)
{
    if (options->operand_count > subcommand->most_operands && subcommand->most_operands > 1)
        return error_set_kind(error, ERROR_USAGE,
                              "at most %d patterns can be open, and %d were given",
                              subcommand->most_operands, options->operand_count);
    if (options->operand_count > subcommand->most_operands)
        return error_set_kind(error, ERROR_USAGE, "unexpected argument '%.200s'",
                              options->operands[subcommand->most_operands]);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (options->given[id] && !subcommand_takes(subcommand, option_at(id)))
            return refuse_misplaced(subcommand, option_at(id), error);
    if (options->operand_count < subcommand->least_operands)
        return error_set_kind(error, ERROR_USAGE, "missing %s after '%s'", subcommand->operands,
                              subcommand->name);
    return true;
}

/* The subcommand is the first word that is not an option, unless "--" comes before it. */
static bool take_words(char **words, const Subcommand **subcommand, Options *options, Error *error)
{
    for (; *words && strcmp(*words, "--") != 0; words++) {
        char *word = *words;
        if (word[0] == '-' && word[1]) {
            if (!take_option(&words, options, error))
                return false;
        } else if (!*subcommand && !options->operand_count && word[0] && subcommand_find(word)) {
            *subcommand = subcommand_find(word);
        } else {
            options->operands[options->operand_count++] = word;
        }
    }
    if (*words && options->script)
        options->script_arguments.words = (const char *const *)words + 1;
    for (; *words && words[1]; words++) {
        if (options->script)
            options->script_arguments.count++;
        else
            options->operands[options->operand_count++] = words[1];
    }
    return true;
}

bool arguments_parse(int argc, char **argv, const Subcommand **subcommand, Options *options,
                     Error *error)
{
    *subcommand = NULL;
    *options = options_default();
    options->operands = argv + (argc > 0);
    if (!take_words(options->operands, subcommand, options, error))
        return false;
    const bool takes_pattern = !*subcommand || strstr((*subcommand)->operands, "PATTERN");
    if (!options_find_rule(options, takes_pattern && options->operand_count, error))
        return false;

    /* The subcommand's name was among the words, so the array of operands has room for it. */
    if (*subcommand && !options->operand_count && !options->given[OPTION_HELP] &&
        subcommand_yields_to_pattern(*subcommand)) {
        options->operands[options->operand_count++] = (char *)(*subcommand)->name;
        *subcommand = subcommand_find("");
    }
    const bool named = *subcommand != NULL;
    if (!named)
        *subcommand = subcommand_find("");
    if (options->given[OPTION_HELP] || options->given[OPTION_VERSION])
        return true;
    const bool is_valid = check_usage(*subcommand, options, error);
    /* If the editor cannot take these words, the first may be a mistyped subcommand. */
    if (!named && options->operand_count && subcommand_suggest(options->operands[0]).best[0] &&
        (!is_valid || (options->operand_count > 1 && !library_has(options->operands[0]))))
        return subcommand_refuse(options->operands[0], error);
    return is_valid;
}
