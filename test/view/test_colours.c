/* Themes, the colours of states, and the colourings. */
#include "stage.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "view/inks.h"
#include "view/marks.h"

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

TEST_EACH(styles_are_legible_in_the_colours_that_there_are, 3 * THEMES)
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
    const Inks *inks = theme_inks(theme, display);
    ck_assert(WHEEL_STEPS % inks->wheel.count == 0 && inks->wheel.inks[0] == inks->alive);
}

TEST(the_default_theme_keeps_the_background)
{
    Stage *stage = stage_open(10, 5, SCALE_DEFAULT, "");
    stage_draw(stage, FULL_DISPLAY);
    ck_assert_int_eq(stage_glyph(stage, origin).style.background, COLOUR_DEFAULT);
    ck_assert_int_eq(theme_style(theme_at(0), FULL_DISPLAY, ROLE_TEXT).background, COLOUR_DEFAULT);
}

static void assert_states_differ(size_t theme, Display display, int states)
{
    Stage *stage = stage_open(2 * states, 1, SCALE_DEFAULT, "");
    PatternBuilder *builder = builder_create();
    for (int state = 1; state < states; state++)
        builder_add_cell(builder, (Point){state, 0}, (uint8_t)state);
    stage_set_cells(stage, builder_finish(builder));
    stage->scene.rule = life_with_states(states);
    stage->scene.theme = theme_at(theme);
    stage->viewport.centre.x = states / 2;
    stage_draw(stage, display);

    const Glyph *row = stage->canvas.glyphs;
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

static Stage *open_coloured(ColouringKind kind)
{
    Stage *stage = stage_open(40, 9, SCALE_DEFAULT, "");
    colouring_reset(&stage->colouring, kind);
    return stage;
}

static void observe(Stage *stage, const char *picture, uint64_t generation)
{
    stage_set_cells(stage, cells_from_picture(picture, origin));
    stage_sample(stage);
    colouring_observe(&stage->colouring, &stage->sample, stage->scene.rule, generation);
    stage_redraw(stage, FULL_DISPLAY);
}

static int mark_at(const Stage *stage, int64_t x)
{
    return sample_at(&stage->colouring.marks, x, 0);
}

TEST(age_counts_generations_and_follows_a_scroll)
{
    Stage *stage = open_coloured(COLOURING_AGE);
    observe(stage, "oo.", 100);
    observe(stage, "o.o", 101);
    viewport_drag(&stage->viewport, 6, 1);
    observe(stage, "ooo", 111);
    ck_assert(mark_at(stage, 0) == 12 && mark_at(stage, 1) == 1 && mark_at(stage, 2) == 11);
    ck_assert_int_ne(stage_glyph(stage, origin).style.foreground,
                     stage_glyph(stage, (Point){1, 0}).style.foreground);
    observe(stage, "ooo", GENERATION_LIMIT);
    ck_assert_int_eq(mark_at(stage, 0), MARK_MAX);
    observe(stage, "ooo", 5);
    ck_assert_int_eq(mark_at(stage, 0), 1);
}

TEST(trails_follow_deaths_and_fade_but_not_edits)
{
    Stage *stage = open_coloured(COLOURING_TRAILS);
    observe(stage, "ooo", 0);
    observe(stage, "oo.", 0);
    observe(stage, "o..", 1);
    assert_contains(stage_redraw(stage, FULL_DISPLAY), "██░░\n");
    assert_contains(stage_redraw(stage, ASCII_DISPLAY), "##..\n");
    for (uint64_t generation = 2; generation <= 64; generation++)
        observe(stage, "o..", generation);
    assert_contains(stage_redraw(stage, FULL_DISPLAY), "██\n");
}

/* The marks of eight cells after a run that is watched from `centre`. */
static uint64_t drift_after_a_run(uint64_t seed, Point centre)
{
    Stage *stage = open_coloured(COLOURING_COLORIZE);
    stage->colouring.seed = seed;
    stage->viewport.centre = centre;
    uint64_t marks = 0;
    for (uint64_t generation = 0; generation < 40; generation++)
        observe(stage, "oooooooo", generation);
    for (int x = 0; x < 8; x++)
        marks = marks << 8 | (uint64_t)mark_at(stage, x);
    return marks;
}

TEST(colorize_depends_on_the_seed_and_not_on_the_view)
{
    const uint64_t marks = drift_after_a_run(1, origin);
    ck_assert_uint_eq(drift_after_a_run(1, (Point){5, 2}), marks);
    ck_assert_uint_ne(drift_after_a_run(2, origin), marks);
}

TEST(colorize_moves_one_step_a_generation_and_rests_while_paused)
{
    Stage *stage = open_coloured(COLOURING_COLORIZE);
    observe(stage, "o", 7);
    observe(stage, "o", 7);
    ck_assert_int_eq(mark_at(stage, 0), 0);
    observe(stage, "o", 8);
    ck_assert(mark_at(stage, 0) == 1 || mark_at(stage, 0) == WHEEL_STEPS - 1);
}

TEST(plain_takes_no_memory_and_the_others_survive_its_lack)
{
    Stage *stage = open_coloured(COLOURING_PLAIN);
    observe(stage, "o", 0);
    memory_fail_at(1);
    colouring_observe(&stage->colouring, &stage->sample, stage->scene.rule, 1);
    ck_assert(memory_failure_pending());
    colouring_reset(&stage->colouring, COLOURING_AGE);
    colouring_observe(&stage->colouring, &stage->sample, stage->scene.rule, 2);
    ck_assert(!memory_failure_pending());
    assert_contains(stage_redraw(stage, FULL_DISPLAY), "██\n");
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
