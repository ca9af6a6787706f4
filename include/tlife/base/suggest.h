/* Finding the name that a mistyped word was probably meant to be. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Start it as {.typed = word}, then offer it each name. */
typedef struct {
    const char *typed;
    /* The nearest name so far, or "" while none is near. */
    char best[128];
    size_t distance;
} Suggestion;

typedef struct {
    char text[160];
} SuggestionText;

/* Whether they are the same but for ASCII case and punctuation, and hold more than punctuation. */
bool names_match(const char *a, const char *b);
/* Whether `part` is within `name`, compared in the same way. */
bool name_contains(const char *name, const char *part);

/* Among names that are equally near, the first wins. */
void suggestion_offer(Suggestion *suggestion, const char *name);
/* "; did you mean 'NAME'?" with `prefix` before the name, or "", to end a message with. */
SuggestionText suggestion_text(const Suggestion *suggestion, const char *prefix);
