/* The history of the prompts. */
#include "recall.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

void recall_add(Recall *recall, const char *prompt, const char *line)
{
    char *text = line[0] ? memory_copy_text(line) : NULL;
    if (!text)
        return;
    /* Make room by dropping the same line entered before, or else the oldest. */
    size_t drop = recall->count == RECALL_SIZE ? 0 : RECALL_SIZE;
    for (size_t i = 0; i < recall->count; i++)
        if (strcmp(recall->lines[i].prompt, prompt) == 0 &&
            strcmp(recall->lines[i].text, text) == 0)
            drop = i;
    if (drop < recall->count) {
        free(recall->lines[drop].text);
        memmove(recall->lines + drop, recall->lines + drop + 1,
                (--recall->count - drop) * sizeof recall->lines[0]);
    }
    recall->lines[recall->count].prompt = prompt;
    recall->lines[recall->count++].text = text;
}

const char *recall_at(const Recall *recall, const char *prompt, size_t age)
{
    for (size_t i = recall->count, seen = 0; i-- > 0;)
        if (strcmp(recall->lines[i].prompt, prompt) == 0 && ++seen == age)
            return recall->lines[i].text;
    return NULL;
}

void recall_free(Recall *recall)
{
    while (recall->count > 0)
        free(recall->lines[--recall->count].text);
}
