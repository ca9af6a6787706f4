/* What the screen tells the user, where silence or a stock phrase would mislead. */
#include "support/driver.h"
#include "tlife/base/memory.h"

static const char *const remarks[][2] = {
    {"C n", "Nothing is alive. N goes back a generation, R to the start."},
    {"C nC", "To begin"},
    {":size 30x12\n", "The grid is now 30x12."},
    {":sharp\n", "Sharp on."},
    {":sharp\n3[", "sharp hides nothing"},
    {"3[:sharp\n", "sharp hides nothing"},
    {"W3[", "neighbours are not shown"},
};

TEST_EACH(the_message_line_fits_the_moment, LENGTH(remarks))
{
    App *app = editor_open("glider");
    editor_type(app, remarks[_i][0]);
    assert_shows(app, remarks[_i][1]);
    app_destroy(app);
}

TEST(a_dialog_leaves_no_sliver_of_the_board)
{
    App *app = editor_open(NULL);
    editor_type(app, "r");
    assert_hides(app, "╭");
    assert_hides(app, "╰");
    app_destroy(app);
}

TEST(a_short_rule_editor_keeps_both_rows_of_toggles)
{
    App *app = editor_open(NULL);
    app_resize(app, 60, 9);
    editor_type(app, "r");
    assert_shows(app, "Born   0");
    app_destroy(app);
}

TEST(the_full_blocks_of_the_graph_show_no_paper)
{
    App *app = editor_open("block");
    editor_type(app, "G");
    const Glyph *foot = canvas_at(editor_canvas(app), 0, DRIVER_HEIGHT - 4);
    ck_assert_uint_eq(foot->character, U'█');
    ck_assert_int_ne(foot->style.foreground, COLOUR_DEFAULT);
    ck_assert_int_eq(foot->style.background, foot->style.foreground);
    app_destroy(app);
}
