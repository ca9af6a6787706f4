/* Groups the cells of a pattern, and tells spaceships from other groups. */
#include "islands.h"

enum {
    /* The sparks of the common spaceships touch them within this many generations. */
    GROUPING_GENERATIONS = 4,
    MAX_PERIOD = 32,
    MAX_CELLS = 400,
    /* The work of grouping a cell, and of running it for a generation in a list. */
    GROUPING_WORK = 100,
    LIST_STEP_WORK = 20,
};

CellList islands_find(OutcomeContext *context, const Pattern *cells, Grouping grouping)
{
    StudyContext *study = &context->study;
    CellList list = cell_list_from_pattern(study, cells);
    if (!study->is_3x3)
        return list;
    size_t count;
    context->work += (Population)GROUPING_WORK * list.count;
    groups_tag(study, &list, grouping, grouping == GROUP_BY_NEARNESS ? GROUPING_GENERATIONS : 1,
               &count);
    const CellList sorted = groups_sort(study, &list, count);
    cell_list_free(&list);
    return sorted;
}

Motion island_motion(OutcomeContext *context, const CellList *island)
{
    if (!context->study.is_3x3 || island->count > MAX_CELLS)
        return (Motion){0};
    const Motion motion = cell_list_motion(&context->study, island, MAX_PERIOD);
    context->work +=
        (Population)LIST_STEP_WORK * island->count * (motion.period ? motion.period : MAX_PERIOD);
    return motion;
}

bool island_is_in(const CellList *island, Point shift, const Pattern *cells)
{
    for (size_t i = 0; i < island->count; i++)
        if (pattern_state(cells, point_plus(island->items[i].at, shift)) != island->items[i].state)
            return false;
    return true;
}

bool island_recurs(const CellList *island, const Pattern *source, const Pattern *expected,
                   const Pattern *cells)
{
    if (!island_is_in(island, (Point){0, 0}, cells))
        return false;
    for (size_t i = 0; i < island->count; i++) {
        for (int side = 0; side < 9; side++) {
            const Point at = point_plus(island->items[i].at, (Point){side % 3 - 1, side / 3 - 1});
            const uint8_t state = pattern_state(cells, at);
            if (state != pattern_state(source, at) && state != pattern_state(expected, at))
                return false;
        }
    }
    return true;
}

Pattern *islands_without_ships(OutcomeContext *context, const Pattern *cells)
{
    CellList islands = islands_find(context, cells, GROUP_BY_NEARNESS);
    PatternBuilder *builder = builder_create();
    for (CellList island = {0}; groups_next(&islands, &island);) {
        if (point_length(island_motion(context, &island).shift) > 0)
            continue;
        for (size_t i = 0; i < island.count; i++)
            builder_add_cell(builder, island.items[i].at, island.items[i].state);
    }
    cell_list_free(&islands);
    return context_keep(context, builder_finish(builder));
}
