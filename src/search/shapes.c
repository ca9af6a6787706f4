/* Turns each phase of an object in each orientation into a shape, and drops the repeats. */
#include "shapes.h"

#include "orientations.h"
#include "phases.h"

#include "tlife/base/memory.h"
#include "tlife/life/marks.h"
#include "tlife/search/search.h"

#include <stdlib.h>

enum {
    MAX_PERIOD = 4096,
    /* A key is a square of cells, a row to a byte, with the anchor in its top row. */
    KEY_SIDE = 8,
    KEY_ANCHOR_COLUMN = 3,
};

#define LEFT_COLUMN UINT64_C(0x0101010101010101)

static uint64_t joined_to_anchor(uint64_t cells, const Rule *rule)
{
    const bool is_hexagonal = rule_is_hexagonal(rule);
    uint64_t joined = 0;
    for (uint64_t grown = 1 << KEY_ANCHOR_COLUMN; grown != joined;) {
        joined = grown;
        const uint64_t east = joined << 1 & ~LEFT_COLUMN, west = (joined & ~LEFT_COLUMN) >> 1;
        const uint64_t row = joined | east | west;
        grown = cells & (row | (is_hexagonal ? joined | east : row) << KEY_SIDE |
                         (is_hexagonal ? joined | west : row) >> KEY_SIDE);
    }
    return joined;
}

uint64_t anchor_key(CellReader *reader, const Rule *rule, Point anchor)
{
    uint64_t cells = 0, row = 1;
    for (int y = 0; y < KEY_SIDE && row; y++) {
        row = cell_reader_bits(reader, anchor.x - KEY_ANCHOR_COLUMN, anchor.y + y) & 0xFF;
        cells |= row << KEY_SIDE * y;
    }
    return joined_to_anchor(cells, rule);
}

static uint64_t key_of_cells(const CellList *cells, const Rule *rule)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < cells->count && cells->items[i].at.y < KEY_SIDE; i++) {
        const Point at = {cells->items[i].at.x + KEY_ANCHOR_COLUMN, cells->items[i].at.y};
        if (at.x >= 0 && at.x < KEY_SIDE)
            bits |= UINT64_C(1) << (KEY_SIDE * at.y + at.x);
    }
    return joined_to_anchor(bits, rule);
}

/* Takes over `cells`. A shape that is larger than the grid cannot be in it, and is dropped. */
static void add_shape(StudyContext *study, const Document *universe, Shapes *shapes, CellList cells)
{
    const Rect grid = boundary_rect(&universe->boundary), box = cell_list_box(&cells);
    const bool fits =
        cells.count && rect_width(box) <= rect_width(grid) && rect_height(box) <= rect_height(grid);
    Shape *items = memory_grow(shapes->items, &shapes->capacity, shapes->count + 1, sizeof *items);
    study->failed |= !items;
    shapes->items = items ? items : shapes->items;
    if (!items || !fits) {
        cell_list_free(&cells);
        return;
    }
    const Point anchor = cells.items[0].at;
    for (size_t i = 0; i < cells.count; i++)
        cells.items[i].at = point_minus(cells.items[i].at, anchor);
    items[shapes->count++] =
        (Shape){cells, cell_list_box(&cells), key_of_cells(&cells, universe->rule),
                rule_is_triangular(universe->rule) && (anchor.x + anchor.y) % 2};
    shapes->longest_side = MAX(shapes->longest_side, (int64_t)rect_longer_side(box));
}

static int compare_shapes(const void *first, const void *second)
{
    const Shape *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->cells.count != b->cells.count)
        return a->cells.count < b->cells.count ? -1 : 1;
    int order = a->is_odd - b->is_odd;
    for (size_t i = 0; i < a->cells.count && !order; i++) {
        order = cell_compare(&a->cells.items[i], &b->cells.items[i]);
        order = order ? order : a->cells.items[i].state - b->cells.items[i].state;
    }
    return order;
}

static void sort_and_drop_repeats(Shapes *shapes)
{
    if (shapes->count == 0)
        return;
    qsort(shapes->items, shapes->count, sizeof(Shape), compare_shapes);
    size_t kept = 1;
    for (size_t i = 1; i < shapes->count; i++) {
        if (compare_shapes(&shapes->items[kept - 1], &shapes->items[i]) == 0)
            cell_list_free(&shapes->items[i].cells);
        else
            shapes->items[kept++] = shapes->items[i];
    }
    shapes->count = kept;
}

/* Where the background alternates, only every other phase can be in the universe. */
static bool add_orientations(StudyContext *study, Engine *engine, const Document *universe,
                             const Phases *phases, Shapes *shapes, Error *error)
{
    for (int orientation = 0; orientation < orientation_count(study, universe->rule);
         orientation++) {
        bool is_allowed;
        if (!orientation_check(study, engine, &phases->items[0], universe->generation, orientation,
                               &is_allowed, error))
            return false;
        for (size_t i = 0; is_allowed && i < phases->count; i += study->rule_period)
            add_shape(study, universe, shapes,
                      cells_oriented(study, universe->rule, &phases->items[i], orientation));
    }
    sort_and_drop_repeats(shapes);
    return study_check(study, error);
}

/* Gives `start` the object's cells near the origin, with the universe's states and background. */
static bool prepare_start(const Document *object, Engine *engine, Document *start, Error *error)
{
    const Rect box = pattern_box(object->cells);
    if (pattern_population(object->cells) > SEARCH_MAX_CELLS ||
        rect_longer_side(box) > SEARCH_MAX_SIDE)
        return error_set(error, "an object to find can have at most %s cells, within %dx%d",
                         number_grouped(SEARCH_MAX_CELLS).text, SEARCH_MAX_SIDE, SEARCH_MAX_SIDE);
    start->cells = cells_converted(object->cells, object->rule, start->rule);
    if (!pattern_replace(&start->cells,
                         pattern_moved(start->cells, -(box.left / 2 * 2), -(box.top / 2 * 2))))
        return error_no_memory(error);
    if (pattern_is_empty(start->cells))
        return error_set(error, "there are no live cells to find");
    return !rule_background_alternates(start->rule) || object->generation == start->generation ||
           pattern_replace(&start->cells,
                           engine_evolve(engine, start->cells, object->generation, 1, NULL, error));
}

bool shapes_make(const Document *object, const Document *universe, StudyContext *study,
                 Shapes *shapes, Error *error)
{
    *shapes = (Shapes){0};
    Document start = {.rule = rule_retain(universe->rule), .generation = universe->generation};
    Phases phases = {0};
    Engine *engine = object_engine_create(universe->rule, error);
    const bool made = engine && prepare_start(object, engine, &start, error) &&
                      phases_find(&start, MAX_PERIOD, engine, study, &phases, error) &&
                      add_orientations(study, engine, universe, &phases, shapes, error);
    shapes->period = phases.motion.period;
    phases_free(&phases);
    engine_destroy(engine);
    document_free(&start);
    return made;
}

void shapes_free(Shapes *shapes)
{
    for (size_t i = 0; i < shapes->count; i++)
        cell_list_free(&shapes->items[i].cells);
    free(shapes->items);
    *shapes = (Shapes){0};
}

size_t shapes_first_with_key(const Shapes *shapes, uint64_t key)
{
    size_t low = 0, high = shapes->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (shapes->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
