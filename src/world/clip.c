/* Cells on their way from one place to another. */
#include "tlife/world/edit.h"

void clip_free(Clip *clip)
{
    pattern_release(clip->cells);
    *clip = (Clip){0};
}

Clip clip_take(Clip *clip)
{
    const Clip taken = *clip;
    *clip = (Clip){0};
    return taken;
}

/* Takes over `cells`, which lie in `area`, and moves both to `corner`. */
static bool settle(Clip *clip, Pattern *cells, Rect area, Point corner, Error *error)
{
    const Rect moved = rect_at(corner, rect_width(area), rect_height(area));
    if (rect_area(moved) != rect_area(area)) {
        pattern_release(cells);
        return error_set(error, "that would pass the edge of the plane");
    }
    if (!pattern_replace(&cells, pattern_moved(cells, corner.x - area.left, corner.y - area.top)))
        return error_no_memory(error);
    pattern_replace(&clip->cells, cells);
    clip->area = moved;
    return true;
}

bool clip_move_to(Clip *clip, Point corner, Error *error)
{
    return settle(clip, pattern_retain(clip->cells), clip->area, corner, error);
}

bool clip_transform(Clip *clip, Symmetry symmetry, Error *error)
{
    const Rect turned = rect_transformed(clip->area, symmetry);
    /* Division rounds towards zero, so the shift of one turn is undone by the next. */
    const int64_t shift = (int64_t)(((int128)rect_width(clip->area) - rect_width(turned)) / 2);
    return settle(clip, pattern_transformed(clip->cells, symmetry), turned,
                  (Point){clip->area.left + shift, clip->area.top - shift}, error);
}

/* `age` generations on from the world's own, which tells which way round a B0 rule's cells are. */
static uint64_t parity_at(const World *world, uint64_t age)
{
    return (world_generation(world) + age) % 2;
}

static bool run_alone(Clip *clip, World *world, const Boundary *boundary, ClipSteps steps,
                      Error *error)
{
    Universe *universe = world_universe(world);
    const Rule *rule = universe_metadata(universe)->rule;
    EngineOptions options = *universe_options(universe);
    options.kind = ENGINE_AUTO;
    const Rect home = rect_centred(rect_width(clip->area), rect_height(clip->area));

    Clip centred = {NULL, RECT_NONE};
    Engine *engine = NULL;
    Pattern *cells = NULL;
    if (settle(&centred, pattern_limited(clip->cells, rule_states(rule)), clip->area,
               rect_corner(home), error))
        engine = engine_create(&options, rule, boundary, error);
    if (engine && engine_restart(engine, centred.cells, parity_at(world, steps.before), error) &&
        engine_advance(engine, steps.count, steps.cancel, error))
        cells = engine_get_cells(engine, RECT_ALL, error);
    engine_destroy(engine);
    clip_free(&centred);
    if (!cells)
        return false;
    const Rect grown = rect_union(home, pattern_box(cells));
    const Rect placed = rect_moved(grown, clip->area.left - home.left, clip->area.top - home.top);
    return settle(clip, cells, grown, rect_corner(placed), error);
}

bool clip_advance(Clip *clip, World *world, uint64_t generations, const CancelFlag *cancel,
                  Error *error)
{
    const Document *about = universe_metadata(world_universe(world));
    /* A bounded B0 world shows true states, which only a grid of the clip's own size keeps. */
    Boundary boundary = {0};
    if (boundary_runs_b0_directly(&about->boundary, about->rule))
        boundary = (Boundary){BOUNDARY_DEAD, (int64_t)rect_width(clip->area),
                              .height = (int64_t)rect_height(clip->area)};
    return run_alone(clip, world, &boundary, (ClipSteps){0, generations, cancel}, error);
}

/* Between the true states that a bounded world shows and the cells that the plane stores. */
static bool swap_void(Clip *clip, World *world, uint64_t age, Error *error)
{
    const Document *about = universe_metadata(world_universe(world));
    if (!boundary_runs_b0_directly(&about->boundary, about->rule) ||
        (rule_background_alternates(about->rule) && parity_at(world, age) == 0))
        return true;
    Pattern *all = pattern_filled(clip->area, 1);
    const bool swapped =
        pattern_replace(&clip->cells, pattern_combined(all, clip->cells, COMBINE_WITHOUT));
    pattern_release(all);
    return swapped || error_no_memory(error);
}

bool clip_advance_floating(Clip *clip, World *world, ClipSteps steps, Error *error)
{
    Clip next = {pattern_retain(clip->cells), clip->area};
    const bool has_run = swap_void(&next, world, steps.before, error) &&
                         run_alone(&next, world, &(Boundary){0}, steps, error) &&
                         swap_void(&next, world, steps.before + steps.count, error);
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
