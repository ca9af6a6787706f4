/* What was typed at the prompts before. Each prompt has a name, and a history of its own. */
#pragma once

#include <stddef.h>

enum { RECALL_SIZE = 100 };

/* The lines entered at all prompts, oldest first. Start it zeroed. */
typedef struct {
    struct {
        const char *prompt;
        char *text;
    } lines[RECALL_SIZE];
    size_t count;
} Recall;

/* `prompt` is a string literal. An empty line is not kept. */
void recall_add(Recall *recall, const char *prompt, const char *line);
/* The line from `age` lines ago, where 1 is the latest; NULL if there is none. */
const char *recall_at(const Recall *recall, const char *prompt, size_t age);
void recall_free(Recall *recall);
