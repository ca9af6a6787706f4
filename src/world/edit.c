/*
 * The drawing and selection tools. Each works out the new cells and passes them to world_patch().
 */
#include "tlife/world/edit.h"

#include "world_private.h"

#include "tlife/base/memory.h"
#include "tlife/life/marks.h"
#include "tlife/world/regions.h"

#include <stdlib.h>

/* A slanted line is built cell by cell, so its length has to be limited. */
enum { MAX_SLANTED_LINE = 1 << 20 };

static const Boundary *boundary_of(const World *world)
{
    return &universe_metadata(world->universe)->boundary;
}

static const Rule *rule_of(const World *world)
{
    return universe_metadata(world->universe)->rule;
}

/* Calls world_patch() and releases `cells`, which are NULL if making them ran out of memory. */
static bool patch(World *world, Pattern *cells, Rect area, const char *label, Error *error)
{
    const bool patched =
        cells ? world_patch(world, cells, area, label, error) : error_no_memory(error);
    pattern_release(cells);
    return patched;
}

/* Adds the images under the world's mirror. What was drawn off the grid has none. */
static bool add_images(const World *world, Pattern **shape, Error *error)
{
    pattern_replace(shape, pattern_inside(*shape, boundary_rect(boundary_of(world))));
    pattern_replace(shape, mirror_apply(&world->mirror, *shape));
    return pattern_replace(shape, cells_wrapped(*shape, boundary_of(world), error));
}

/* Combines `shape` and its images with the present cells, and releases it. */
static bool overlay(World *world, Pattern *shape, Combine how, const char *label, Error *error)
{
    if (world->mirror.kind && !add_images(world, &shape, error))
        return false;
    const Pattern *present = world_cells(world, error);
    const bool patched = present && patch(world, pattern_combined(present, shape, how),
                                          shape ? pattern_box(shape) : RECT_NONE, label, error);
    pattern_release(shape);
    return patched;
}

bool edit_toggle(World *world, Point cell, uint8_t state, Error *error)
{
    const Pattern *present = world_cells(world, error);
    if (!present)
        return false;
    world->stroke_state = pattern_state(present, cell) == state ? 0 : state;
    return edit_line(world, cell, cell, world->stroke_state, "drawing", error);
}

bool edit_drag(World *world, Point from, Point to, Error *error)
{
    return edit_line(world, from, to, world->stroke_state, NULL, error);
}

/* Returns the nearest whole number to `from` + (`to` - `from`) * `step` / `steps`. */
static int64_t interpolate(int64_t from, int64_t to, int64_t step, int64_t steps)
{
    const int64_t twice = 2 * (to - from) * step / steps;
    return from + (twice + (twice < 0 ? -1 : 1)) / 2;
}

bool edit_line(World *world, Point from, Point to, uint8_t state, const char *label, Error *error)
{
    const Rect span = rect_spanning(from, to);
    const uint64_t length = rect_longer_side(span);
    const uint8_t ink = state ? state : 1;
    const Combine how = state ? COMBINE_OR : COMBINE_WITHOUT;
    if (from.x == to.x || from.y == to.y)
        return overlay(world, pattern_filled(span, ink), how, label, error);
    if (length > MAX_SLANTED_LINE)
        return error_set(error, "a slanted line can be at most %s cells long",
                         number_grouped(MAX_SLANTED_LINE).text);

    PatternBuilder *line = builder_create();
    const int64_t steps = (int64_t)length - 1;
    for (int64_t step = 0; step <= steps; step++)
        builder_add_cell(
            line,
            (Point){interpolate(from.x, to.x, step, steps), interpolate(from.y, to.y, step, steps)},
            ink);
    return overlay(world, builder_finish(line), how, label, error);
}

bool edit_rectangle(World *world, Rect area, bool filled, uint8_t state, Error *error)
{
    Pattern *shape = pattern_filled(area, state);
    if (!filled)
        pattern_replace(&shape, pattern_outside(shape, rect_grown(area, -1)));
    return overlay(world, shape, COMBINE_OR, "rectangle", error);
}

bool edit_flood(World *world, Point start, Rect area, uint8_t state, const CancelFlag *cancel,
                Error *error)
{
    if (!world_cells(world, error))
        return false;
    const Document present = world_borrow_document(world, world->cells, 0);
    Pattern *region = flood_region(&present, start, area, cancel, error);
    if (!region)
        return false;
    if (state > 1)
        pattern_replace(&region, pattern_recoloured(region, (const uint8_t[256]){[1] = state}));
    const bool erases = pattern_state(world->cells, start) == state;
    return overlay(world, region, erases ? COMBINE_WITHOUT : COMBINE_OR, "flood fill", error);
}

bool edit_erase(World *world, Rect area, Error *error)
{
    return patch(world, pattern_empty(), area, "erase", error);
}

bool edit_erase_outside(World *world, Rect area, Error *error)
{
    const Pattern *present = world_cells(world, error);
    return present &&
           patch(world, pattern_inside(present, area), pattern_box(present), "crop", error);
}

bool edit_invert(World *world, Rect area, uint8_t state, Error *error)
{
    const Pattern *present = world_cells(world, error);
    if (!present)
        return false;
    Pattern *cells = pattern_inside(present, area), *all = pattern_filled(area, state);
    pattern_replace(&cells, cells_toggled(cells, all, rule_of(world)));
    pattern_release(all);
    return patch(world, cells, area, "invert", error);
}

bool edit_fill(World *world, Rect area, double density, const CancelFlag *cancel, Error *error)
{
    Pattern *soup = random_cells_pattern(rule_of(world), area, density,
                                         world_random_key(world, RANDOM_FOR_FILL), cancel, error);
    return soup && patch(world, soup, area, "fill", error);
}

bool edit_add_random(World *world, Rect area, uint64_t count, const CancelFlag *cancel,
                     Error *error)
{
    /* The cells are added to a copy, so that cancelling leaves the world unchanged. */
    const Document *metadata = universe_metadata(world->universe);
    const Pattern *present = world_cells(world, error);
    Engine *copy =
        present ? engine_create(&(EngineOptions){0}, metadata->rule, &metadata->boundary, error)
                : NULL;
    if (!copy)
        return false;
    Pattern *cells = NULL;
    if (engine_set_cells(copy, present, area, error) &&
        random_cells_add(copy, area, count, world_random_key(world, RANDOM_FOR_INIT), cancel,
                         error))
        cells = engine_get_cells(copy, area, error);
    engine_destroy(copy);
    return cells && patch(world, cells, area, "random cells", error);
}

/* Returns `present` with a clip pasted on it. `footprint` fills the clip's whole rectangle. */
static Pattern *pasted(const Pattern *present, const Pattern *cells, const Pattern *footprint,
                       const Rule *rule, PasteMode mode)
{
    if (mode == PASTE_OR)
        return pattern_combined(present, cells, COMBINE_OR);
    if (mode == PASTE_XOR)
        return cells_toggled(present, cells, rule);
    /* PASTE_COPY and PASTE_AND both kill the cells that lie under the clip's dead cells. */
    Pattern *result = cells_without_marks(cells, rule);
    pattern_replace(&result, pattern_combined(footprint, result, COMBINE_WITHOUT));
    pattern_replace(&result, pattern_combined(present, result, COMBINE_WITHOUT));
    if (mode == PASTE_COPY)
        pattern_replace(&result, pattern_combined(result, cells, COMBINE_OR));
    return result;
}

static bool paste_clip(World *world, const Clip *clip, PasteMode mode, Rect source,
                       const char *label, Population *lost, Error *error)
{
    if (!world_cells(world, error))
        return false;
    const Rule *rule = rule_of(world);
    Pattern *cells = clip_cells_under(clip, rule);
    const Population converted = cells ? pattern_population(cells) : 0;
    Pattern *footprint = pattern_filled(clip->area, 1);
    Pattern *result = pattern_outside(world->cells, source);
    pattern_replace(&cells, cells_within_boundary(cells, boundary_of(world)));
    pattern_replace(&footprint, cells_within_boundary(footprint, boundary_of(world)));
    pattern_replace(&result,
                    cells && footprint ? pasted(result, cells, footprint, rule, mode) : NULL);

    const Rect area = result ? rect_union(source, pattern_box(footprint)) : RECT_NONE;
    *lost = result ? converted - pattern_population(cells) : 0;
    *lost += clip->rule ? cells_lost_in_conversion(clip->cells, clip->rule, rule)
                        : pattern_population(clip->cells) - converted;
    pattern_release(cells);
    pattern_release(footprint);
    return patch(world, result, area, label, error);
}

bool edit_paste(World *world, const Clip *clip, PasteMode mode, Rect source, Population *lost,
                Error *error)
{
    return paste_clip(world, clip, mode, source, rect_is_empty(source) ? "paste" : "move", lost,
                      error);
}

bool edit_paste_as(World *world, const Clip *clip, PasteMode mode, const char *label,
                   Population *lost, Error *error)
{
    return paste_clip(world, clip, mode, RECT_NONE, label, lost, error);
}

static bool copy_area(World *world, Rect area, Clip *clip, Error *error)
{
    const Pattern *present = world_cells(world, error);
    *clip = (Clip){pattern_inside(present, area), area, NULL};
    return present && (clip->cells || error_no_memory(error));
}

/* Moves a clip that sticks out of the grid back inside it. Fails if the clip is too large. */
static bool keep_on_grid(Clip *clip, Rect grid, Error *error)
{
    const Rect area = clip->area;
    if (rect_width(area) > rect_width(grid) || rect_height(area) > rect_height(grid))
        return error_set(error, "the rotated selection would not fit on the grid");
    const Point corner = {CLAMP(area.left, grid.left, grid.right - (int64_t)rect_width(area)),
                          CLAMP(area.top, grid.top, grid.bottom - (int64_t)rect_height(area))};
    return clip_move_to(clip, corner, error);
}

/*
 * If `changed` is true, clears *area, pastes the clip, and sets *area to the part of the grid that
 * the clip covers. It frees the clip in either case.
 */
static bool replace_area_by_clip(World *world, Clip *clip, bool changed, Rect *area,
                                 const char *label, Error *error)
{
    Population lost;
    const bool placed = changed && paste_clip(world, clip, PASTE_OR, *area, label, &lost, error);
    if (placed)
        *area = rect_intersection(clip->area, boundary_rect(boundary_of(world)));
    clip_free(clip);
    return placed;
}

bool edit_transform(World *world, Rect *area, Symmetry symmetry, Error *error)
{
    Clip clip;
    const bool changed = copy_area(world, *area, &clip, error) &&
                         clip_transform(&clip, symmetry, error) &&
                         keep_on_grid(&clip, boundary_rect(boundary_of(world)), error);
    return replace_area_by_clip(world, &clip, changed, area,
                                symmetry & SYMMETRY_TRANSPOSE ? "rotation" : "flip", error);
}

bool edit_advance(World *world, Rect *area, uint64_t generations, const CancelFlag *cancel,
                  Error *error)
{
    Clip clip;
    const bool changed = copy_area(world, *area, &clip, error) &&
                         clip_advance(&clip, world, generations, cancel, error);
    return replace_area_by_clip(world, &clip, changed, area, "advance", error);
}

bool edit_tile(World *world, Rect area, const Clip *clip, const CancelFlag *cancel, Error *error)
{
    Clip tile = clip ? clip_copy(clip) : (Clip){0};
    bool is_ready =
        clip ? clip_move_to(&tile, rect_corner(area), error) : copy_area(world, area, &tile, error);
    if (is_ready && !clip)
        tile.area = pattern_box(tile.cells);
    if (is_ready && pattern_is_empty(tile.cells))
        is_ready =
            error_set(error, "the %s has no cells to tile with", clip ? "clipboard" : "selection");
    is_ready = is_ready && (pattern_replace(&tile.cells, clip_cells_under(&tile, rule_of(world))) ||
                            error_no_memory(error));
    Pattern *cells = is_ready ? cells_tiled(tile.cells, tile.area, area, cancel, error) : NULL;
    clip_free(&tile);
    return cells && patch(world, cells, area, "tiling", error);
}

/* Returns `cells` moved and wrapped, and releases them. A cell that is lost on the way is an error.
 */
static Pattern *shifted(Pattern *cells, Point distance, const Boundary *boundary, bool may_lose,
                        Error *error)
{
    const Population count = cells ? pattern_population(cells) : 0;
    pattern_replace(&cells, pattern_moved(cells, distance.x, distance.y));
    const bool is_whole = !cells || (pattern_population(cells) == count &&
                                     (boundary->kind != BOUNDARY_DEAD ||
                                      rect_contains(boundary_rect(boundary), pattern_box(cells))));
    if (is_whole || may_lose)
        pattern_replace(&cells, cells_wrapped(cells, boundary, error));
    else if (!error_set(error, "that would move cells off the %s",
                        boundary->kind == BOUNDARY_PLANE ? "range of coordinates" : "grid"))
        pattern_replace(&cells, NULL);
    return cells;
}

/* Labels stay with their cells, unless those may have wrapped round. */
static bool shift_labels(World *world, Point distance, Error *error)
{
    const Document *metadata = universe_metadata(world->universe);
    if (!universe_annotations(world->universe))
        return true;
    char *comments = memory_copy_text(metadata->comments);
    const bool moved = (comments || error_no_memory(error)) &&
                       comments_move(&comments, distance.x, distance.y, error) &&
                       world_annotate_patch(world, metadata->name, comments, false, error);
    free(comments);
    return moved;
}

bool edit_shift(World *world, Rect *area, Point distance, PasteMode mode, Error *error)
{
    if (!world_cells(world, error))
        return false;
    const Boundary *boundary = boundary_of(world);
    const bool moves_all = rect_is_empty(*area);
    const Rect source = moves_all ? pattern_box(world->cells) : *area;
    if (rect_is_empty(source))
        return error_set(error, "there are no cells to shift");
    if (boundary_repeats(boundary))
        distance = (Point){boundary->width ? distance.x % boundary->width : distance.x,
                           boundary->height ? distance.y % boundary->height : distance.y};
    Pattern *cells =
        shifted(pattern_inside(world->cells, source), distance, boundary, false, error);
    /* Only these two modes need the rectangle, which costs much more across a twisted edge. */
    const bool needs_footprint = !moves_all && (mode == PASTE_COPY || mode == PASTE_AND);
    Pattern *footprint = cells && needs_footprint
                             ? shifted(pattern_filled(source, 1), distance, boundary, true, error)
                             : pattern_retain(cells);
    if (!footprint) {
        pattern_release(cells);
        return false;
    }
    const Rect changed = rect_union(source, pattern_box(footprint));
    const Rect moved = rect_moved(source, distance.x, distance.y);
    const bool is_plain_move = rect_contains(moved, pattern_box(cells));
    Pattern *result = pattern_outside(world->cells, source);
    pattern_replace(&result,
                    pasted(result, cells, footprint, rule_of(world), moves_all ? PASTE_OR : mode));
    pattern_release(cells);
    pattern_release(footprint);
    if (!patch(world, result, changed, "shift", error))
        return false;
    if (!moves_all)
        *area = rect_wrapped(moved, boundary);
    return !moves_all || !is_plain_move || shift_labels(world, distance, error);
}

const char *paste_mode_name(PasteMode mode)
{
    static const char *const names[PASTE_MODE_COUNT] = {"or", "xor", "copy", "and"};
    return names[mode];
}
