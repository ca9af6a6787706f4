/* Keeps the lines that were entered at the prompts. */
#include "input_history.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

void input_history_add(InputHistory *history, const char *prompt, const char *line)
{
    char *text = line[0] ? memory_copy_text(line) : NULL;
    if (!text)
        return;
    /* Make room by dropping the same line entered before, or else the oldest. */
    size_t drop = history->count == INPUT_HISTORY_SIZE ? 0 : INPUT_HISTORY_SIZE;
    for (size_t i = 0; i < history->count; i++)
        if (strcmp(history->lines[i].prompt, prompt) == 0 &&
            strcmp(history->lines[i].text, text) == 0)
            drop = i;
    if (drop < history->count) {
        free(history->lines[drop].text);
        memmove(history->lines + drop, history->lines + drop + 1,
                (--history->count - drop) * sizeof history->lines[0]);
    }
    history->lines[history->count].prompt = prompt;
    history->lines[history->count++].text = text;
}

const char *input_history_at(const InputHistory *history, const char *prompt, size_t age)
{
    for (size_t i = history->count, seen = 0; i-- > 0;)
        if (strcmp(history->lines[i].prompt, prompt) == 0 && ++seen == age)
            return history->lines[i].text;
    return NULL;
}

void input_history_free(InputHistory *history)
{
    while (history->count > 0)
        free(history->lines[--history->count].text);
}
