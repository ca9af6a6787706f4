/* Tabs on the screen: the bar, two side by side, the mouse, and what covers all of them. */
#include "support/cells.h"
#include "support/driver.h"

#include "tlife/base/memory.h"
#include "tlife/editor/tabs.h"

static Driver *three_tabs(void)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, ":tab-new block\n:tab-new blinker\n");
    return driver;
}

TEST(the_bar_is_there_only_with_a_second_tab)
{
    Driver *driver = driver_open("glider");
    ck_assert_str_eq(driver_row(driver, 0), "");
    driver_type(driver, "<Ctrl-T> ");
    ck_assert_str_eq(driver_row(driver, 0), " 1 Glider  2 untitled* ×  +");
    driver_type(driver, "<Ctrl-W>");
    assert_shows(driver, "unsaved changes");
    driver_type(driver, "y");
    ck_assert_str_eq(driver_row(driver, 0), "");
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_close(driver);
}

TEST(a_grid_that_fills_the_window_keeps_its_frame_under_the_bar)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " <Ctrl-T>");
    /* The new tab, the first one, and the first one as a torus. */
    const char *const keys[] = {"", "<Ctrl-P>", "b"};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        driver_type(driver, keys[i]);
        assert_contains(driver_row(driver, 0), "2 untitled");
        assert_contains(driver_row(driver, 0), "╮");
        assert_contains(driver_row(driver, -4), "╰");
    }
    driver_click(driver, "2 untitled");
    ck_assert_uint_eq(editor_current_index(driver->editor), 1);
    driver_close(driver);
}

TEST(zooming_in_from_under_the_bar_is_not_undone)
{
    for (int reach = 3; reach <= 6; reach++) {
        Driver *driver = driver_open(NULL);
        driver_type(driver, "<Ctrl-T>");
        driver_command(driver, "select 0,-%d,1,%d", reach, 2 * reach + 1);
        driver_type(driver, "B<Esc><Home>");
        driver_screen(driver);
        driver_type(driver, "]");
        assert_lacks(driver_row(driver, 0), "─");
        ck_assert_int_eq(board_viewport(driver_board(driver))->scale, SCALE_LARGE);
        driver_close(driver);
    }
}

static void click_bar(Driver *driver, int x)
{
    driver_screen(driver);
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, x, 0);
}

TEST(the_mouse_switches_opens_and_closes_tabs)
{
    Driver *driver = three_tabs();
    driver_click(driver, "2 Block");
    ck_assert_str_eq(driver_cells(driver), "oo/oo");
    driver_mouse(driver, MOUSE_WHEEL_UP, BUTTON_LEFT, 60, 0);
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    click_bar(driver, 10);
    click_bar(driver, 23);
    ck_assert_str_eq(driver_row(driver, 0), " 1 Block  2 Blinker  3 untitled ×  +");
    driver_close(driver);
}

TEST(a_pattern_that_cannot_be_opened_leaves_no_tab)
{
    Driver *driver = three_tabs();
    driver_type(driver, ":tab 1\n:tab-new nothing-like-it\n ");
    ck_assert_str_eq(driver_row(driver, 0), " 1 Glider* ×  2 Block  3 Blinker  +");
    driver_close(driver);
}

TEST(a_tab_can_be_left_and_closed_during_a_jump)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 300x300\n:rule 34/34\n%:save soup.grd\n");
    driver_press(driver, ":goto 1e15\n<Ctrl-T>");
    driver_await(driver, "soup.grd >");
    driver_type(driver, "<Ctrl-N><Ctrl-W>");
    ck_assert_uint_eq(editor_board_count(driver->editor), 1);
    assert_shows(driver, "Closed soup.grd.");
    driver_close(driver);
}

TEST(the_current_tab_stays_in_a_narrow_bar)
{
    Driver *driver = three_tabs();
    for (int i = 3; i <= EDITOR_MAX_BOARDS; i++)
        driver_type(driver, "<Ctrl-T>");
    assert_shows(driver, "At most 16 tabs");
    driver_resize(driver, 30, 8);
    assert_contains(driver_row(driver, 0), " 15  16 untitled ×");
    driver_type(driver, "<Ctrl-N>");
    assert_contains(driver_row(driver, 0), " 1 Glider ×  2  3 ");
    driver_close(driver);
}

TEST(two_tabs_stand_side_by_side_and_a_click_chooses_one)
{
    Driver *driver = three_tabs();
    driver_type(driver, ":split 1\n");
    ck_assert_str_eq(driver_row(driver, 1), " 1 Glider                  Gen 0  Pop 5 │"
                                            " 3 Blinker                Gen 0  Pop 3");
    ck_assert_str_eq(driver_row(driver, 10), "                   ██                   │"
                                             "               ██<>██");
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, 4, 4);
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_type(driver, "`");
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, 62, 10);
    ck_assert_str_eq(driver_cells(driver), "oooo");
    driver_type(driver, ":tab 2\n");
    assert_contains(driver_row(driver, 1), "Pop 5 │ 2 Block ");
    driver_type(driver, "<Ctrl-W>");
    assert_hides(driver, "│");
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_close(driver);
}

TEST(a_view_stays_where_it_was_left)
{
    Driver *driver = driver_open("glider");
    board_pan(editor_mutable_board(driver->editor), 200, 0);
    const Point centre = board_viewport(driver_board(driver))->centre;
    driver_type(driver, "<Ctrl-T><Ctrl-N>");
    driver_screen(driver);
    ck_assert(point_equal(board_viewport(driver_board(driver))->centre, centre));
    driver_close(driver);
}

TEST(a_message_from_another_tab_says_which)
{
    Driver *driver = driver_open(NULL);
    driver_press(driver, " \n<Ctrl-T>");
    driver_await(driver, "Tab 1: ");
    driver_close(driver);
}

TEST(overwriting_the_file_of_another_tab_leaves_that_unsaved)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :save a.grd\n<Ctrl-T>l :save! a.grd\nq");
    driver_await(driver, "Tab 1 has unsaved changes");
    driver_close(driver);
}

static void end_by_signal(Driver *driver)
{
    Error error;
    assert_ok(editor_keep_unsaved_work(driver->editor, &error), error);
    driver_close(driver);
}

TEST(the_tabs_of_one_editor_are_recovered_together_and_in_order)
{
    Driver *driver = three_tabs();
    driver_type(driver, " :tab 1\n:select all\nB");
    end_by_signal(driver);
    for (int round = 0; round < 2; round++) {
        driver = driver_open(NULL);
        driver_type(driver, ":recover\n");
        ck_assert_uint_eq(editor_board_count(driver->editor), 2);
        ck_assert_str_eq(driver_cells(driver), "ooo/ooo/ooo");
        driver_type(driver, "<Ctrl-N>");
        ck_assert_str_eq(driver_cells(driver), "o.o");
        end_by_signal(driver);
    }
}

TEST(opening_a_tab_without_memory_opens_it_whole_or_not_at_all)
{
    Driver *driver = driver_open("glider");
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        memory_fail_at(nth);
        driver_command(driver, "tab-new block");
        ui_settle(driver->ui, NEVER);
        has_failed = !memory_failure_pending();
        memory_fail_at(0);
        const bool is_open = editor_board_count(driver->editor) == 2;
        ck_assert_str_eq(driver_cells(driver), is_open ? "oo/oo" : GLIDER);
        driver_type(driver, "<Ctrl-W>");
    }
    driver_close(driver);
}
