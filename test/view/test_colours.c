/* Tests of the themes, the colours of cell states, and the colourings. */
#include "scene_fixture.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "view/marks.h"
#include "view/theme_colours.h"

enum { THEMES = 5 };

static const Point origin = {0, 0};

TEST(themes_are_found_by_name)
{
    Error error;
    for (size_t i = 0; i < THEMES; i++)
        ck_assert(theme_find(theme_name(theme_at(i)), &error) == theme_at(i));
    ck_assert(!theme_at(THEMES) && !theme_find("pink", &error));
    assert_contains(error.message, "default, dark, light, amber, mono");
}

TEST_EACH(styles_are_legible_and_use_only_the_displays_colours, 3 * THEMES)
{
    const Display display = {(int[]){0, 8, 256}[_i % 3], true};
    const Theme *theme = theme_at((size_t)_i / 3);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Style style = theme_style(theme, display, role);
        ck_assert(style.foreground < display.colours && style.background < display.colours);
        ck_assert(style.foreground != style.background || style.foreground == COLOUR_DEFAULT);
    }
    ck_assert(!style_equal(theme_style(theme, display, ROLE_CHOSEN),
                           theme_style(theme, display, ROLE_TEXT)));
    const ThemeColours *colours = theme_colours(theme, display);
    ck_assert(WHEEL_STEPS % colours->wheel.count == 0 &&
              colours->wheel.colours[0] == colours->alive);
}

TEST(the_default_theme_keeps_the_background)
{
    SceneFixture *fixture = fixture_open(10, 5, SCALE_DEFAULT, "");
    fixture_draw(fixture, FULL_DISPLAY);
    ck_assert_int_eq(fixture_glyph(fixture, origin).style.background, COLOUR_DEFAULT);
    ck_assert_int_eq(theme_style(theme_at(0), FULL_DISPLAY, ROLE_TEXT).background, COLOUR_DEFAULT);
}

static void assert_states_differ(size_t theme, Display display, int states)
{
    SceneFixture *fixture = fixture_open(2 * states, 1, SCALE_DEFAULT, "");
    PatternBuilder *builder = builder_create();
    for (int state = 1; state < states; state++)
        builder_add_cell(builder, (Point){state, 0}, (uint8_t)state);
    fixture_set_cells(fixture, builder_finish(builder));
    fixture->scene.rule = life_with_states(states);
    fixture->scene.theme = theme_at(theme);
    fixture->viewport.centre.x = states / 2;
    fixture_draw(fixture, display);

    const Glyph *row = fixture->canvas.glyphs;
    for (int a = 0; a < 2 * states; a += 2)
        for (int b = 0; b < a; b += 2)
            if (glyph_equal(row[a], row[b]) && glyph_equal(row[a + 1], row[b + 1]))
                ck_abort_msg("states %d and %d of %d look alike", a / 2, b / 2, states);
}

TEST_EACH(each_state_has_a_look_of_its_own, THEMES)
{
    for (int states = 3; states <= 98; states++)
        assert_states_differ((size_t)_i, FULL_DISPLAY, states);
    for (int states = 3; states <= 14; states++)
        assert_states_differ((size_t)_i, (Display){8, true}, states);
    for (int states = 3; states <= 256; states += states < 6 ? 1 : 125) {
        assert_states_differ((size_t)_i, COLOURLESS_DISPLAY, states);
        assert_states_differ((size_t)_i, ASCII_DISPLAY, states);
    }
}

static SceneFixture *open_coloured(ColouringKind kind)
{
    SceneFixture *fixture = fixture_open(40, 9, SCALE_DEFAULT, "");
    colouring_reset(&fixture->colouring, kind);
    return fixture;
}

static void observe(SceneFixture *fixture, const char *picture, uint64_t generation)
{
    fixture_set_cells(fixture, cells_from_picture(picture, origin));
    fixture_sample(fixture);
    colouring_observe(&fixture->colouring, &fixture->sample, fixture->scene.rule, generation);
    fixture_redraw(fixture, FULL_DISPLAY);
}

static int mark_at(const SceneFixture *fixture, int64_t x)
{
    return sample_at(&fixture->colouring.marks, x, 0);
}

TEST(age_counts_generations_and_follows_a_scroll)
{
    SceneFixture *fixture = open_coloured(COLOURING_AGE);
    observe(fixture, "oo.", 100);
    observe(fixture, "o.o", 101);
    viewport_drag(&fixture->viewport, 6, 1);
    observe(fixture, "ooo", 111);
    ck_assert(mark_at(fixture, 0) == 12 && mark_at(fixture, 1) == 1 && mark_at(fixture, 2) == 11);
    ck_assert_int_ne(fixture_glyph(fixture, origin).style.foreground,
                     fixture_glyph(fixture, (Point){1, 0}).style.foreground);
    observe(fixture, "ooo", GENERATION_LIMIT);
    ck_assert_int_eq(mark_at(fixture, 0), MARK_MAX);
    observe(fixture, "ooo", 5);
    ck_assert_int_eq(mark_at(fixture, 0), 1);
}

TEST(trails_follow_deaths_and_fade_but_not_edits)
{
    SceneFixture *fixture = open_coloured(COLOURING_TRAILS);
    observe(fixture, "ooo", 0);
    observe(fixture, "oo.", 0);
    observe(fixture, "o..", 1);
    assert_contains(fixture_redraw(fixture, FULL_DISPLAY), "██░░\n");
    assert_contains(fixture_redraw(fixture, ASCII_DISPLAY), "##..\n");
    for (uint64_t generation = 2; generation <= 64; generation++)
        observe(fixture, "o..", generation);
    assert_contains(fixture_redraw(fixture, FULL_DISPLAY), "██\n");
}

/* The marks of eight cells, packed into one number, after a run viewed from `centre`. */
static uint64_t drift_after_a_run(uint64_t seed, Point centre)
{
    SceneFixture *fixture = open_coloured(COLOURING_COLORIZE);
    fixture->colouring.seed = seed;
    fixture->viewport.centre = centre;
    uint64_t marks = 0;
    for (uint64_t generation = 0; generation < 40; generation++)
        observe(fixture, "oooooooo", generation);
    for (int x = 0; x < 8; x++)
        marks = marks << 8 | (uint64_t)mark_at(fixture, x);
    return marks;
}

TEST(colorize_depends_on_the_seed_and_not_on_the_view)
{
    const uint64_t marks = drift_after_a_run(1, origin);
    ck_assert_uint_eq(drift_after_a_run(1, (Point){5, 2}), marks);
    ck_assert_uint_ne(drift_after_a_run(2, origin), marks);
}

TEST(colorize_moves_one_step_a_generation_and_none_while_paused)
{
    SceneFixture *fixture = open_coloured(COLOURING_COLORIZE);
    observe(fixture, "o", 7);
    observe(fixture, "o", 7);
    ck_assert_int_eq(mark_at(fixture, 0), 0);
    observe(fixture, "o", 8);
    ck_assert(mark_at(fixture, 0) == 1 || mark_at(fixture, 0) == WHEEL_STEPS - 1);
}

TEST(plain_allocates_nothing_and_age_survives_a_failed_allocation)
{
    SceneFixture *fixture = open_coloured(COLOURING_PLAIN);
    observe(fixture, "o", 0);
    memory_fail_at(1);
    colouring_observe(&fixture->colouring, &fixture->sample, fixture->scene.rule, 1);
    ck_assert(memory_failure_pending());
    colouring_reset(&fixture->colouring, COLOURING_AGE);
    colouring_observe(&fixture->colouring, &fixture->sample, fixture->scene.rule, 2);
    ck_assert(!memory_failure_pending());
    assert_contains(fixture_redraw(fixture, FULL_DISPLAY), "██\n");
}

TEST(colourings_are_found_by_name)
{
    Error error;
    ColouringKind found;
    for (ColouringKind kind = 0; kind < COLOURING_COUNT; kind++)
        ck_assert(colouring_parse(colouring_name(kind), &found, &error) && found == kind);
    ck_assert(!colouring_parse("plaid", &found, &error));
    assert_contains(error.message, "plain, age, trails, colorize");
}
