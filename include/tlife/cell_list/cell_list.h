/*
 * A list of the cells of a pattern that are not dead. A list is slower than an engine, but each
 * cell can carry a tag, which lets an analysis follow which cells belong together.
 */
#pragma once

#include "tlife/cell_list/study_context.h"
#include "tlife/life/pattern.h"

/* Callers do not make a list of a pattern that has more cells than this. */
#define CELL_LIST_MAX_CELLS 2000000

typedef struct {
    Point at;
    /* A number for the caller's own use. Comparisons ignore it. */
    uint32_t tag;
    uint8_t state;
} TaggedCell;

/*
 * A zeroed list is empty. The items are in reading order (by row, then by column) unless a function
 * says otherwise. A list with items but no capacity borrows them, and must not be grown or freed.
 */
typedef struct {
    TaggedCell *items;
    size_t count, capacity;
} CellList;

/* Appends a cell. Keeping the list in reading order is up to the caller. */
void cell_list_add(StudyContext *study, CellList *cells, TaggedCell cell);
/* Lists the cells of a pattern, with tags of 0. A NULL pattern counts as a failed allocation. */
CellList cell_list_from_pattern(StudyContext *study, const Pattern *pattern);
/* Returns NULL if memory runs out. The list may be in any order. */
Pattern *cell_list_to_pattern(const CellList *cells);
CellList cell_list_copy(StudyContext *study, const CellList *cells);
void cell_list_free(CellList *cells);

/* Compares the positions of two TaggedCells in reading order, for qsort() and bsearch(). */
int cell_compare(const void *a, const void *b);
/* Puts the cells in reading order. */
void cell_list_sort(CellList *cells);
/* Returns the bounding box, or RECT_NONE if the list is empty. The list may be in any order. */
Rect cell_list_box(const CellList *cells);
/* Returns the cell at `at` if it has `state`, and otherwise NULL. */
const TaggedCell *cell_list_find(const CellList *cells, Point at, uint8_t state);
/* Returns whether `cells` has every cell of `part`, once `part` is moved by `shift`. */
bool cell_list_contains(const CellList *cells, const CellList *part, Point shift);
/*
 * Returns whether `to` is `from` moved by some offset, and stores that offset in *shift. It returns
 * false if the lists are empty.
 */
bool cell_list_matches(const CellList *from, const CellList *to, Point *shift);
