/* The welcome on an empty board, and the blank grid that keeps to the size of the window. */
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#define TITLE "tlife: Conway's Game of Life"

TEST(it_names_the_program_and_the_ways_to_begin)
{
    static const char *const lines[] = {TITLE, "Space  draw a cell", "t  take a short tour",
                                        "o  open one of", "%  fill the board at random"};
    Driver *driver = driver_open_welcome();
    for (size_t i = 0; i < LENGTH(lines); i++)
        assert_shows(driver, lines[i]);
    assert_shows(driver, "Gen 0  Pop 0");
    driver_close(driver);
}

TEST(its_glider_moves_and_then_the_editor_sleeps)
{
    Driver *driver = driver_open_welcome();
    const Nanoseconds began = clock_now();
    char *first = memory_copy_text(driver_screen(driver));
    int frames = 0;
    for (Nanoseconds due; (due = ui_deadline(driver->ui)) != NEVER; frames++) {
        ck_assert(due < began + 5 * SECOND);
        ui_update(driver->ui, due);
    }
    ck_assert_int_gt(frames, 4);
    ck_assert_str_ne(driver_screen(driver), first);
    assert_shows(driver, TITLE);
    free(first);
    driver_close(driver);
}

static const char *const beginnings[][2] = {
    {"<Right>", "(1,0)"},           {" ", "Pop 1 "},  {"%", "unsaved"}, {"t", "= survives"},
    {"oglider\n", "Opened glider"}, {" u", "Pop 0 "},
};

TEST_EACH(the_first_key_acts_at_once_and_ends_it, LENGTH(beginnings))
{
    Driver *driver = driver_open_welcome();
    driver_type_slowly(driver, beginnings[_i][0]);
    assert_shows(driver, beginnings[_i][1]);
    assert_hides(driver, TITLE);
    driver_close(driver);
}

TEST(a_click_draws_even_on_the_title)
{
    Driver *driver = driver_open_welcome();
    driver_click(driver, "Conway");
    assert_shows(driver, "Pop 1 ");
    assert_hides(driver, TITLE);
    driver_close(driver);
}

TEST(a_way_to_begin_can_be_clicked)
{
    Driver *driver = driver_open_welcome();
    driver_click(driver, "take a short tour");
    assert_shows(driver, "= survives");
    driver_close(driver);
}

TEST(a_key_that_the_user_has_bound_keeps_its_meaning)
{
    write_file(".config/tlife/config", "bind t toggle\n");
    Driver *driver = driver_open_welcome();
    assert_shows(driver, ":tour  take a short tour");
    driver_type(driver, "t");
    assert_shows(driver, "Pop 1 ");
    driver_close(driver);
}

TEST(it_survives_every_small_window)
{
    Driver *driver = driver_open_welcome();
    for (int size = 0; size < 12 * 20; size++) {
        driver_resize(driver, size % 12 * 5, size / 12);
        driver_screen(driver);
    }
    driver_resize(driver, DRIVER_WIDTH, DRIVER_HEIGHT);
    driver_await(driver, "39x19");
    assert_shows(driver, TITLE);
    driver_close(driver);
}

TEST(a_blank_grid_follows_the_window_and_is_not_unsaved)
{
    Driver *driver = driver_open_welcome();
    driver_resize(driver, 120, 40);
    driver_await(driver, "59x35, dead edges");
    driver_type(driver, "b");
    driver_resize(driver, 140, 50);
    driver_await(driver, "69x45, wrapped edges");
    driver_type(driver, "q");
    ck_assert(editor_has_quit(driver->editor));
    driver_close(driver);
}

static const char *const ways_to_fix_the_size[] = {" ", ":size 39x19\n", ":rule B3/S23:P39,19\n"};

TEST_EACH(a_grid_with_cells_or_a_chosen_size_stays_as_it_is, LENGTH(ways_to_fix_the_size))
{
    Driver *driver = driver_open_welcome();
    driver_type(driver, ways_to_fix_the_size[_i]);
    driver_resize(driver, 120, 40);
    driver_type(driver, ".");
    assert_shows(driver, "39x19, dead edges");
    driver_close(driver);
}

TEST(a_grid_does_not_shrink_away_from_cells_that_undo_restores)
{
    Driver *driver = driver_open_welcome();
    driver_type(driver, "19l C");
    driver_resize(driver, 60, 12);
    driver_type(driver, ".u");
    assert_shows(driver, "Pop 1 ");
    ck_assert_int_eq(driver_snapshot(driver)->boundary.width, 39);
    driver_close(driver);
}
