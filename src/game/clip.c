/* Cells on their way from one place to another. */
#include "tlife/game/edit.h"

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

bool clip_advance(Clip *clip, World *world, uint64_t generations, const Cancel *cancel,
                  Error *error)
{
    Universe *universe = world_universe(world);
    const Document *about = universe_about(universe);
    EngineOptions options = *universe_options(universe);
    options.kind = ENGINE_AUTO;
    /* A bounded B0 world shows true states, which only a grid of the clip's own size keeps. */
    Boundary boundary = {0};
    if (boundary_shows_void(&about->boundary, &about->rule))
        boundary = (Boundary){BOUNDARY_DEAD, (int64_t)rect_width(clip->area),
                              .height = (int64_t)rect_height(clip->area)};
    const Rect home = rect_centred(rect_width(clip->area), rect_height(clip->area));

    Clip centred = {NULL, RECT_NONE};
    Engine *engine = NULL;
    Pattern *cells = NULL;
    if (settle(&centred, pattern_limited(clip->cells, about->rule.states), clip->area,
               rect_corner(home), error))
        engine = engine_create(&options, &about->rule, &boundary, error);
    const uint64_t parity = engine_generation(universe_engine(universe)) % 2;
    if (engine && engine_restart(engine, centred.cells, parity, error) &&
        engine_advance(engine, generations, cancel, error))
        cells = engine_take(engine, RECT_ALL, error);
    engine_destroy(engine);
    clip_free(&centred);
    if (!cells)
        return false;
    const Rect grown = rect_union(home, pattern_box(cells));
    const Rect placed = rect_moved(grown, clip->area.left - home.left, clip->area.top - home.top);
    return settle(clip, cells, grown, rect_corner(placed), error);
}

Pattern *cells_landed(const Pattern *cells, const Boundary *boundary)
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
