/* The status line and the key bar. */
#include "support/driver.h"
#include "tlife/base/memory.h"

enum { STATUS_ROW = -3, KEY_ROW = -1 };

static const char *const statuses[][2] = {
    {"", " Paused   Gen 0  Pop 0  Life 23/3 B3/S23  39x19, dead edges  10 gen/s"},
    {"b", " Paused   Gen 0  Pop 0  Life 23/3 B3/S23  39x19, wrapped edges  10 gen/s"},
    {"bb:speed max\n", " Paused   Gen 0  Pop 0  Life 23/3 B3/S23  infinite plane  max speed"},
    {":engine\n", " Paused   Gen 0  Pop 0  Life 23/3 B3/S23  39x19, dead edges  10 gen/s  dense"},
    {":open pulsar\n:goto 3e17\n3n",
     " Paused   Gen 300000000000000003  Pop 48  Life B3/S23  infinite plane  10 gen/s"},
};

TEST_EACH(the_status_line_uses_plain_words, LENGTH(statuses))
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, statuses[_i][0]);
    ck_assert_str_eq(driver_row(driver, STATUS_ROW), statuses[_i][1]);
    driver_close(driver);
}

static const char *const crowded[] = {
    ":open max\n:goto 1e9\n",
    ":rule B2-a3ceijknqr4ceikqtwyz5aceny6ce/S1c2-ak3aeijnry4acijknrtw5-ekq6aei7c8\n",
    ":rule 345/2/4\n:rain 5\n:engine dense\n:scale micro\nF%:goto 100\n",
};

TEST_EACH(the_status_line_keeps_its_counters_in_one_row_at_any_width, LENGTH(crowded))
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, crowded[_i]);
    driver_type(driver, ".");
    for (int width = 40; width <= 120; width++) {
        driver_resize(driver, width, DRIVER_HEIGHT);
        driver_type(driver, ".");
        const char *counters = strstr(driver_screen(driver), "Gen ");
        ck_assert_ptr_nonnull(counters);
        const char *population = strstr(counters, "  Pop "), *rule = strstr(counters, " B");
        ck_assert(population && rule && rule < strchr(counters, '\n'));
    }
    driver_close(driver);
}

TEST(a_click_changes_the_rule_the_edges_or_the_speed)
{
    Driver *driver = driver_open(NULL);
    driver_click(driver, "dead edges");
    assert_shows(driver, "39x19, wrapped edges");
    static const char *const speeds[] = {"10 gen/s",  "50 gen/s", "400 gen/s",
                                         "max speed", "2 gen/s",  "10 gen/s"};
    for (size_t i = 1; i < LENGTH(speeds); i++) {
        driver_click(driver, speeds[i - 1]);
        assert_shows(driver, speeds[i]);
    }
    driver_click(driver, "B3/S23");
    driver_type(driver, "23/36\n");
    assert_shows(driver, "HighLife 23/36 B36/S23");
    driver_close(driver);
}

static const char *const speeds[][2] = {
    {"1", " 1 gen/s"},       {"30", " 30 gen/s"},         {"1000", " 1000 gen/s"},
    {"0", "from 1 to 1e12"}, {"quick", "from 1 to 1e12"},
};

TEST_EACH(the_speed_is_set_in_generations_a_second, LENGTH(speeds))
{
    Driver *driver = driver_open(NULL);
    driver_command(driver, "speed %s", speeds[_i][0]);
    assert_shows(driver, speeds[_i][1]);
    driver_close(driver);
}

static const char *const board_states[] = {"", " l l \n", ":open gosper\n", "D"};

TEST_EACH(the_key_bar_has_the_essentials_at_80_columns, LENGTH(board_states))
{
    static const char *const essentials[] = {"Space draw", "n step", "C clear", "u undo",
                                             "+/- speed",  "o open", "s save",  "? help"};
    Driver *driver = driver_open(NULL);
    driver_type(driver, board_states[_i]);
    for (size_t i = 0; i < LENGTH(essentials); i++)
        assert_contains(driver_row(driver, KEY_ROW), essentials[i]);
    assert_contains(driver_row(driver, KEY_ROW),
                    driver_snapshot(driver)->playing ? "Enter pause" : "Enter play");
    driver_close(driver);
}

TEST(the_key_bar_follows_the_tool)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, "a");
    assert_contains(driver_row(driver, KEY_ROW), "y copy");
    driver_type(driver, "yp");
    assert_contains(driver_row(driver, KEY_ROW), "Enter place");
    driver_close(driver);
}

TEST(without_bars_the_board_has_the_whole_window_and_prompts_still_show)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, ":bars off\n.");
    assert_hides(driver, "Gen 0");
    assert_hides(driver, "help");
    ck_assert_int_eq(board_viewport(driver_board(driver))->area.height, DRIVER_HEIGHT);
    driver_type(driver, "L q");
    assert_shows(driver, "Quit without saving?");
    driver_type(driver, "n:bars on");
    assert_shows(driver, ":bars on");
    driver_type(driver, "\n");
    assert_contains(driver_row(driver, STATUS_ROW), "Gen 0");
    driver_close(driver);
}
