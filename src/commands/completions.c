/* The list of words that Tab offers. */
#include "tlife/commands/complete.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_COMPLETIONS = 500 };

const char *completions_typed(const Completions *completions)
{
    return completions->line + completions->start;
}

void completions_offer(Completions *completions, const char *word)
{
    const char *typed = completions_typed(completions);
    if (completions->count == MOST_COMPLETIONS || strncasecmp(word, typed, strlen(typed)) != 0)
        return;
    for (const char *at = word; *at;)
        if (!text_is_printable(utf8_next(&at)))
            return;
    for (size_t i = 0; i < completions->count; i++)
        if (strcmp(completions->words[i], word) == 0)
            return;

    /* If memory runs out, the word is simply not offered. */
    char **words = memory_grow(completions->words, &completions->capacity, completions->count + 1,
                               sizeof *words);
    if (!words)
        return;
    completions->words = words;
    words[completions->count] = memory_copy_text(word);
    completions->count += words[completions->count] != NULL;
}

void completions_free(Completions *completions)
{
    for (size_t i = 0; i < completions->count; i++)
        free(completions->words[i]);
    free(completions->words);
    completions->words = NULL;
    completions->count = completions->capacity = 0;
}
