/* Steps a grid of one byte per cell, cell by cell, and makes random rules of every kind. */
#include "support/reference.h"

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/life/rule3x3.h"

#include <stdlib.h>

/* The states of `area`, with a border `range` cells wide around it. */
typedef struct {
    Rect area;
    int64_t range, stride;
    uint8_t *states;
} ByteGrid;

static ByteGrid grid_create(Rect area, int64_t range)
{
    const Rect all = rect_centred(rect_width(area) + 2 * range, rect_height(area) + 2 * range);
    const ByteGrid grid = {area, range, (int64_t)rect_width(all),
                           calloc(rect_width(all), rect_height(all))};
    if (!grid.states)
        abort();
    return grid;
}

static uint8_t *grid_at(const ByteGrid *grid, Point cell)
{
    return grid->states + (cell.y - grid->area.top + grid->range) * grid->stride +
           (cell.x - grid->area.left + grid->range);
}

static bool add_run(void *context, Point start, uint64_t length, uint8_t state)
{
    memset(grid_at(context, start), state, length);
    return true;
}

static Pattern *grid_cells(const ByteGrid *grid)
{
    PatternBuilder *builder = builder_create();
    for (Point cell = {0, grid->area.top}; cell.y < grid->area.bottom; cell.y++) {
        for (cell.x = grid->area.left; cell.x < grid->area.right; cell.x++) {
            if (*grid_at(grid, cell))
                builder_add_cell(builder, cell, *grid_at(grid, cell));
        }
    }
    return builder_finish(builder);
}

static void fill_border(const ByteGrid *grid, const Boundary *boundary)
{
    const Rect area = grid->area;
    for (int64_t y = area.top - grid->range; y < area.bottom + grid->range; y++) {
        for (int64_t x = area.left - grid->range; x < area.right + grid->range; x++) {
            if (rect_has(area, (Point){x, y}))
                x = area.right;
            Point source = {x, y};
            const bool exists = boundary_resolve(boundary, &source) && rect_has(area, source);
            *grid_at(grid, (Point){x, y}) = exists ? *grid_at(grid, source) : 0;
        }
    }
}

static bool is_blank_around(const ByteGrid *grid, int64_t y)
{
    const uint8_t *rows = grid_at(grid, (Point){grid->area.left - 1, y - 1});
    return !rows[0] && memcmp(rows, rows + 1, 3 * grid->stride - 1) == 0;
}

/* Moves a 3x3 block one cell to the right, so that `entering` is the middle of its last column. */
static unsigned slide_block(unsigned block, const uint8_t *entering, int64_t stride)
{
    const unsigned column =
        (entering[-stride] == 1) | (entering[0] == 1) << 3 | (entering[stride] == 1) << 6;
    return (block >> 1 & 0333) | column << 2;
}

static void step_3x3(const ByteGrid *grid, const Rule3x3 *rule, ByteGrid next)
{
    for (Point cell = rect_corner(next.area); cell.y < next.area.bottom; cell.y++) {
        if (!rule3x3_has_b0(rule) && is_blank_around(grid, cell.y))
            continue;
        const uint8_t *centre = grid_at(grid, cell);
        uint8_t *result = grid_at(&next, cell);
        unsigned block = slide_block(slide_block(0, centre - 1, next.stride), centre, next.stride);
        for (int64_t x = 0; x < next.area.right - next.area.left; x++) {
            block = slide_block(block, centre + x + 1, next.stride);
            result[x] = rule3x3_next_state(rule, centre[x], block);
        }
    }
}

static void step_once(ByteGrid *grid, const Rule *rule, const Boundary *boundary)
{
    const ByteGrid next = grid_create(grid->area, grid->range);
    fill_border(grid, boundary);
    if (rule_as_3x3(rule)) {
        step_3x3(grid, rule_as_3x3(rule), next);
    } else {
        const Rect all = boundary_rect(boundary);
        for (Point cell = rect_corner(next.area); cell.y < next.area.bottom; cell.y++) {
            const CellRow row = {grid_at(grid, cell),
                                 next.stride,
                                 (int)rect_width(next.area),
                                 {cell.x + (all.left & 1), cell.y + (all.top & 1)}};
            rule_next_states(rule, row, grid_at(&next, cell));
        }
    }
    free(grid->states);
    *grid = next;
}

/* The area to simulate: the whole of a bounded axis, and as far as cells can travel on another. */
static Rect area_reached(const Pattern *cells, const Boundary *boundary, uint64_t count)
{
    const Rect universe = boundary_rect(boundary);
    Rect area = rect_grown(pattern_box(cells), (int64_t)count);
    if (boundary->width)
        area = (Rect){universe.left, area.top, universe.right, area.bottom};
    if (boundary->height)
        area = (Rect){area.left, universe.top, area.right, universe.bottom};
    return area;
}

Pattern *reference_step(const Pattern *cells, const Rule *rule, const Boundary *boundary,
                        uint64_t generation, uint64_t count)
{
    const bool finite = boundary_is_finite(boundary);
    Pattern *result = pattern_inside(cells, boundary_rect(boundary));
    while (result && count && (finite || !pattern_is_empty(result))) {
        /* The grid is rebuilt every few generations, so that it follows a moving pattern. */
        const uint64_t batch = finite ? count : MIN(count, 8);
        ByteGrid grid =
            grid_create(area_reached(result, boundary, batch * rule_range(rule)), rule_range(rule));
        ck_assert(pattern_each_run(result, add_run, &grid));
        for (uint64_t i = 0; i < batch; i++, generation++, count--) {
            const Rule *current = finite ? rule : rule_on_plane(rule, generation);
            step_once(&grid, current, boundary);
        }
        pattern_replace(&result, grid_cells(&grid));
        free(grid.states);
    }
    ck_assert_ptr_nonnull(result);
    return result;
}

/* The smallest number among the eight rotations and reflections of a 3x3 block. */
static unsigned canonical_block(unsigned block)
{
    unsigned least = block;
    for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        unsigned image = 0;
        for (int bit = 0; bit < 9; bit++) {
            const int x = symmetry & SYMMETRY_TRANSPOSE ? bit / 3 : bit % 3;
            const int y = symmetry & SYMMETRY_TRANSPOSE ? bit % 3 : bit / 3;
            image |= (block >> bit & 1) << (3 * (symmetry & SYMMETRY_FLIP_Y ? 2 - y : y) +
                                            (symmetry & SYMMETRY_FLIP_X ? 2 - x : x));
        }
        least = MIN(least, image);
    }
    return least;
}

static Rule3x3 random_table(Random *random, bool isotropic, bool b0)
{
    Rule3x3 rule = {.neighbourhood = NEIGHBOURS_MOORE, .states = 2};
    const uint64_t key = random_next(random), percent = 20 + random_below(random, 40);
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const unsigned kind = isotropic ? canonical_block(block) : block;
        if (block ? random_at(key, kind) % 100 >= percent : !b0)
            continue;
        rule.table[block / 64] |= UINT64_C(1) << block % 64;
        *(block & BLOCK_CENTRE ? &rule.survival : &rule.birth) |=
            1 << __builtin_popcount(block & ~BLOCK_CENTRE);
    }
    return rule;
}

static Rule3x3 random_totalistic(Random *random, Neighbourhood neighbourhood, int neighbours,
                                 bool b0)
{
    const uint16_t birth = (random_below(random, 1 << neighbours) << 1) | b0;
    return rule3x3_totalistic(neighbourhood, birth, random_below(random, 2 << neighbours), 2);
}

static Rule3x3 random_3x3(Random *random, RandomRuleKind family, bool allow_b0)
{
    const bool b0 = random_below(random, 2) && allow_b0;
    switch (family) {
    case FAMILY_LIFE:
        return *rule_as_3x3(rule_life());
    case FAMILY_MOORE:
        return random_totalistic(random, NEIGHBOURS_MOORE, 8, b0);
    case FAMILY_HEXAGONAL:
        return random_totalistic(random, NEIGHBOURS_HEXAGONAL, 6, b0);
    case FAMILY_VON_NEUMANN:
        return random_totalistic(random, NEIGHBOURS_VON_NEUMANN, 4, b0);
    case FAMILY_ISOTROPIC:
    case FAMILY_TABLE:
        return random_table(random, family == FAMILY_ISOTROPIC, b0);
    default:
        break;
    }
    Rule3x3 rule =
        random_3x3(random, (RandomRuleKind)random_below(random, FAMILY_GENERATIONS), false);
    /* The number of states is chosen so that every number of bitplanes is equally likely. */
    const uint64_t half = UINT64_C(2) << random_below(random, MAX_PLANES - 1);
    rule.states = half + 1 + random_below(random, half);
    return rule;
}

const Rule *random_rule(Random *random, RandomRuleKind family, bool allow_b0)
{
    const Rule3x3 table = random_3x3(random, family, allow_b0);
    Error error;
    return rule_kept(rule_from_3x3(&table, &error));
}
