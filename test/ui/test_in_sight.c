/* Nothing vanishes or changes unexplained: ships are followed, and the screen says where cells are.
 */
#include "support/driver.h"
#include "tlife/base/memory.h"

static bool all_cells_are_in_view(Driver *driver)
{
    driver_canvas(driver);
    return rect_contains(viewport_visible(board_viewport(driver_board(driver))),
                         driver_snapshot(driver)->box);
}

static const char *const spaceships[] = {"glider", "copperhead", "weekender", "xq4_6frc"};

TEST_EACH(the_view_follows_a_spaceship_from_the_library, LENGTH(spaceships))
{
    Driver *driver = driver_open(NULL);
    driver_command(driver, "open %s", spaceships[_i]);
    for (int i = 0; i < 60; i++) {
        driver_type(driver, "7n");
        ck_assert_msg(all_cells_are_in_view(driver), "%s", driver_screen(driver));
    }
    driver_type(driver, ":goto 1e15\n");
    ck_assert(all_cells_are_in_view(driver));
    assert_shows(driver, "██");
    driver_close(driver);
}

TEST(a_followed_spaceship_is_in_every_frame_at_full_speed)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open glider\n:speed 1e6\n\n");
    while (driver_snapshot(driver)->generation < 200000) {
        driver_turn(driver, NEVER);
        assert_shows(driver, "██");
    }
    driver_close(driver);
}

static const char *const ways_to_look_elsewhere[] = {"L l j h ", "<PageUp><PageUp>"};

TEST_EACH(editing_or_scrolling_away_ends_the_following, LENGTH(ways_to_look_elsewhere))
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open glider\nK");
    driver_type_slowly(driver, ways_to_look_elsewhere[_i]);
    const Point centre = board_viewport(driver_board(driver))->centre;
    driver_type(driver, "400n");
    ck_assert(point_equal(board_viewport(driver_board(driver))->centre, centre));
    driver_close(driver);
}

static const char *const directions[][3] = {
    {"100,0", "to the left. Press f", "← cells"},
    {"-100,0", "to the right. Press f", "cells →"},
    {"0,100", "above. Press f", "↑ cells"},
    {"100,-100", "below and to the left. Press f", "↓ cells"},
};

TEST_EACH(cells_out_of_view_are_pointed_to, LENGTH(directions))
{
    Driver *driver = driver_open("block");
    driver_command(driver, "cursor %s", directions[_i][0]);
    assert_shows(driver, directions[_i][1]);
    assert_shows(driver, directions[_i][2]);
    driver_type(driver, "f");
    assert_hides(driver, "cells");
    ck_assert(all_cells_are_in_view(driver));
    driver_close(driver);
}

TEST(cells_on_both_sides_of_the_view_are_pointed_to)
{
    Driver *driver = driver_open("block");
    driver_type(driver, ":cursor 200,0\n :cursor 100,0\n");
    driver_await(driver, "← cells");
    assert_shows(driver, "cells →");
    driver_close(driver);
}

TEST(a_grid_that_is_larger_than_the_window_says_so)
{
    Driver *driver = driver_open(NULL);
    driver_type_slowly(driver, " :size 200x10\n.");
    assert_shows(driver, "larger than the window. Press [ to zoom out.");
    assert_shows(driver, "←");
    assert_shows(driver, "→");
    assert_hides(driver, "↑");
    driver_close(driver);
}

TEST(opening_says_what_else_has_changed)
{
    write_file("torus.rle", "x = 3, y = 1, rule = B36/S23:T30,15\n3o!\n");
    Driver *driver = driver_open(NULL);
    driver_resize(driver, 120, DRIVER_HEIGHT);
    driver_type(driver, ":open block\n");
    assert_shows(driver, "Opened block. The board is now an infinite plane");
    driver_type(driver, ":open toad\n");
    assert_hides(driver, " is now ");
    driver_type(driver, ":open torus.rle\n");
    assert_shows(driver, "The rule is now B36/S23 (HighLife). The grid is now 30x15, with wrapped");
    driver_close(driver);
}

TEST(a_warning_fades_but_an_error_stays)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, "2nL N");
    assert_shows(driver, "before your latest changes");
    ui_update(driver->ui, clock_now() + 60 * SECOND);
    assert_hides(driver, "before your latest changes");
    driver_type(driver, ":nonsense\n");
    assert_shows(driver, "Unknown command");
    ui_update(driver->ui, clock_now() + 600 * SECOND);
    assert_shows(driver, "Unknown command");
    driver_close(driver);
}
