/* Keeps each generation until the first one comes back, either moved or among other cells. */
#include "phases.h"

#include "free_standing.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

/* The most cells in all the phases together. */
enum { MAX_PHASE_CELLS = 500000 };

Engine *object_engine_create(const Rule *rule, Error *error)
{
    return engine_create(&(EngineOptions){ENGINE_TILES, .threads = 1}, rule, &(Boundary){0}, error);
}

/* Takes over `cells`. */
static void add_phase(StudyContext *study, Phases *phases, CellList cells)
{
    CellList *items =
        memory_grow(phases->items, &phases->capacity, phases->count + 1, sizeof *items);
    study->failed |= !items;
    if (!items) {
        cell_list_free(&cells);
        return;
    }
    phases->items = items;
    items[phases->count++] = cells;
}

static void drop_phases_from(Phases *phases, size_t first)
{
    while (phases->count > first)
        cell_list_free(&phases->items[--phases->count]);
}

/* Whether `part` is free-standing among `cells`, which are `age` generations after `object`. */
static bool stands_among(StudyContext *study, const Document *object, size_t age,
                         const CellList *part, const CellList *cells)
{
    if (!part->count || !cell_list_contains(cells, part, (Point){0, 0}))
        return false;
    Pattern *pattern = cell_list_to_pattern(cells);
    PlainUniverse universe;
    const bool is_open = plain_universe_open(&universe, object, pattern, study);
    universe.generation += age;
    const bool stands = is_open && is_free_standing(&universe, part, (Point){0, 0});
    plain_universe_close(&universe);
    pattern_release(pattern);
    return stands;
}

/* What a gun has fired may have been eaten since, so it is left out once it is clear of the gun. */
static void drop_output(StudyContext *study, const Document *gun, Phases *phases)
{
    const Rect box = pattern_box(gun->cells);
    for (size_t age = 1; age < phases->count; age++) {
        CellList *phase = &phases->items[age], inside = {0};
        for (size_t i = 0; i < phase->count; i++)
            if (rect_has(box, phase->items[i].at))
                cell_list_add(study, &inside, phase->items[i]);
        const bool is_clear = stands_among(study, gun, age, &inside, phase);
        cell_list_free(is_clear ? phase : &inside);
        if (is_clear)
            *phase = inside;
    }
}

/* Notes whether `cells`, which come after the last phase, are the first phase again. */
static bool completes_period(StudyContext *study, const Document *object, Phases *phases,
                             const CellList *cells)
{
    const CellList *first = &phases->items[0];
    Point shift;
    if (phases->count % study->rule_period)
        return false;
    if (cell_list_matches(first, cells, &shift) &&
        !(rule_is_triangular(object->rule) && (shift.x + shift.y) % 2))
        phases->motion = (Motion){phases->count, shift};
    else if ((phases->emits = stands_among(study, object, phases->count, first, cells)))
        phases->motion = (Motion){phases->count, {0, 0}};
    return phases->motion.period > 0;
}

/* Returns the engine's cells, or none if they are more than *budget, which they are taken from. */
static CellList take_cells(StudyContext *study, Engine *engine, Population *budget)
{
    if (engine_population(engine) > *budget)
        return (CellList){0};
    *budget -= engine_population(engine);
    Error no_memory;
    Pattern *pattern = engine_get_cells(engine, RECT_ALL, &no_memory);
    const CellList cells = cell_list_from_pattern(study, pattern);
    pattern_release(pattern);
    return cells;
}

/* A queen bee comes back once, and is then destroyed by what it has left. A gun goes on. */
static bool confirm_gun(StudyContext *study, const Document *object, Engine *engine, Phases *phases,
                        Error *error)
{
    Population budget = MAX_PHASE_CELLS;
    if (!engine_advance(engine, phases->count, study->cancel, error))
        return false;
    CellList cells = take_cells(study, engine, &budget);
    phases->emits = stands_among(study, object, 0, &phases->items[0], &cells);
    cell_list_free(&cells);
    if (phases->emits)
        drop_output(study, object, phases);
    else
        phases->motion.period = 0;
    return true;
}

bool phases_find(const Document *object, uint64_t limit, Engine *engine, StudyContext *study,
                 Phases *phases, Error *error)
{
    *phases = (Phases){0};
    add_phase(study, phases, cell_list_from_pattern(study, object->cells));
    if (!engine_restart(engine, object->cells, object->generation, error))
        return false;
    Population budget = MAX_PHASE_CELLS;
    while (study_can_continue(study) && phases->count <= limit) {
        if (!engine_advance(engine, 1, study->cancel, error))
            return false;
        CellList cells = take_cells(study, engine, &budget);
        if (!cells.count || completes_period(study, object, phases, &cells)) {
            cell_list_free(&cells);
            break;
        }
        add_phase(study, phases, cells);
    }
    if (phases->emits && !confirm_gun(study, object, engine, phases, error))
        return false;
    if (!phases->motion.period)
        drop_phases_from(phases, 1);
    return study_check(study, error);
}

void phases_free(Phases *phases)
{
    drop_phases_from(phases, 0);
    free(phases->items);
    *phases = (Phases){0};
}
