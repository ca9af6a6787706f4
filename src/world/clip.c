/* Moves, rotates and runs clips, which are cells that have been copied out of a world. */
#include "tlife/life/marks.h"
#include "tlife/world/edit.h"

void clip_free(Clip *clip)
{
    pattern_release(clip->cells);
    rule_release(clip->rule);
    *clip = (Clip){0};
}

Clip clip_copy(const Clip *clip)
{
    return (Clip){pattern_retain(clip->cells), clip->area, rule_retain(clip->rule)};
}

Pattern *clip_cells_under(const Clip *clip, const Rule *rule)
{
    return cells_converted(clip->cells, clip->rule ? clip->rule : rule, rule);
}

Clip clip_take(Clip *clip)
{
    const Clip taken = *clip;
    *clip = (Clip){0};
    return taken;
}

/*
 * Replaces the clip's contents by `cells`, which lie in `area`, and moves both so that the area
 * begins at `corner`. It takes ownership of `cells`, which are NULL if making them ran out of
 * memory.
 */
static bool set_clip(Clip *clip, Pattern *cells, Rect area, Point corner, Error *error)
{
    const Rect moved = rect_at(corner, rect_width(area), rect_height(area));
    if (rect_area(moved) != rect_area(area)) {
        pattern_release(cells);
        return error_set(error, "the cells would be outside the range of coordinates");
    }
    if (!pattern_replace(&cells, pattern_moved(cells, corner.x - area.left, corner.y - area.top)))
        return error_no_memory(error);
    pattern_replace(&clip->cells, cells);
    clip->area = moved;
    return true;
}

bool clip_move_to(Clip *clip, Point corner, Error *error)
{
    return set_clip(clip, pattern_retain(clip->cells), clip->area, corner, error);
}

bool clip_transform(Clip *clip, Symmetry symmetry, Error *error)
{
    const Rect transformed = rect_transformed(clip->area, symmetry);
    /* Division rounds towards zero, so the shift of one turn is undone by the next. */
    const int64_t shift = (int64_t)(((int128)rect_width(clip->area) - rect_width(transformed)) / 2);
    return set_clip(clip, pattern_transformed(clip->cells, symmetry), transformed,
                    (Point){clip->area.left + shift, clip->area.top - shift}, error);
}

/*
 * Returns the parity of the generation that is `age` after the world's. Under a B0 rule, the parity
 * says whether the cells are stored inverted.
 */
static uint64_t parity_at(const World *world, uint64_t age)
{
    return (world_generation(world) + age) % 2;
}

/* Runs a clip in an engine of its own. The clip is centred there, and moved back afterwards. */
static bool run_alone(Clip *clip, World *world, const Boundary *boundary, ClipSteps steps,
                      Error *error)
{
    Universe *universe = world_universe(world);
    const Rule *rule = universe_metadata(universe)->rule;
    EngineOptions options = *universe_options(universe);
    options.kind = ENGINE_AUTO;
    Rect centred_area = rect_centred(rect_width(clip->area), rect_height(clip->area));
    /* Triangular cells would turn upside down if they moved by an odd distance. */
    const int64_t odd =
        (centred_area.left ^ centred_area.top ^ clip->area.left ^ clip->area.top) & 1;
    if (rule_is_triangular(rule) && boundary->kind == BOUNDARY_PLANE)
        centred_area = rect_moved(centred_area, odd, 0);

    Clip centred = {0};
    Engine *engine = NULL;
    Pattern *cells = NULL;
    if (set_clip(&centred, clip_cells_under(clip, rule), clip->area, rect_corner(centred_area),
                 error))
        engine = engine_create(&options, rule, boundary, error);
    if (engine)
        cells = engine_evolve(engine, centred.cells, parity_at(world, steps.before), steps.count,
                              steps.cancel, error);
    engine_destroy(engine);
    clip_free(&centred);
    if (!cells)
        return false;
    const Rect grown = rect_union(centred_area, pattern_box(cells));
    const Rect placed =
        rect_moved(grown, clip->area.left - centred_area.left, clip->area.top - centred_area.top);
    return set_clip(clip, cells, grown, rect_corner(placed), error) &&
           rule_replace(&clip->rule, rule_retain(rule));
}

bool clip_advance(Clip *clip, World *world, uint64_t generations, const CancelFlag *cancel,
                  Error *error)
{
    const Document *metadata = universe_metadata(world_universe(world));
    /*
     * A finite grid holds the true states of a B0 rule, and the plane does not. So the clip runs on
     * a grid of its own size.
     */
    Boundary boundary = {0};
    if (boundary_runs_b0_directly(&metadata->boundary, metadata->rule))
        boundary = (Boundary){BOUNDARY_DEAD, (int64_t)rect_width(clip->area),
                              .height = (int64_t)rect_height(clip->area)};
    return run_alone(clip, world, &boundary, (ClipSteps){0, generations, cancel}, error);
}

/*
 * Converts a clip between the true states that a finite grid holds under a B0 rule and the way that
 * the plane stores them, which is inverted whenever the background is alive.
 */
static bool invert_if_background_is_alive(Clip *clip, World *world, uint64_t age, Error *error)
{
    const Document *metadata = universe_metadata(world_universe(world));
    if (!boundary_runs_b0_directly(&metadata->boundary, metadata->rule) ||
        (rule_background_alternates(metadata->rule) && parity_at(world, age) == 0))
        return true;
    Pattern *all = pattern_filled(clip->area, 1);
    const bool swapped =
        pattern_replace(&clip->cells, pattern_combined(all, clip->cells, COMBINE_WITHOUT));
    pattern_release(all);
    return swapped || error_no_memory(error);
}

bool clip_advance_floating(Clip *clip, World *world, ClipSteps steps, Error *error)
{
    Clip next = clip_copy(clip);
    const bool has_run =
        invert_if_background_is_alive(&next, world, steps.before, error) &&
        run_alone(&next, world, &(Boundary){0}, steps, error) &&
        invert_if_background_is_alive(&next, world, steps.before + steps.count, error);
    if (has_run) {
        clip_free(clip);
        *clip = clip_take(&next);
    }
    clip_free(&next);
    return has_run;
}

Pattern *cells_within_boundary(const Pattern *cells, const Boundary *boundary)
{
    const Rect grid = boundary_rect(boundary);
    Pattern *landed = pattern_inside(cells, grid);
    if (boundary->kind != BOUNDARY_TORUS || !boundary_is_plain(boundary))
        return landed;
    for (int i = 0; i < 9; i++) {
        const int64_t dx = (i % 3 - 1) * boundary->width, dy = (i / 3 - 1) * boundary->height;
        if (dx == 0 && dy == 0)
            continue;
        Pattern *part = pattern_inside(cells, rect_moved(grid, dx, dy));
        pattern_replace(&part, pattern_moved(part, -dx, -dy));
        pattern_replace(&landed, pattern_combined(landed, part, COMBINE_OR));
        pattern_release(part);
    }
    return landed;
}
