/* What Tab may complete a line to. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/game.h"

typedef struct {
    /* The line so far. The word being completed is the rest of it from `start`. */
    const char *line;
    size_t start;
    /* Who is in the game, or NULL. */
    const Roster *roster;
    /* `count` words, each followed by a NUL. */
    Buffer words;
    size_t count;
} Completions;

typedef void Completer(Completions *completions);

const char *completions_word(const Completions *completions);
/* Keeps `word` if it is new, printable, and begins as typed, in any case. */
void completions_offer(Completions *completions, const char *word);
const char *completions_at(const Completions *completions, size_t index);

Completer complete_path;
/* Saved grids and paths. */
Completer complete_saved;
/* Those and the library. */
Completer complete_pattern;
Completer complete_built_in;
Completer complete_rule;
Completer complete_theme;
Completer complete_guest;
Completer complete_setting;
Completer complete_binding;
