/* Colours that come from the past of the cells in sight. They never change the cells. */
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

/* Start it zeroed: that is plain, which takes neither time nor memory. */
typedef struct {
    ColouringKind kind;
    uint64_t seed;
    /* A byte for each dot last observed, whose meaning depends on the kind. */
    Sample marks;
    uint64_t generation;
} Colouring;

const char *colouring_name(ColouringKind kind);
bool colouring_parse(const char *name, ColouringKind *kind, Error *error);
/* Forgets the past, and frees its memory. */
void colouring_reset(Colouring *colouring, ColouringKind kind);
/* Call it with each new sample. The window may have moved, and the generation be any. */
void colouring_observe(Colouring *colouring, const Sample *cells, const Rule *rule,
                       uint64_t generation);
