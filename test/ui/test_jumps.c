/* What other commands do during a long jump, and what going back does to edits. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

static Driver *open_in_endless_jump(void)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 300x300\n:rule 34/34\n%");
    driver_press(driver, "g1e15\n");
    driver_await(driver, "Esc to cancel");
    return driver;
}

static const char *const ways_back[] = {"R", "u"};

TEST_EACH(what_takes_a_jump_back_does_not_wait_for_it, LENGTH(ways_back))
{
    Driver *driver = open_in_endless_jump();
    driver_type(driver, ways_back[_i]);
    assert_shows(driver, "Gen 0 ");
    assert_hides(driver, "Pop 0 ");
    assert_hides(driver, "Stopped");
    driver_close(driver);
}

static const char *const dialogs[][2] = {
    {"r", "Stay"}, {"s", "Save as"}, {"o", "Search"}, {":size\n", "Size ["}};

TEST_EACH(a_dialog_opens_during_a_jump, LENGTH(dialogs))
{
    Driver *driver = open_in_endless_jump();
    driver_press(driver, dialogs[_i][0]);
    assert_shows(driver, dialogs[_i][1]);
    driver_close(driver);
}

static const char *const changes[] = {"9l ", ":rule 23/36\n", ":name mine\n"};

TEST_EACH(going_back_past_a_change_says_so, LENGTH(changes))
{
    Driver *driver = driver_open("glider");
    driver_type(driver, "8n");
    driver_type(driver, changes[_i]);
    driver_type(driver, "4n4N");
    assert_hides(driver, "latest changes");
    driver_type(driver, "N");
    assert_shows(driver, "before your latest changes");
    driver_close(driver);
}

TEST(play_after_an_edit_moves_the_start_even_with_a_step_back_between)
{
    Driver *driver = driver_open("block");
    driver_type(driver, "4n9l l l nnN\n\nR");
    assert_shows(driver, "Gen 0  Pop 7 ");
    driver_close(driver);
}

TEST(ctrl_c_twice_quits_however_fast_it_is_typed)
{
    Driver *driver = driver_open("gosper");
    driver_type(driver, "\n");
    driver_type(driver, "<Ctrl-C><Ctrl-C>");
    ck_assert(editor_has_quit(driver->editor));
    driver_close(driver);
}

TEST(the_graph_shows_every_generation_of_a_short_jump)
{
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, "G:goto 1200\n");
    assert_shows(driver, "Population 5 to 319, generations 0 to 1,200");
    ck_assert_uint_gt(board_graph(driver_board(driver))->count, DRIVER_WIDTH * 3 / 4);
    driver_close(driver);
}

static const char *const jumps_with_gaps[] = {"G:goto 1e12\n", ":goto 1200\nG"};

TEST_EACH(the_graph_says_when_it_has_gaps, LENGTH(jumps_with_gaps))
{
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, jumps_with_gaps[_i]);
    assert_shows(driver, "Population (with gaps)");
    driver_close(driver);
}
