/* Keeps a working copy's cells consistent among its pattern, its engine and its cache. */
#include "working_copy.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

/* The cache is emptied when it has this many blocks, which take 32 MB for each bit of a state. */
enum { MOST_CACHED_BLOCKS = 1 << 16 };

WorkingCopy *working_copy_create(const UniverseSettings *settings, Error *error)
{
    WorkingCopy *copy = memory_new(sizeof *copy, error);
    if (!copy)
        return NULL;
    copy->references = 1;
    copy->document = document_blank();
    copy->start.document = document_blank();
    copy->grid = RECT_ALL;
    copy->states = 2;
    copy->settings = *settings;
    return copy;
}

void working_copy_release(WorkingCopy *copy)
{
    if (!copy || --copy->references > 0)
        return;
    block_cache_clear(&copy->cache);
    universe_destroy(copy->universe);
    document_free(&copy->document);
    document_free(&copy->start.document);
    pattern_release(copy->unchanged_cells);
    free(copy);
}

static Engine *engine_of(const WorkingCopy *copy)
{
    return universe_engine(copy->universe);
}

/* This and write_cells() go past the cache. */
static Pattern *read_cells(WorkingCopy *copy, Rect area, Error *error)
{
    if (!copy->document.cells)
        return engine_get_cells(engine_of(copy), area, error);
    return pattern_or_error(pattern_inside(copy->document.cells, area), error);
}

static bool write_cells(WorkingCopy *copy, const Pattern *cells, Rect area, Error *error)
{
    area = rect_intersection(area, copy->grid);
    Pattern *after = NULL;
    if (copy->engine_has_cells) {
        if (!engine_set_cells(engine_of(copy), cells, area, error))
            return false;
    } else {
        after = pattern_patched(copy->document.cells, cells, area);
        if (!after)
            return error_no_memory(error);
    }
    pattern_replace(&copy->document.cells, after);
    return true;
}

static bool write_blocks_to_engine(WorkingCopy *copy, const Pattern *cells, Error *error)
{
    for (const EditableBlock *block = copy->cache.newest; block; block = block->older)
        if (block->is_changed &&
            !write_cells(copy, cells, rect_at(block->corner, BLOCK_SIDE, BLOCK_SIDE), error))
            return false;
    return true;
}

/* A pattern takes them all at once, since each change to it copies a path of its tree. */
static bool write_blocks_to_pattern(WorkingCopy *copy, const Pattern *cells, Error *error)
{
    Pattern *after = block_cache_changed_area(&copy->cache);
    pattern_replace(&after, pattern_combined(copy->document.cells, after, COMBINE_WITHOUT));
    if (!pattern_replace(&after, pattern_combined(after, cells, COMBINE_OR)))
        return error_no_memory(error);
    return pattern_replace(&copy->document.cells, after);
}

static bool empty_cache(WorkingCopy *copy, Error *error)
{
    if (copy->cache.has_changes) {
        Pattern *cells = block_cache_changed_cells(&copy->cache);
        const bool is_written = copy->engine_has_cells
                                    ? write_blocks_to_engine(copy, cells, error)
                                    : write_blocks_to_pattern(copy, cells, error);
        pattern_release(cells);
        if (!is_written)
            return false;
    }
    block_cache_clear(&copy->cache);
    return true;
}

static bool write_back_cache(WorkingCopy *copy, Error *error)
{
    return !copy->cache.has_changes || empty_cache(copy, error);
}

bool working_copy_load(WorkingCopy *copy, const Document *document, Error *error)
{
    Document owned;
    if (!document_copy(&owned, document, error))
        return false;
    document_free(&copy->document);
    copy->document = owned;
    copy->grid = boundary_rect(&owned.boundary);
    copy->states = rule_states(owned.rule);
    copy->selection = rect_intersection(copy->selection, copy->grid);
    copy->engine_has_cells = false;
    block_cache_clear(&copy->cache);
    return true;
}

const Document *working_copy_document(WorkingCopy *copy, Error *error)
{
    if (!write_back_cache(copy, error))
        return NULL;
    if (!copy->document.cells)
        copy->document.cells = read_cells(copy, copy->grid, error);
    return copy->document.cells ? &copy->document : NULL;
}

Pattern *cells_with_states_lowered(const Pattern *cells, int states)
{
    if (!cells || 1 << pattern_planes(cells) <= states)
        return pattern_retain(cells);
    uint8_t map[RULE_MAX_STATES];
    for (int state = 0; state < RULE_MAX_STATES; state++)
        map[state] = (uint8_t)MIN(state, states - 1);
    return pattern_recoloured(cells, map);
}

bool working_copy_set_rule(WorkingCopy *copy, const Rule *rule, const Boundary *boundary,
                           Error *error)
{
    copy->has_window_grid = false;
    if (rule_identical(rule, copy->document.rule) &&
        boundary_equal(boundary, &copy->document.boundary))
        return true;
    if (!working_copy_document(copy, error))
        return false;
    Document next = copy->document;
    next.rule = (Rule *)rule;
    next.boundary = *boundary;
    next.has_rule = next.has_boundary = true;
    next.cells = pattern_inside(next.cells, boundary_rect(boundary));
    const bool is_set =
        pattern_replace(&next.cells, cells_with_states_lowered(next.cells, rule_states(rule)))
            ? working_copy_load(copy, &next, error)
            : error_no_memory(error);
    pattern_release(next.cells);
    copy->changes |= is_set ? UPDATE_EDITED : 0;
    return is_set;
}

void working_copy_set_generation(WorkingCopy *copy, uint64_t generation)
{
    uint64_t *start = &copy->start.document.generation;
    if (copy->document.generation <= *start || generation <= *start)
        *start = generation;
    copy->changes |= generation != copy->document.generation ? UPDATE_EDITED : 0;
    copy->document.generation = generation;
    if (copy->engine_has_cells)
        engine_set_generation(engine_of(copy), generation);
}

bool working_copy_set_name(WorkingCopy *copy, const char *name, Error *error)
{
    char *owned = memory_copy_text(name);
    if (!owned)
        return error_no_memory(error);
    free(copy->document.name);
    copy->document.name = owned;
    copy->changes |= UPDATE_EDITED;
    return true;
}

static EditableBlock *block_at(WorkingCopy *copy, Point cell, Error *error)
{
    const Point corner = block_corner_of(cell);
    EditableBlock *block = block_cache_find(&copy->cache, corner);
    if (block)
        return block;
    if (copy->cache.count >= MOST_CACHED_BLOCKS && !empty_cache(copy, error))
        return NULL;
    Pattern *cells = copy->document.cells
                         ? pattern_retain(copy->document.cells)
                         : read_cells(copy, rect_at(corner, BLOCK_SIDE, BLOCK_SIDE), error);
    block = cells ? block_cache_add(&copy->cache, corner, copy->states, cells) : NULL;
    pattern_release(cells);
    if (!block)
        error_no_memory(error);
    return block;
}

bool working_copy_get_cell(WorkingCopy *copy, Point cell, uint8_t *state, Error *error)
{
    const EditableBlock *block = block_at(copy, cell, error);
    *state = block ? editable_block_state(block, cell) : 0;
    return block != NULL;
}

bool working_copy_set_cell(WorkingCopy *copy, Point cell, uint8_t state, Error *error)
{
    EditableBlock *block = block_at(copy, cell, error);
    if (block && editable_block_state(block, cell) != state) {
        editable_block_set(block, cell, state);
        copy->cache.has_changes = true;
        copy->changes |= UPDATE_EDITED;
    }
    return block != NULL;
}

Pattern *working_copy_get_cells(WorkingCopy *copy, Rect area, Error *error)
{
    return write_back_cache(copy, error) ? read_cells(copy, area, error) : NULL;
}

bool working_copy_set_cells(WorkingCopy *copy, const Pattern *cells, Rect area, Error *error)
{
    if (!empty_cache(copy, error) || !write_cells(copy, cells, area, error))
        return false;
    copy->changes |= UPDATE_EDITED;
    return true;
}

bool working_copy_population(WorkingCopy *copy, Population *population, Error *error)
{
    if (!write_back_cache(copy, error))
        return false;
    const Pattern *cells = copy->document.cells;
    *population = cells ? pattern_population(cells) : engine_population(engine_of(copy));
    return true;
}

bool working_copy_box(WorkingCopy *copy, Rect *box, Error *error)
{
    if (!write_back_cache(copy, error))
        return false;
    *box = copy->document.cells ? pattern_box(copy->document.cells) : engine_box(engine_of(copy));
    return true;
}

static bool remember_start(WorkingCopy *copy, Error *error)
{
    Document start;
    if (!working_copy_document(copy, error) || !document_copy(&start, &copy->document, error))
        return false;
    document_free(&copy->start.document);
    copy->start = (StartingState){start, copy->selection, copy->step};
    copy->changes |= UPDATE_HAS_START;
    return true;
}

static bool load_engine(WorkingCopy *copy, Error *error)
{
    const UniverseSettings *settings = &copy->settings;
    if (!copy->universe) {
        copy->universe = universe_create_with_fallback(&copy->document, &settings->engine,
                                                       settings->seed, error);
        if (!copy->universe)
            return false;
        copy->engine_has_cells = true;
    }
    *universe_options(copy->universe) = settings->engine;
    universe_set_rain(copy->universe, settings->rain);
    copy->engine_has_cells =
        copy->engine_has_cells || universe_load(copy->universe, &copy->document, error);
    return copy->engine_has_cells;
}

bool working_copy_run(WorkingCopy *copy, uint64_t generations, const CancelFlag *cancel,
                      Error *error)
{
    Document *document = &copy->document;
    const uint64_t from = document->generation;
    if (!empty_cache(copy, error) ||
        (from <= copy->start.document.generation && !remember_start(copy, error)) ||
        !load_engine(copy, error))
        return false;
    pattern_replace(&document->cells, NULL);
    const bool stepped =
        universe_step(copy->universe, generations, &(StepLimit){.cancel = cancel}, error);
    document->generation = engine_generation(engine_of(copy));
    copy->changes |= UPDATE_RAN;
    return stepped && (document->generation - from == generations || error_cancelled(error));
}

bool working_copy_reset(WorkingCopy *copy, Error *error)
{
    const StartingState *start = &copy->start;
    if (copy->document.generation <= start->document.generation)
        return true;
    if (!working_copy_load(copy, &start->document, error))
        return false;
    copy->selection = start->selection;
    copy->step = start->step;
    copy->changes |= UPDATE_REVERTED;
    return true;
}
