/* The files that the board, and the boards that undo can bring back, came from. */
#pragma once

#include "tlife/app/app.h"
#include "tlife/library/library.h"

enum { ORIGINS_KEPT = 16 };

/* Each is kept under its Snapshot's `load_id`, until a later one needs the place. Start zeroed. */
typedef struct {
    uint64_t lineages[ORIGINS_KEPT];
    SourceFile origins[ORIGINS_KEPT];
} Origins;

/* That of the board; an empty one if none is known. */
const SourceFile *origin_of(const App *app);
void origin_set(App *app, const SourceFile *origin);
