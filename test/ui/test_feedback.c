/* Messages and layout in the cases where saying nothing, or the usual thing, would mislead. */
#include "support/driver.h"
#include "tlife/base/memory.h"

static const char *const expected_messages[][2] = {
    {"C n", "No cells are alive. Press N to step back, or R to start again."},
    {"C nC", "Cleared the board. Press u to undo."},
    {"C nCl", "Press Space to draw"},
    {":size 30x12\n", "The grid is now 30x12."},
    {":sharp\n", "Sharp on."},
    {":sharp\n3[", "sharp has no effect"},
    {"3[:sharp\n", "sharp has no effect"},
    {"W3[", "neighbours are not shown"},
};

TEST_EACH(the_message_line_fits_the_moment, LENGTH(expected_messages))
{
    Driver *driver = driver_open("glider");
    driver_type_slowly(driver, expected_messages[_i][0]);
    assert_shows(driver, expected_messages[_i][1]);
    driver_close(driver);
}

TEST(a_dialog_leaves_no_sliver_of_the_board)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "r");
    assert_hides(driver, "╭");
    assert_hides(driver, "╰");
    driver_close(driver);
}

TEST(a_short_rule_editor_keeps_both_rows_of_toggles)
{
    Driver *driver = driver_open(NULL);
    driver_resize(driver, 60, 9);
    driver_type(driver, "r");
    assert_shows(driver, "Born   0");
    driver_close(driver);
}

TEST(the_full_blocks_of_the_graph_show_no_paper)
{
    Driver *driver = driver_open("block");
    driver_type(driver, "G");
    const Glyph *foot = canvas_at(driver_canvas(driver), 0, DRIVER_HEIGHT - 4);
    ck_assert_uint_eq(foot->character, U'█');
    ck_assert_int_ne(foot->style.foreground, COLOUR_DEFAULT);
    ck_assert_int_eq(foot->style.background, foot->style.foreground);
    driver_close(driver);
}
