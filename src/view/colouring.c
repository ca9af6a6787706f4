/* Updates the history that a colouring keeps: a byte, called a mark, for each sampled dot. */
#include "tlife/view/colouring.h"

#include "marks.h"
#include "tlife/base/random.h"

#include <string.h>
#include <strings.h>

enum {
    /* The most that a trail fades in one frame, so that it shows even at high speeds. */
    MAX_FADING = 8,
    /* How much the mark of a change fades in a frame, and the dots that a halo reaches. */
    CHANGE_FADING = 24,
    HALO = 2,
    MOST_CELLS_WITH_HALO = 50000,
};

static const char *const names[COLOURING_COUNT] = {"plain",    "age",      "trails",
                                                   "colorize", "activity", "period"};

const char *colouring_name(ColouringKind kind)
{
    return names[kind];
}

bool colouring_parse(const char *name, ColouringKind *kind, Error *error)
{
    for (ColouringKind each = 0; each < COLOURING_COUNT; each++) {
        if (strcasecmp(name, names[each]) == 0) {
            *kind = each;
            return true;
        }
    }
    return error_set(
        error,
        "no colouring named '%s'; choose from plain, age, trails, colorize, activity, period",
        name);
}

void colouring_reset(Colouring *colouring, ColouringKind kind)
{
    sample_free(&colouring->marks);
    sample_free(&colouring->previous);
    *colouring = (Colouring){.kind = kind, .seed = colouring->seed};
}

/*
 * Moves the marks to `window`, keeping those that are still inside it. When out of memory, returns
 * false and leaves no marks.
 */
static bool move_marks(Sample *marks, SampleWindow window)
{
    if (marks->dots && window_equal(marks->window, window))
        return true;
    Sample moved = {0};
    const bool made = sample_reset(&moved, window);
    if (made && marks->window.shift == window.shift)
        for (int row = 0; row < window.height; row++)
            sample_read_row(marks, (Point){window.x, window.y + row}, window.width,
                            sample_row(&moved, row));
    sample_free(marks);
    *marks = moved;
    return made;
}

/*
 * The loops of update_ages(), update_trails() and update_hues() multiply instead of branching,
 * because on a busy grid the processor cannot predict the branches.
 */

static void update_ages(uint8_t *marks, const uint8_t *dots, int count, uint64_t elapsed)
{
    const int increase = (int)MIN(elapsed, MARK_MAX);
    for (int i = 0; i < count; i++) {
        const int age = marks[i] + increase * (marks[i] != 0);
        marks[i] = (uint8_t)(CLAMP(age, 1, MARK_MAX) * (dots[i] != 0));
    }
}

static void update_trails(uint8_t *marks, const uint8_t *dots, int count, uint64_t elapsed)
{
    const int fading = (int)MIN(elapsed * TRAIL_FADING, MAX_FADING);
    for (int i = 0; i < count; i++) {
        /* A cell that was erased by an edit, with no generation passing, leaves no trail. */
        const int remaining = !elapsed && marks[i] == MARK_MAX ? 0 : MAX(marks[i] - fading, 0);
        marks[i] = (uint8_t)(remaining | MARK_MAX * (dots[i] != 0));
    }
}

/*
 * Moves each mark one step forwards or backwards on the colour wheel, and half of them one step in
 * the cycle of shades. The steps depend on the cell's coordinates and not on the window, so
 * scrolling does not change the colours.
 */
static void update_hues(uint8_t *marks, int64_t first_x, int count, uint64_t key)
{
    enum { BITS = 4, PER_WORD = 64 / BITS, MARKS = HUE_STEPS * SHADE_STEPS };
    static const uint8_t shade_steps[] = {0, 0, 1, SHADE_STEPS - 1};
    uint64_t random_bits = 0;
    for (int i = 0; i < count; i++, random_bits >>= BITS) {
        const uint64_t x = (uint64_t)(first_x + i);
        if (i == 0 || x % PER_WORD == 0)
            random_bits = random_at(key, x / PER_WORD) >> x % PER_WORD * BITS;
        const unsigned turned =
            marks[i] + SHADE_STEPS + (unsigned)(random_bits >> 2 & 1) * (MARKS - 2 * SHADE_STEPS);
        const unsigned shade = (marks[i] + (unsigned)shade_steps[random_bits & 3]) % SHADE_STEPS;
        marks[i] =
            (uint8_t)((turned - MARKS * (unsigned)(turned >= MARKS)) / SHADE_STEPS * SHADE_STEPS +
                      shade);
    }
}

/* Compares the part of a row that the previous sample has too. */
static void update_changes(Colouring *colouring, const Sample *cells, int row, bool has_advanced)
{
    const SampleWindow window = cells->window, old = colouring->previous.window;
    uint8_t *marks = sample_row(&colouring->marks, row);
    for (int i = 0; i < window.width; i++)
        marks[i] =
            (uint8_t)(marks[i] > MARK_CHANGED ? 0
                                              : MAX(marks[i] - CHANGE_FADING * has_advanced, 0));
    const int128 old_row = (int128)window.y + row - old.y, offset = (int128)window.x - old.x;
    if (!has_advanced || old.shift != window.shift || old_row < 0 || old_row >= old.height)
        return;
    const uint8_t *now = sample_row(cells, row);
    const uint8_t *before = sample_row(&colouring->previous, (int64_t)old_row);
    const int end = (int)CLAMP(old.width - offset, 0, window.width);
    for (int i = (int)CLAMP(-offset, 0, end); i < end; i++)
        marks[i] = (uint8_t)MAX(marks[i], MARK_CHANGED * (now[i] != before[i + (int64_t)offset]));
}

/* Updates the marks, treating every dot of `cells` that is not 0 as a live cell. */
static void observe(Colouring *colouring, const Sample *cells, uint64_t generation)
{
    if (generation < colouring->generation && colouring->kind != COLOURING_COLORIZE)
        colouring_reset(colouring, colouring->kind);
    const uint64_t elapsed = colouring->marks.dots && generation > colouring->generation
                                 ? generation - colouring->generation
                                 : 0;
    colouring->generation = generation;

    const SampleWindow window = cells->window;
    if (!move_marks(&colouring->marks, window))
        return;
    const uint64_t key = random_at(colouring->seed, generation);
    for (int row = 0; row < window.height; row++) {
        uint8_t *marks = sample_row(&colouring->marks, row);
        if (colouring->kind == COLOURING_AGE)
            update_ages(marks, sample_row(cells, row), window.width, elapsed);
        else if (colouring->kind == COLOURING_TRAILS)
            update_trails(marks, sample_row(cells, row), window.width, elapsed);
        else if (colouring->kind == COLOURING_ACTIVITY)
            update_changes(colouring, cells, row, elapsed > 0);
        else if (elapsed)
            update_hues(marks, window.x, window.width, random_at(key, (uint64_t)(window.y + row)));
    }
    if (colouring->kind == COLOURING_ACTIVITY)
        sample_copy(&colouring->previous, cells);
}

void colouring_observe(Colouring *colouring, const Sample *cells, const Rule *rule,
                       uint64_t generation)
{
    if (colouring->kind == COLOURING_PLAIN || colouring->kind == COLOURING_PERIOD)
        return;
    if (cells->window.shift > 0 || !rule_has_state_kind(rule, STATE_MARK)) {
        observe(colouring, cells, generation);
        return;
    }
    /* A cell in one of the rule's mark states is dead, so it does not age or leave a trail. */
    Sample unmarked = {0};
    if (sample_copy(&unmarked, cells)) {
        for (size_t i = 0; i < window_dots(unmarked.window); i++)
            if (rule_state_kind(rule, unmarked.dots[i]) == STATE_MARK)
                unmarked.dots[i] = 0;
        observe(colouring, &unmarked, generation);
    }
    sample_free(&unmarked);
}

/* Gives `mark` to every dot within `reach` of one that has any of `cells`. */
static void mark_cells(Sample *marks, const Pattern *cells, uint8_t mark, int reach)
{
    const SampleWindow window = marks->window;
    Sample found = {0};
    if (!cells || !sample_reset(&found, window))
        return;
    pattern_sample(cells, &found);
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++) {
            if (!sample_row(&found, y)[x])
                continue;
            const int left = MAX(x - reach, 0), right = MIN(x + reach + 1, window.width);
            for (int row = MAX(y - reach, 0); row < MIN(y + reach + 1, window.height); row++)
                memset(sample_row(marks, row) + left, mark, (size_t)(right - left));
        }
    sample_free(&found);
}

void colouring_add_activity(Colouring *colouring, const Pattern *changing, const Pattern *reacting)
{
    Sample *marks = &colouring->marks;
    if (colouring->kind != COLOURING_ACTIVITY || !marks->dots)
        return;
    mark_cells(marks, changing, MARK_CHANGED, 0);
    /* The halo is for finding a few places, and would bury a board that is reacting all over. */
    if (marks->window.shift > 0 && reacting && pattern_population(reacting) < MOST_CELLS_WITH_HALO)
        mark_cells(marks, reacting, MARK_MAX, HALO);
}

void colouring_add_periods(Colouring *colouring, SampleWindow window, const Boundary *boundary,
                           const Pattern *map, int stator)
{
    Sample *marks = &colouring->marks;
    if (colouring->kind != COLOURING_PERIOD || (marks->dots && window_equal(marks->window, window)))
        return;
    if (!map || window.shift > 0 || !sample_reset(marks, window)) {
        sample_free(marks);
        return;
    }
    pattern_sample(map, marks);
    const Rect grid = boundary_rect(boundary);
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++) {
            uint8_t *mark = &sample_row(marks, y)[x];
            Point cell = {window.x + x, window.y + y};
            if (!rect_has(grid, cell) && boundary_resolve(boundary, &cell))
                *mark = pattern_state(map, cell);
            if (stator && *mark == stator)
                *mark = MARK_STATOR;
        }
}
