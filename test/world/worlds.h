/*
 * Makes and inspects worlds for tests. These functions fail the test instead of returning errors.
 */
#pragma once

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/world/world.h"

/* The file in which the pattern of a world from world_of() is saved. */
enum { FIRST_FILE = 100 };

/*
 * Returns a document with the picture at the origin. `boundary` is a suffix such as "T8,8", or "".
 */
Document document_of(const char *picture, const char *rule, const char *boundary);
/* Makes a world from a document, and frees the document. */
World *world_from(Document document);
/* Makes a world that has the picture at the origin, under Life. */
World *world_of(const char *picture, const char *boundary);

/* Takes a step of several generations, as one change. */
void step_world(World *world, uint64_t generations);
void toggle_cell(World *world, int64_t x, int64_t y);
/* Each returns the label of the change. */
const char *undo(World *world);
const char *redo(World *world);

/* Returns what world_describe() gives, but with no rule, so that it need not be freed. */
Snapshot stats_of(World *world);
/* Returns the message that world_take_notice() gives, or "". It is valid until the next call. */
const char *notice_of(World *world);

typedef struct {
    char text[4096];
} WorldText;

/* Returns the top left corner and the picture of the cells, such as "2,-1 oo/oo". */
WorldText cells_text(World *world);
/* Returns the corner and the picture of the starting pattern, in the style of cells_text(). */
WorldText start_text(World *world);
/* Describes everything that undo has to restore, so that two states can be compared as text. */
WorldText state_text(World *world);

#define assert_cells(world, expected) assert_text(cells_text(world), expected)
#define assert_state(world, expected) assert_text(state_text(world), (expected).text)
/* Check's own macro would keep a pointer into the WorldText after its lifetime. */
#define assert_text(actual, expected)                 \
    do {                                              \
        const WorldText actual_text = (actual);       \
        ck_assert_str_eq(actual_text.text, expected); \
    } while (0)
