/* Compares names without regard to case or punctuation, and ranks them by edit distance. */
#include "tlife/base/suggest.h"

#include "tlife/base/number.h"
#include "tlife/base/text.h"

#include <stdio.h>

enum {
    MAX_LETTERS = 63,
    /* Added to the distance when only a part of a name was typed, so that any typo ranks higher. */
    SUBSTRING_PENALTY = MAX_LETTERS,
};

/*
 * Returns the next letter or digit in lower case, or NUL at the end. Non-ASCII bytes are letters.
 */
static char next_letter(const char **text)
{
    while (**text) {
        const char c = *(*text)++;
        if (c >= 'A' && c <= 'Z')
            return (char)(c - 'A' + 'a');
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (unsigned char)c >= 0x80)
            return c;
    }
    return '\0';
}

bool names_match(const char *a, const char *b)
{
    for (bool any = false;; any = true) {
        const char letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return any;
    }
}

bool name_contains(const char *name, const char *part)
{
    do {
        const char *a = name, *b = part;
        char letter = next_letter(&b);
        if (!letter)
            return false;
        while (letter && letter == next_letter(&a))
            letter = next_letter(&b);
        if (!letter)
            return true;
    } while (next_letter(&name));
    return false;
}

typedef struct {
    char letters[MAX_LETTERS + 1];
    size_t length;
} NormalisedName;

static NormalisedName normalise(const char *text)
{
    NormalisedName name = {0};
    while (name.length < MAX_LETTERS && (name.letters[name.length] = next_letter(&text)) != '\0')
        name.length++;
    return name;
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `from` into `to`. */
static size_t edit_distance(const NormalisedName *from, const NormalisedName *to)
{
    const char *a = from->letters, *b = to->letters;
    size_t cost[MAX_LETTERS + 1][MAX_LETTERS + 1];
    for (size_t i = 0; i <= from->length; i++) {
        for (size_t j = 0; j <= to->length; j++) {
            size_t least = i + j;
            if (i && j)
                least = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                            cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[from->length][to->length];
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    const NormalisedName typed = normalise(suggestion->typed), known = normalise(name);
    size_t distance = edit_distance(&typed, &known);
    if (distance > typed.length / 3) {
        if (typed.length < 3 || !name_contains(name, suggestion->typed))
            return;
        distance += SUBSTRING_PENALTY;
    }
    if (!suggestion->best[0] || distance < suggestion->distance) {
        text_copy(suggestion->best, sizeof suggestion->best, name);
        suggestion->distance = distance;
    }
}

SuggestionText suggestion_text(const Suggestion *suggestion, const char *prefix)
{
    SuggestionText result = {""};
    if (suggestion->best[0])
        snprintf(result.text, sizeof result.text, "; did you mean '%.8s%s'?", prefix,
                 suggestion->best);
    return result;
}
