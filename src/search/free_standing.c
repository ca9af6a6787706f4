/*
 * Most copies either touch another cell or have none near them. For the rest, the copy and its
 * surroundings are run together and apart, and the results are compared.
 */
#include "free_standing.h"

#include "tlife/base/bits.h"

#include <stdlib.h>

enum {
    /* One generation is too few: the lines of a pulsar would pass for blinkers. */
    TRIAL_GENERATIONS = 2,
    /* Under a rule of a greater range a trial is too slow, so any near cell rules a copy out. */
    MAX_TRIAL_RANGE = 10,
};

typedef enum { OTHERS_FAR, OTHERS_NEAR, OTHERS_TOUCH } Closeness;

bool plain_universe_open(PlainUniverse *universe, const Document *plain, const Pattern *cells,
                         StudyContext *study)
{
    universe->rule = plain->rule;
    universe->generation = plain->generation;
    universe->grid = boundary_rect(&plain->boundary);
    universe->study = study;
    study->failed |= !cell_reader_open(&universe->reader, cells);
    return !study->failed;
}

void plain_universe_close(PlainUniverse *universe)
{
    cell_reader_close(&universe->reader);
}

int free_standing_margin(const Rule *rule)
{
    return rule_range(rule) > MAX_TRIAL_RANGE ? near_distance(rule)
                                              : TRIAL_GENERATIONS * near_distance(rule);
}

/* It starts from the last cell, since a search has already compared those around the first. */
static bool are_present(PlainUniverse *universe, const CellList *cells, Point shift)
{
    for (size_t i = cells->count; i-- > 0;)
        if (cell_reader_state(&universe->reader, point_plus(cells->items[i].at, shift)) !=
            cells->items[i].state)
            return false;
    return true;
}

/* Whether the cells in `area` number exactly `count`. */
static bool has_population(PlainUniverse *universe, Rect area, size_t count)
{
    size_t seen = 0;
    for (int64_t y = area.top; y < area.bottom && seen <= count; y++)
        for (int64_t x = area.left; x < area.right; x += 64)
            for (uint64_t bits =
                     cell_reader_bits(&universe->reader, x, y) & low_bits(area.right - x);
                 bits; bits &= bits - 1)
                seen++;
    return seen == count;
}

static Closeness closeness_to_cell(PlainUniverse *universe, const CellList *cells, Point shift,
                                   Point cell)
{
    const Rect area = rect_grown(rect_at(cell, 1, 1), near_distance(universe->rule));
    Closeness closeness = OTHERS_FAR;
    for (int64_t y = area.top; y < area.bottom; y++) {
        for (int64_t x = area.left; x < area.right; x += 64) {
            uint64_t bits = cell_reader_bits(&universe->reader, x, y) & low_bits(area.right - x);
            for (; bits; bits &= bits - 1) {
                const Point other = {x + __builtin_ctzll(bits), y};
                if (cell_list_find(cells, point_minus(other, shift),
                                   cell_reader_state(&universe->reader, other)))
                    continue;
                if (cells_touch(universe->rule, point_minus(other, cell)))
                    return OTHERS_TOUCH;
                closeness = OTHERS_NEAR;
            }
        }
    }
    return closeness;
}

/* The states of a rectangle of the universe, row by row, and room for the next generation. */
typedef struct {
    uint8_t *now, *next;
} TrialCells;

static size_t index_in(Rect area, Point cell)
{
    return (size_t)(cell.y - area.top) * rect_width(area) + (size_t)(cell.x - area.left);
}

/* Computes `known`, which is the part of `area` whose neighbours are still right. */
static void step_trial(const PlainUniverse *universe, TrialCells *cells, Rect area, Rect known,
                       uint64_t generation)
{
    const Rule *rule = rule_on_plane(universe->rule, generation);
    for (Point first = rect_corner(known); first.y < known.bottom; first.y++) {
        const CellRow row = {cells->now + index_in(area, first), (ptrdiff_t)rect_width(area),
                             (int)rect_width(known), triangle_position(universe->grid, first)};
        rule_next_states(rule, row, cells->next + index_in(area, first));
    }
    *cells = (TrialCells){cells->next, cells->now};
}

enum { TRIAL_ALL, TRIAL_COPY, TRIAL_OTHERS, TRIAL_COUNT };

static bool parts_add_up(const TrialCells trials[TRIAL_COUNT], Rect area, Rect known)
{
    for (int64_t y = known.top; y < known.bottom; y++) {
        const size_t first = index_in(area, (Point){known.left, y});
        for (size_t i = first; i < first + rect_width(known); i++)
            if (trials[TRIAL_COPY].now[i] + trials[TRIAL_OTHERS].now[i] != trials[TRIAL_ALL].now[i])
                return false;
    }
    return true;
}

static bool evolves_independently(PlainUniverse *universe, const CellList *cells, Point shift,
                                  Rect box)
{
    const int64_t margin = free_standing_margin(universe->rule);
    const Rect area = {box.left - margin, box.top - margin, box.right + margin,
                       box.bottom + margin};
    const size_t size = (size_t)rect_area(area);
    uint8_t *states = study_alloc(universe->study, (size_t)2 * TRIAL_COUNT, size);
    if (!states)
        return false;
    TrialCells trials[TRIAL_COUNT];
    for (size_t i = 0; i < TRIAL_COUNT; i++)
        trials[i] = (TrialCells){states + 2 * i * size, states + (2 * i + 1) * size};
    for (Point at = rect_corner(area); at.y < area.bottom; at.y++)
        for (at.x = area.left; at.x < area.right; at.x++)
            trials[TRIAL_ALL].now[index_in(area, at)] =
                trials[TRIAL_OTHERS].now[index_in(area, at)] =
                    cell_reader_state(&universe->reader, at);
    for (size_t i = 0; i < cells->count; i++) {
        const size_t index = index_in(area, point_plus(cells->items[i].at, shift));
        trials[TRIAL_COPY].now[index] = cells->items[i].state;
        trials[TRIAL_OTHERS].now[index] = 0;
    }

    bool adds_up = true;
    Rect known = area;
    for (uint64_t step = 0; step < TRIAL_GENERATIONS && adds_up; step++) {
        const int range = rule_range(universe->rule);
        known = (Rect){known.left + range, known.top + range, known.right - range,
                       known.bottom - range};
        for (size_t i = 0; i < TRIAL_COUNT; i++)
            step_trial(universe, &trials[i], area, known, universe->generation + step);
        adds_up = parts_add_up(trials, area, known);
    }
    free(states);
    return adds_up;
}

bool is_free_standing(PlainUniverse *universe, const CellList *cells, Point shift)
{
    if (!are_present(universe, cells, shift))
        return false;
    const Rect box = rect_moved(cell_list_box(cells), shift.x, shift.y);
    if (has_population(universe, rect_grown(box, near_distance(universe->rule)), cells->count))
        return true;
    const bool has_trial = rule_range(universe->rule) <= MAX_TRIAL_RANGE;
    Closeness closeness = OTHERS_FAR;
    for (size_t i = 0; i < cells->count; i++) {
        const Closeness own =
            closeness_to_cell(universe, cells, shift, point_plus(cells->items[i].at, shift));
        if (own == OTHERS_TOUCH || (own == OTHERS_NEAR && !has_trial))
            return false;
        closeness = MAX(closeness, own);
    }
    return closeness == OTHERS_FAR || evolves_independently(universe, cells, shift, box);
}
