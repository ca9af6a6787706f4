/*
 * Bounded universes on a backend that knows only the plane.
 *
 * While the cells are far from every edge, the plane will do. Otherwise, for each generation, the
 * ring of cells just outside the grid is given the states of the cells that it stands for, and
 * after the step all that is outside is cleared.
 */
#include "backend.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum { SIDES = 4 };

typedef struct {
    Backend backend;
    Backend *plane;
    Boundary boundary;
    Rect grid;
    /* Whether there may be cells outside the grid. */
    bool littered;
} Edges;

/* The part of `outer` that is not in `inner`. Sides may be empty. */
static void frame(Rect outer, Rect inner, Rect sides[SIDES])
{
    sides[0] = (Rect){outer.left, outer.top, outer.right, inner.top};
    sides[1] = (Rect){outer.left, inner.bottom, outer.right, outer.bottom};
    sides[2] = (Rect){outer.left, inner.top, inner.left, inner.bottom};
    sides[3] = (Rect){inner.right, inner.top, outer.right, inner.bottom};
}

/* Makes what is within `margin` of the grid, outside it, the same as in `cells`. */
static bool put_outside(Edges *edges, const Pattern *cells, int64_t margin, Error *error)
{
    Rect sides[SIDES];
    frame(rect_grown(edges->grid, margin), edges->grid, sides);
    for (int i = 0; i < SIDES; i++)
        if (!rect_is_empty(sides[i]) &&
            !edges->plane->type->put(edges->plane, cells, sides[i], error))
            return false;
    return true;
}

static bool tidy(Edges *edges, Error *error)
{
    if (edges->littered)
        edges->littered = !put_outside(edges, pattern_empty(), 2, error);
    return !edges->littered;
}

/* For calls that cannot fail: a failure to tidy has been reported by the step that met it. */
static Backend *tidied(Backend *backend)
{
    Edges *edges = (Edges *)backend;
    Error ignored;
    tidy(edges, &ignored);
    return edges->plane;
}

/* The cells that lie along the grid's edges, inside it. */
static Pattern *take_rim(Edges *edges, Error *error)
{
    const Rect grid = edges->grid;
    const bool has_sides = edges->boundary.width > 0, has_ends = edges->boundary.height > 0;
    Rect sides[SIDES];
    frame(grid,
          (Rect){grid.left + has_sides, grid.top + has_ends, grid.right - has_sides,
                 grid.bottom - has_ends},
          sides);
    Pattern *rim = pattern_empty();
    for (int i = 0; i < SIDES && rim; i++) {
        if (rect_is_empty(sides[i]))
            continue;
        Pattern *side = edges->plane->type->take(edges->plane, sides[i], error);
        pattern_replace(&rim, pattern_combined(rim, side, COMBINE_OR));
        pattern_release(side);
    }
    return rim;
}

typedef struct {
    const Edges *edges;
    const Pattern *rim;
    PatternBuilder *ring;
} Mirroring;

static void mirror_cell(const Mirroring *mirroring, Point outside)
{
    Point inside = outside;
    if (rect_has(RECT_ALL, outside) && !rect_has(mirroring->edges->grid, outside) &&
        boundary_resolve(&mirroring->edges->boundary, &inside) &&
        pattern_state(mirroring->rim, inside) == 1)
        builder_add_cell(mirroring->ring, outside, 1);
}

/*
 * Every way of joining edges is mutual: if a cell's neighbour stands for another cell, then one of
 * that cell's neighbours stands for the first. So the places that stand for a live cell are next
 * to the cells that its own neighbours stand for.
 */
static void mirror_around(const Mirroring *mirroring, Point cell)
{
    for (int i = 0; i < 9; i++) {
        Point across = {cell.x + i % 3 - 1, cell.y + i / 3 - 1};
        if (rect_has(mirroring->edges->grid, across) || !rect_has(RECT_ALL, across) ||
            !boundary_resolve(&mirroring->edges->boundary, &across))
            continue;
        for (int j = 0; j < 9; j++)
            mirror_cell(mirroring, (Point){across.x + j % 3 - 1, across.y + j / 3 - 1});
    }
}

static bool mirror_run(void *context, Point start, uint64_t length, uint8_t state)
{
    for (uint64_t i = 0; state == 1 && i < length; i++)
        mirror_around(context, (Point){start.x + (int64_t)i, start.y});
    return true;
}

static bool fill_ring(Edges *edges, Error *error)
{
    if (edges->boundary.kind == BOUNDARY_DEAD)
        return true;
    Pattern *rim = take_rim(edges, error);
    Mirroring mirroring = {edges, rim, builder_create()};
    const bool mirrored = rim && pattern_each_run(rim, mirror_run, &mirroring);
    Pattern *ring = builder_finish(mirroring.ring);
    const bool filled =
        mirrored && ring ? put_outside(edges, ring, 1, error) : error_no_memory(error);
    pattern_release(ring);
    pattern_release(rim);
    return filled;
}

/* The generations for which nothing can cross an edge. */
static uint64_t clearance(const Edges *edges)
{
    const Rect box = edges->plane->type->box(edges->plane), grid = edges->grid;
    int64_t gap = INT64_MAX;
    if (!rect_is_empty(box) && edges->boundary.width)
        gap = MIN(box.left - grid.left, grid.right - box.right);
    if (!rect_is_empty(box) && edges->boundary.height)
        gap = MIN(gap, MIN(box.top - grid.top, grid.bottom - box.bottom));
    return (uint64_t)gap;
}

static bool step_once(Edges *edges, uint64_t *generation, const StepLimit *limit, Error *error)
{
    Backend *plane = edges->plane;
    edges->littered = true;
    return fill_ring(edges, error) &&
           plane->type->step(plane, generation, *generation + 1, limit, error) &&
           tidy(edges, error);
}

static bool edges_step(Backend *backend, uint64_t *generation, uint64_t target,
                       const StepLimit *limit, Error *error)
{
    Edges *edges = (Edges *)backend;
    Backend *plane = edges->plane;
    bool ok = tidy(edges, error);
    while (ok && *generation < target) {
        const uint64_t gap = clearance(edges);
        const uint64_t next = *generation + MIN(gap, target - *generation);
        ok = gap ? plane->type->step(plane, generation, next, limit, error)
                 : step_once(edges, generation, limit, error);
        if (step_limit_reached(limit))
            break;
    }
    return ok;
}

static void edges_destroy(Backend *backend)
{
    Edges *edges = (Edges *)backend;
    edges->plane->type->destroy(edges->plane);
    free(edges);
}

static bool edges_put(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    Backend *plane = ((Edges *)backend)->plane;
    return plane->type->put(plane, cells, area, error);
}

static Pattern *edges_take(Backend *backend, Rect area, Error *error)
{
    Backend *plane = ((Edges *)backend)->plane;
    return plane->type->take(plane, area, error);
}

static Population edges_population(Backend *backend)
{
    Backend *plane = tidied(backend);
    return plane->type->population(plane);
}

static Rect edges_box(Backend *backend)
{
    Backend *plane = tidied(backend);
    return rect_intersection(plane->type->box(plane), ((Edges *)backend)->grid);
}

static void edges_sample(Backend *backend, Sample *sample)
{
    Backend *plane = tidied(backend);
    plane->type->sample(plane, sample);
}

static EngineKind edges_running(const Backend *backend)
{
    return backend_kind(((const Edges *)backend)->plane);
}

static const BackendType edges_backend = {
    .running = edges_running,
    .destroy = edges_destroy,
    .put = edges_put,
    .take = edges_take,
    .step = edges_step,
    .population = edges_population,
    .box = edges_box,
    .sample = edges_sample,
};

bool edges_accepts(const BackendType *type, const Rule *rule, const Boundary *boundary,
                   Error *reason)
{
    /* A finite grid holds the true states of a B0 rule, which the plane cannot. */
    if (boundary_runs_b0_directly(boundary, rule))
        return error_set(reason, "only the dense engine runs a B0 rule on a bounded grid");
    /* The ring outside the grid is one cell wide, and only state 1 is copied to it. */
    return type->accepts(rule, &(Boundary){0}, reason) &&
           backend_require_3x3(type->kind, rule, reason);
}

Backend *edges_create(const BackendType *type, const BackendSetup *setup, Error *error)
{
    Edges *edges = memory_new(sizeof *edges, error);
    if (!edges)
        return NULL;
    BackendSetup unbounded = *setup;
    unbounded.boundary = (Boundary){0};
    *edges = (Edges){.backend = {&edges_backend},
                     .plane = type->create(&unbounded, error),
                     .boundary = setup->boundary,
                     .grid = boundary_rect(&setup->boundary)};
    if (edges->plane)
        return &edges->backend;
    free(edges);
    return NULL;
}
