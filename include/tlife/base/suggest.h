/* Compares names loosely, and finds the name that a mistyped word was probably meant to be. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Start it as {.typed = word}, then call suggestion_offer() with each valid name. */
typedef struct {
    const char *typed;
    /* The closest name so far, or "" if none has been close enough. */
    char best[128];
    size_t distance;
} Suggestion;

typedef struct {
    char text[160];
} SuggestionText;

/*
 * Whether two names are equal when ASCII case, spaces and punctuation are ignored. Names that have
 * no letters or digits never match.
 */
bool names_match(const char *a, const char *b);
/* Whether `part` occurs in `name` when ASCII case, spaces and punctuation are ignored. */
bool name_contains(const char *name, const char *part);

/* Keeps `name` if it is close to the typed word, and closer than every name offered before. */
void suggestion_offer(Suggestion *suggestion, const char *name);
/*
 * The end of a message: "; did you mean 'NAME'?" with `prefix` before NAME, or "" if none is close.
 */
SuggestionText suggestion_text(const Suggestion *suggestion, const char *prefix);
