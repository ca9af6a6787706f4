/* Follows an object back in time, by bisecting on whether it is where it would have been. */
#include "tlife/search/appearance.h"

#include "tlife/search/search.h"

#include <stdlib.h>

typedef struct {
    Engine *engine;
    const CancelFlag *cancel;
    Error *error;
    /* The object at the last generation, and how it moves. */
    Pattern *cells;
    uint64_t generation, period;
    Point shift;
} ObjectTrace;

static Pattern *cells_after(ObjectTrace *trace, const Pattern *cells, uint64_t generation,
                            uint64_t count)
{
    return engine_evolve(trace->engine, cells, generation, count, trace->cancel, trace->error);
}

/* Leaves `trace->cells` NULL if there is no copy that repeats. */
static bool find_copy(ObjectTrace *trace, const Document *end, const Document *object)
{
    MatchList list = {0};
    Matches *matches = search_copies(end, object, trace->cancel, trace->error);
    bool ok = matches && matches_list(matches, 1, (Point){0, 0}, &list, trace->error);
    if (ok && list.count > 0 && (trace->period = matches_period(matches)) > 0) {
        trace->cells = pattern_inside(end->cells, list.boxes[0]);
        Pattern *later = cells_after(trace, trace->cells, end->generation, trace->period);
        if ((ok = later != NULL))
            trace->shift = (Point){pattern_box(later).left - list.boxes[0].left,
                                   pattern_box(later).top - list.boxes[0].top};
        pattern_release(later);
    }
    free(list.boxes);
    matches_free(matches);
    return ok;
}

static Pattern *object_before(const ObjectTrace *trace, uint64_t periods)
{
    return pattern_moved(trace->cells, -(int64_t)periods * trace->shift.x,
                         -(int64_t)periods * trace->shift.y);
}

static bool trace_back(ObjectTrace *trace, const Document *start, Appearance *found)
{
    /* It is there `present` periods before the end, and not `absent` periods before. */
    uint64_t present = 0, absent = (trace->generation - start->generation) / trace->period + 1;
    /* The latest generation that is known to be too early, from which the others are run. */
    Pattern *base = pattern_retain(start->cells);
    uint64_t base_generation = start->generation;
    *found = (Appearance){pattern_box(trace->cells), trace->generation};
    bool ok = true;
    while (ok && absent - present > 1) {
        const uint64_t middle = present + (absent - present) / 2;
        const uint64_t generation = trace->generation - middle * trace->period;
        Pattern *all = cells_after(trace, base, base_generation, generation - base_generation);
        Pattern *expected = object_before(trace, middle);
        Pattern *there =
            expected ? pattern_inside(all, rect_grown(pattern_box(expected), 1)) : NULL;
        ok = all && (there || error_no_memory(trace->error));
        if (ok && pattern_equal(there, expected)) {
            present = middle;
            *found = (Appearance){pattern_box(expected), generation};
        } else if (ok) {
            absent = middle;
            base_generation = generation;
            pattern_replace(&base, pattern_retain(all));
        }
        pattern_release(all);
        pattern_release(expected);
        pattern_release(there);
    }
    pattern_release(base);
    return ok;
}

bool appearance_find(const Document *start, const Document *object, uint64_t generations,
                     const CancelFlag *cancel, Appearance *found, Error *error)
{
    *found = (Appearance){0};
    ObjectTrace trace = {.engine = engine_create(&(EngineOptions){.threads = 1}, start->rule,
                                                 &start->boundary, error),
                         .cancel = cancel,
                         .error = error,
                         .generation = start->generation + generations};
    if (!trace.engine)
        return false;
    Document end = *start;
    end.generation = trace.generation;
    end.cells = cells_after(&trace, start->cells, start->generation, generations);
    const bool ok = end.cells && find_copy(&trace, &end, object) &&
                    (!trace.cells || trace_back(&trace, start, found));
    pattern_release(end.cells);
    pattern_release(trace.cells);
    engine_destroy(trace.engine);
    return ok;
}
