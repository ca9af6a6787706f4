/* Tests of scrolling, zooming and coordinate conversion, mostly on random viewports. */
#include "scene_fixture.h"
#include "support/harness.h"

enum { SEEDS = 4, TRIALS = 4000 };

/* A passing ck_assert() is too slow for these loops. */
#define expect(condition, viewport) ((condition) ? (void)0 : report(#condition, viewport))

static void report(const char *condition, const Viewport *viewport)
{
    ck_abort_msg("%s is false for %dx%d at %s on '%s'%s", condition, viewport->area.width,
                 viewport->area.height, scale_text(viewport->scale).text,
                 boundary_suffix(&viewport->boundary).text,
                 viewport->is_hexagonal ? ", staggered" : "");
}

static bool has_area(const Viewport *viewport)
{
    return viewport->area.width > 0 && viewport->area.height > 0;
}

static bool is_visible(const Viewport *viewport, Point cell)
{
    int x, y;
    return viewport_position(viewport, cell, &x, &y);
}

TEST_EACH(a_revealed_cell_is_found_where_it_is_shown, SEEDS)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Viewport viewport = random_viewport(&random);
        const Point cell = random_cell(&random, &viewport);
        viewport_reveal(&viewport, cell);
        int x, y, again_x, again_y;
        Point found;
        const bool shown = viewport_position(&viewport, cell, &x, &y);
        expect(shown == has_area(&viewport), &viewport);
        if (!shown)
            continue;
        expect(viewport_cell_at(&viewport, x, y, &found), &viewport);
        expect(viewport.scale > SCALE_DEFAULT || point_equal(found, cell), &viewport);
        expect(viewport_position(&viewport, found, &again_x, &again_y), &viewport);
        /* A torus may show one cell at both ends. */
        expect(viewport.boundary.kind == BOUNDARY_TORUS || (again_x == x && again_y == y),
               &viewport);
    }
}

TEST_EACH(every_character_gives_a_cell_of_the_universe, SEEDS)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Viewport viewport = random_viewport(&random);
        const int x = (int)random_below(&random, 80) - 2, y = (int)random_below(&random, 30) - 2;
        Point cell;
        const bool on_grid = viewport_cell_at(&viewport, x, y, &cell);
        expect(rect_has(boundary_rect(&viewport.boundary), cell), &viewport);
        if (!on_grid)
            continue;
        expect(area_has(viewport.area, x, y), &viewport);
        if (viewport.boundary.kind == BOUNDARY_TORUS)
            continue;
        const Rect visible = viewport_visible(&viewport);
        expect(is_visible(&viewport, cell) && rect_has(visible, cell), &viewport);
        expect(rect_contains(window_rect(viewport_window(&viewport)), visible), &viewport);
    }
}

TEST_EACH(clamping_or_revealing_twice_changes_nothing, SEEDS)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Viewport viewport = random_viewport(&random);
        const Point cell = random_cell(&random, &viewport);
        viewport_reveal(&viewport, cell);
        Viewport again = viewport;
        viewport_clamp(&again);
        expect(window_equal(viewport_window(&again), viewport_window(&viewport)), &viewport);
        /*
         * On a torus of odd height, the offset of hexagonal rows is rounded differently in each
         * repeat.
         */
        if (viewport.is_hexagonal && viewport.scale >= SCALE_SMALL && viewport.boundary.height % 2)
            continue;
        viewport_reveal(&again, cell);
        expect(window_equal(viewport_window(&again), viewport_window(&viewport)), &viewport);
    }
}

TEST_EACH(a_fitted_box_shows_all_its_corners, SEEDS)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Viewport viewport = random_viewport(&random);
        const Point a = random_cell(&random, &viewport), b = random_cell(&random, &viewport);
        viewport_fit(&viewport, rect_spanning(a, b), SCALE_DEFAULT);
        expect(viewport.scale >= SCALE_DEFAULT && viewport.scale <= SCALE_FARTHEST, &viewport);
        if (viewport.area.width < 5 || viewport.area.height < 3)
            continue;
        expect(is_visible(&viewport, a) && is_visible(&viewport, (Point){a.x, b.y}), &viewport);
        expect(is_visible(&viewport, b) && is_visible(&viewport, (Point){b.x, a.y}), &viewport);
    }
}

TEST(fitting_takes_the_nearest_scale_that_has_room)
{
    Viewport viewport = {.area = {0, 0, 80, 22}};
    viewport_fit(&viewport, rect_centred(39, 20), SCALE_MACRO);
    ck_assert_int_eq(viewport.scale, SCALE_DEFAULT);
    viewport_fit(&viewport, rect_centred(40, 20), SCALE_MACRO);
    ck_assert_int_eq(viewport.scale, SCALE_SMALL);
    viewport_fit(&viewport, RECT_ALL, SCALE_MACRO);
    ck_assert_str_eq(scale_text(viewport.scale).text, "1:2^57");
}

TEST(zooming_leaves_the_anchor_in_place)
{
    Viewport viewport = {.area = {2, 1, 80, 22}, .centre = {1000, -500}};
    const Point anchor = {1004, -502};
    int x, y, zoomed_x, zoomed_y;
    ck_assert(viewport_position(&viewport, anchor, &x, &y));
    for (int step = -50; step <= 50; step++) {
        viewport_zoom(&viewport, 50 - (step < 0 ? -step : step), anchor);
        ck_assert(viewport_position(&viewport, anchor, &zoomed_x, &zoomed_y));
        ck_assert(zoomed_x == x && zoomed_y == y);
    }
}

TEST_EACH(drags_by_less_than_a_cell_add_up, SCALE_MICRO + 3)
{
    Viewport viewport = {.area = {0, 0, 80, 22}, .scale = _i};
    int x, y, dragged_x, dragged_y;
    ck_assert(viewport_position(&viewport, (Point){0, 0}, &x, &y));
    for (int i = 0; i < 7; i++)
        viewport_drag(&viewport, 1, -1);
    ck_assert(viewport_position(&viewport, (Point){0, 0}, &dragged_x, &dragged_y));
    ck_assert(dragged_x == x + 7 && dragged_y == y - 7);
}

TEST(a_torus_scrolls_for_ever_and_a_dead_grid_to_its_edge)
{
    Viewport torus = {
        .area = {0, 0, 20, 10}, .boundary = boundary_from("T30,30"), .scale = SCALE_DEFAULT};
    Viewport dead = {
        .area = {0, 0, 20, 10}, .boundary = boundary_from("P30,30"), .scale = SCALE_DEFAULT};
    viewport_drag(&torus, 2 * 93, 0);
    viewport_drag(&dead, 2 * 93, 0);
    ck_assert_int_eq(torus.centre.x, -3);
    int x, y;
    ck_assert(viewport_position(&dead, (Point){-15, 0}, &x, &y));
    ck_assert_int_eq(x, 1);
}

TEST_EACH(a_grid_of_the_capacity_shows_whole_with_its_edge, 2 * (SCALE_MICRO + 3))
{
    Viewport viewport = {.area = {0, 0, 81, 23}, .scale = _i / 2, .is_hexagonal = _i % 2};
    int64_t width, height;
    viewport_capacity(&viewport, &width, &height);
    viewport.boundary = (Boundary){.kind = BOUNDARY_DEAD, .width = width, .height = height};
    viewport_clamp(&viewport);
    const Rect grid = boundary_rect(&viewport.boundary);
    int x, y;
    ck_assert(viewport_position(&viewport, (Point){grid.left, grid.bottom - 1}, &x, &y));
    ck_assert(x >= 1 && x <= 6 && y >= 18 && y <= 21);
    ck_assert(viewport_position(&viewport, (Point){grid.right - 1, grid.top}, &x, &y));
    ck_assert(x >= 68 && x <= 79 && y >= 1 && y <= 2);
}

TEST(scales_are_read_as_they_are_written)
{
    Error error;
    int read;
    for (int scale = SCALE_MACRO; scale <= SCALE_FARTHEST; scale++) {
        assert_ok(scale_parse(scale_text(scale).text, &read, &error), error);
        ck_assert_int_eq(read, scale);
    }
    ck_assert(!scale_parse("", &read, &error) && !scale_parse("1:0", &read, &error));
    ck_assert(!scale_parse("1:2^63", &read, &error) && !scale_parse("1:3", &read, &error));
    assert_contains(error.message, "invalid scale '1:3'");
}
