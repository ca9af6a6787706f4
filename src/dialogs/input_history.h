/* The lines that were entered at the prompts before. Each prompt has a history of its own. */
#pragma once

#include <stddef.h>

enum { INPUT_HISTORY_SIZE = 100 };

/* The lines of all the prompts, oldest first. Start it zeroed. */
typedef struct {
    struct {
        const char *prompt;
        char *text;
    } lines[INPUT_HISTORY_SIZE];
    size_t count;
} InputHistory;

/* `prompt` is a string literal that names the prompt. An empty line is not kept. */
void input_history_add(InputHistory *history, const char *prompt, const char *line);
/* The line that was entered `age` lines ago, where 1 is the latest, or NULL if there is none. */
const char *input_history_at(const InputHistory *history, const char *prompt, size_t age);
void input_history_free(InputHistory *history);
