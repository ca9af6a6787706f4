/* The help: its overview, and its search. */
#include "support/driver.h"
#include "tlife/base/memory.h"

TEST(the_overview_fits_one_screen)
{
    static const char *const rows[] = {"move the cursor",       "play or pause",
                                       "choose a rule",         "Ctrl-S",
                                       "add a library pattern", "change colours, theme"};
    Driver *driver = driver_open(NULL);
    driver_type(driver, "?");
    for (size_t i = 0; i < LENGTH(rows); i++)
        assert_shows(driver, rows[i]);
    assert_hides(driver, "▐");
    driver_close(driver);
}

static const struct {
    const char *keys, *found, *left_out;
} searches[] = {
    {"/torus", ":boundary", "move the cursor"},
    {"wrap", ":boundary", "move the cursor"},
    {"/ROTATE paste", ":rotate", ":flip"},
    {"/ctrl-s", ":quick-save", ":quit"},
    {"/qqq", "No matches", ":quit"},
    {"/zoomx<Backspace>\n", ":zoom-in", "No matches"},
};

TEST_EACH(the_search_finds_commands_by_their_words_and_keys, LENGTH(searches))
{
    Driver *driver = driver_open(NULL);
    driver_type_slowly(driver, "?");
    driver_type_slowly(driver, searches[_i].keys);
    assert_shows(driver, searches[_i].found);
    assert_hides(driver, searches[_i].left_out);
    driver_close(driver);
}

static const char *const closers[] = {"q", "?", "\n", "<Esc>", "/zoom<Esc>", "/zoom\nq"};

TEST_EACH(the_keys_of_a_pager_close_it, LENGTH(closers))
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "?");
    driver_type(driver, closers[_i]);
    ck_assert(!ui_has_dialog(driver->ui) && !editor_has_quit(driver->editor));
    driver_close(driver);
}

TEST(in_a_small_window_the_overview_scrolls)
{
    Driver *driver = driver_open(NULL);
    driver_resize(driver, 50, 14);
    driver_type_slowly(driver, "?");
    assert_shows(driver, "move the cursor");
    assert_hides(driver, "choose a rule");
    driver_type_slowly(driver, " ");
    assert_shows(driver, "choose a rule");
    driver_close(driver);
}
