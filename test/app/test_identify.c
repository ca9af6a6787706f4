/* Identifying, codes as patterns, and the note that the board repeats. */
#include "support/cells.h"
#include "support/driver.h"

#include "tlife/base/memory.h"

TEST(i_tells_what_the_board_is)
{
    App *app = editor_open("r-pentomino");
    editor_type(app, "i");
    assert_shows(app, "It settles at generation 1103 with 116 cells.");
    assert_shows(app, "8 block");
    editor_type(app, "<Esc>");
    assert_shows(app, "Gen 0");
    app_destroy(app);
}

TEST(a_selection_is_studied_alone_and_without_edges)
{
    App *app = editor_open(NULL);
    editor_type(app, ":stamp xq4_153\n\ni");
    assert_shows(app, "It settles");
    assert_shows(app, "it never changes");
    assert_shows(app, "Select cells");
    editor_type(app, "<Esc>:cursor -10,0\n:stamp block\n\n:cursor -3,-3\nv:cursor 3,3\ni");
    assert_shows(app, "A spaceship of period 4 and speed c/4.");
    app_destroy(app);
}

TEST(identifying_can_be_cancelled_or_given_a_budget)
{
    App *app = editor_open("max");
    editor_press(app, ":identify 1e18\n");
    editor_await(app, "Identifying");
    editor_type(app, "<Esc>");
    assert_shows(app, "Cancelled.");
    editor_type(app, ":identify 10\n");
    assert_shows(app, "unknown after 10 generations");
    app_destroy(app);
}

TEST(a_code_opens_under_the_present_rule)
{
    App *app = editor_open(NULL);
    editor_type(app, ":rule /2/3\n:open xq1_3_03\n");
    ck_assert_str_eq(editor_cells(app), "o2/o2");
    assert_shows(app, "B2/S/C3");
    editor_type(app, ":rule life\n:open! xq1_3_03\n");
    assert_shows(app, "Generations");
    app_destroy(app);
}

TEST(a_code_can_be_pasted_or_typed_into_the_browser)
{
    App *app = editor_open(NULL);
    editor_paste(app, "xp2_7\n");
    editor_type(app, "\n");
    ck_assert_str_eq(editor_cells(app), "o/o/o");
    editor_type(app, "Coxs4_33\n");
    ck_assert_str_eq(editor_cells(app), "oo/oo");
    app_destroy(app);
}

static const char *const disturbances[] = {
    " ", ":interval 1\n:rain 1\n", ":rule B3/S2\n", ":size 40x40\n", "R", "u",
    "N", ":open! glider\n",
};

TEST_EACH(the_status_line_has_the_period_until_something_changes, LENGTH(disturbances))
{
    App *app = editor_open("pulsar");
    editor_type(app, ":delay 0\n\n");
    editor_await(app, "Period 3");
    editor_type(app, ":pause\nn");
    assert_shows(app, "Period 3");
    editor_type(app, disturbances[_i]);
    assert_hides(app, "Period");
    app_destroy(app);
}

TEST(auto_pause_stops_once)
{
    App *app = editor_open("pi-heptomino");
    editor_type(app, ":set auto-pause on\n:delay 0\n\n");
    editor_await(app, "Paused, since the board repeats");
    assert_shows(app, "Paused");
    assert_shows(app, "Period 2");
    assert_shows(app, "Pop 55");
    editor_type(app, "\n");
    assert_shows(app, "Playing");
    app_destroy(app);
}
