/* The identify command, opening apgcodes, and the period in the status line. */
#include "support/cells.h"
#include "support/driver.h"

#include "tlife/base/memory.h"

TEST(i_tells_what_the_board_is)
{
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, "i");
    assert_shows(driver, "It settles at generation 1103 with 116 cells.");
    assert_shows(driver, "8 block");
    driver_type(driver, "<Esc>");
    assert_shows(driver, "Gen 0");
    driver_close(driver);
}

TEST(a_selection_is_studied_alone_and_without_edges)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":stamp xq4_153\n\ni");
    assert_shows(driver, "It settles");
    assert_shows(driver, "it never changes");
    assert_shows(driver, "This result is for this grid");
    driver_type(driver, "<Esc>:cursor -10,0\n:stamp block\n\n:cursor -3,-3\nv:cursor 3,3\ni");
    assert_shows(driver, "A spaceship of period 4 and speed c/4.");
    driver_close(driver);
}

TEST(identifying_can_be_cancelled_or_given_a_budget)
{
    Driver *driver = driver_open("max");
    driver_press(driver, ":identify 1e18\n");
    driver_await(driver, "Identifying");
    driver_type(driver, "<Esc>");
    assert_shows(driver, "Cancelled.");
    driver_type(driver, ":identify 10\n");
    assert_shows(driver, "unknown after 10 generations");
    driver_close(driver);
}

TEST(a_code_opens_under_the_present_rule)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":rule /2/3\n:open xq1_3_03\n");
    ck_assert_str_eq(driver_cells(driver), "o2/o2");
    assert_shows(driver, "B2/S/C3");
    driver_type(driver, ":rule life\n:open! xq1_3_03\n");
    assert_shows(driver, "Generations");
    driver_close(driver);
}

TEST(a_code_can_be_pasted_or_typed_into_the_browser)
{
    Driver *driver = driver_open(NULL);
    driver_paste(driver, "xp2_7\n");
    driver_type(driver, "\n");
    ck_assert_str_eq(driver_cells(driver), "o/o/o");
    driver_type(driver, "Coxs4_33\n");
    ck_assert_str_eq(driver_cells(driver), "oo/oo");
    driver_close(driver);
}

static const char *const disturbances[] = {
    " ", ":interval 1\n:rain 1\n", ":rule B3/S2\n", ":size 40x40\n", "R", "u",
    "N", ":open! glider\n",
};

TEST_EACH(the_status_line_has_the_period_until_something_changes, LENGTH(disturbances))
{
    Driver *driver = driver_open("pulsar");
    driver_type(driver, ":delay 0\n\n");
    driver_await(driver, "Period 3");
    driver_type(driver, ":pause\nn");
    assert_shows(driver, "Period 3");
    driver_type(driver, disturbances[_i]);
    assert_hides(driver, "Period");
    driver_close(driver);
}

TEST(auto_pause_stops_once)
{
    Driver *driver = driver_open("pi-heptomino");
    driver_type(driver, ":set auto-pause on\n:delay 0\n\n");
    driver_await(driver, "Paused because the board repeats");
    assert_shows(driver, "Paused");
    assert_shows(driver, "Period 2");
    assert_shows(driver, "Pop 55");
    driver_type(driver, "\n");
    assert_shows(driver, "Playing");
    driver_close(driver);
}
