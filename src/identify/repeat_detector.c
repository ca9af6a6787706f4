/* Population and box rule most generations out; the cells decide the rest. */
#include "tlife/identify/repeat_detector.h"

#include <math.h>

bool landmark_set(Landmark *mark, Engine *engine, Error *error)
{
    mark->generation = engine_generation(engine);
    return pattern_replace(&mark->cells, engine_get_cells(engine, RECT_ALL, error));
}

/* The cells' weight, with each side of a torus bent into a circle. */
typedef struct {
    const Boundary *boundary;
    double x[2], y[2];
} Balance;

static void weigh(double sum[2], int64_t place, int64_t side, double weight)
{
    const double angle = side ? 2 * M_PI * (double)place / (double)side : 0;
    sum[0] += weight * cos(angle);
    sum[1] += weight * sin(angle);
}

static bool weigh_run(void *context, Point start, uint64_t length, uint8_t state)
{
    Balance *balance = context;
    weigh(balance->y, start.y, balance->boundary->height, (double)length * state);
    for (; length; length--)
        weigh(balance->x, start.x++, balance->boundary->width, state);
    return true;
}

/* How far round the weight has gone; 0 if it is spread evenly. */
static int64_t turned_by(const double from[2], const double to[2], int64_t side)
{
    const double cosine = from[0] * to[0] + from[1] * to[1];
    const double sine = from[0] * to[1] - from[1] * to[0];
    return hypot(cosine, sine) < 1e-6 ? 0
                                      : llround(atan2(sine, cosine) / (2 * M_PI) * (double)side);
}

static bool guess_wrapped_shift(const Pattern *from, const Pattern *to, const Boundary *boundary,
                                Point *shift)
{
    Balance before = {.boundary = boundary}, after = before;
    if (!pattern_each_run(from, weigh_run, &before) || !pattern_each_run(to, weigh_run, &after))
        return false;
    if (boundary->width)
        shift->x = turned_by(before.x, after.x, boundary->width);
    if (boundary->height)
        shift->y = turned_by(before.y, after.y, boundary->height);
    return true;
}

static Pattern *wrapped(const Pattern *cells, Point shift, const Boundary *boundary)
{
    const Point lap = {shift.x > 0 ? -boundary->width : boundary->width,
                       shift.y > 0 ? -boundary->height : boundary->height};
    Pattern *all = pattern_empty();
    for (int i = 0; i < 4; i++) {
        Pattern *copy = pattern_moved(cells, shift.x + i % 2 * lap.x, shift.y + i / 2 * lap.y);
        pattern_replace(&copy, pattern_inside(copy, boundary_rect(boundary)));
        pattern_replace(&all, pattern_combined(all, copy, COMBINE_OR));
        pattern_release(copy);
    }
    return all;
}

bool landmark_compare(Landmark *mark, Engine *engine, const Rule *rule, const Boundary *boundary,
                      ReturnKind kind, Motion *motion, Error *error)
{
    *motion = (Motion){0};
    const uint64_t period = engine_generation(engine) - mark->generation;
    const Population population = pattern_population(mark->cells);
    if (period == 0 || engine_population(engine) != population ||
        (period % 2 && boundary_inverts_odd_generations(boundary, rule)))
        return true;

    const bool wraps = kind == RETURN_WRAPPED && boundary_repeats(boundary);
    const Rect then = pattern_box(mark->cells), now = engine_box(engine);
    Point shift = {kind == RETURN_IN_PLACE || boundary->width ? 0 : now.left - then.left,
                   kind == RETURN_IN_PLACE || boundary->height ? 0 : now.top - then.top};
    if (!wraps && !rect_equal(rect_moved(then, shift.x, shift.y), now))
        return true;

    mark->effort += population;
    Pattern *cells = engine_get_cells(engine, RECT_ALL, error), *expected = NULL;
    if (!cells)
        return false;
    if (!wraps)
        expected = pattern_moved(mark->cells, shift.x, shift.y);
    else if (guess_wrapped_shift(mark->cells, cells, boundary, &shift))
        expected = wrapped(mark->cells, shift, boundary);
    if (expected && pattern_equal(expected, cells))
        *motion = (Motion){period, shift};
    const bool compared = expected || error_no_memory(error);
    pattern_release(expected);
    pattern_release(cells);
    return compared;
}

void landmark_free(Landmark *mark)
{
    pattern_replace(&mark->cells, NULL);
}
