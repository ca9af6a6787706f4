/*
 * Colourings, which colour the visible cells by their history: by age, with trails where cells
 * died, or with colours that drift at random. They affect only the display.
 */
#pragma once

#include "tlife/base/error.h"
#include "tlife/life/rule.h"
#include "tlife/life/sample.h"

typedef enum {
    COLOURING_PLAIN,
    COLOURING_AGE,
    COLOURING_TRAILS,
    COLOURING_COLORIZE,
    COLOURING_COUNT,
} ColouringKind;

/* A zeroed Colouring is of the plain kind, which costs no time or memory. */
typedef struct {
    ColouringKind kind;
    /* Seeds the random drift of COLOURING_COLORIZE. */
    uint64_t seed;
    /* A byte of history for each dot of the last sample. Its meaning depends on `kind`. */
    Sample marks;
    /* The generation of the last sample. */
    uint64_t generation;
} Colouring;

const char *colouring_name(ColouringKind kind);
bool colouring_parse(const char *name, ColouringKind *kind, Error *error);
/* Sets the kind, and frees the recorded history. The seed is kept. */
void colouring_reset(Colouring *colouring, ColouringKind kind);
/*
 * Updates the history from a new sample. Call it for each sample that is shown. The sample's window
 * may have moved since the last call, and the generation may have jumped either way.
 */
void colouring_observe(Colouring *colouring, const Sample *cells, const Rule *rule,
                       uint64_t generation);
