/* The board under a rule that is not of the 3x3 family is drawn by that rule's own answers. */
#include "stage.h"

#include "support/harness.h"
#include "support/wide_rule.h"

static Stage *open_wide(const char *picture, Point corner, const char *boundary)
{
    Stage *stage = stage_open(30, 9, SCALE_DEFAULT, boundary);
    stage->scene.rule = wide_rule();
    viewport_set_rule(&stage->viewport, wide_rule());
    stage_set_cells(stage, cells_from_picture(picture, corner));
    return stage;
}

/* The two characters of a cell, which are valid until the next call. */
static const char *label_at(const Stage *stage, int64_t x, int64_t y)
{
    static char label[3];
    int column, row;
    ck_assert(viewport_position(&stage->viewport, (Point){x, y}, &column, &row));
    for (int i = 0; i < 2; i++)
        label[i] = (char)canvas_at(&stage->canvas, column + i, row)->character;
    return label;
}

static int ink_at(const Stage *stage, int64_t x)
{
    return stage_glyph(stage, (Point){x, 0}).style.foreground;
}

TEST(states_are_alive_or_marks_and_have_the_rules_colours)
{
    Stage *stage = open_wide("o234", (Point){0, 0}, "");
    assert_contains(stage_draw(stage, ASCII_DISPLAY), "##..####\n");
    assert_contains(stage_draw(stage, FULL_DISPLAY), "██░░████\n");
    /* These are xterm's numbers for blue and red. */
    ck_assert(ink_at(stage, 1) == 21 && ink_at(stage, 2) == 196);
    ck_assert_int_eq(ink_at(stage, 3), ink_at(stage, 0));
    stage_draw(stage, (Display){8, true});
    ck_assert(ink_at(stage, 1) == 4 && ink_at(stage, 2) == 1);
}

TEST(the_neighbours_overlay_uses_the_rules_range_and_live_states)
{
    Stage *stage = open_wide("o.3.42", (Point){-2, 0}, "");
    stage->scene.neighbours = true;
    assert_contains(stage_draw(stage, ASCII_DISPLAY), "+1+1x1 2=2 2x1+1+1\n");
    ck_assert_str_eq(label_at(stage, 0, 2), " 3");
    ck_assert_str_eq(label_at(stage, 0, 3), "  ");

    stage_set_cells(stage, cells_from_picture("3333/3333/3333", (Point){0, 0}));
    stage_draw(stage, ASCII_DISPLAY);
    ck_assert_str_eq(label_at(stage, 0, 0), "=8");
    ck_assert_str_eq(label_at(stage, 1, 1), "=*");
}

TEST(sharp_counts_the_rules_neighbours)
{
    Stage *stage = open_wide("o.3.4.2", (Point){-2, 0}, "");
    stage->scene.sharp = true;
    assert_contains(stage_draw(stage, ASCII_DISPLAY), "      ##      ..\n");
    ck_assert_str_eq(label_at(stage, -2, 0), "  ");
}

TEST(the_window_reaches_the_rules_range_beyond_the_grid)
{
    Stage *stage = open_wide(".", (Point){0, 0}, "K6*,4");
    viewport_clamp(&stage->viewport);
    ck_assert(rect_equal(window_rect(viewport_window(&stage->viewport)), (Rect){-5, -4, 5, 4}));
}

TEST(a_mark_does_not_age)
{
    Stage *stage = open_wide("23", (Point){0, 0}, "");
    colouring_reset(&stage->colouring, COLOURING_AGE);
    stage_sample(stage);
    colouring_observe(&stage->colouring, &stage->sample, wide_rule(), 1);
    ck_assert_int_eq(sample_at(&stage->colouring.marks, 0, 0), 0);
    ck_assert_int_eq(sample_at(&stage->colouring.marks, 1, 0), 1);
}
