/* Saving, opening and deleting, and the questions that guard against loss. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#define GRIDS ".local/share/tlife/grids/"

TEST(a_saved_grid_comes_back_whole)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "3l2k l l :size 40x20\nb23/36\n:name Mine\n:comment Three cells.\nsmine");
    assert_shows(driver, "mine_23-36.grd");
    driver_type(driver, "\n");
    char *text = read_file(GRIDS "mine_23-36.grd");
    ck_assert_str_eq(text, "#CXRLE Pos=3,-2 Grd=1\n#N Mine\n#C Three cells.\n"
                           "x = 3, y = 1, rule = B36/S23:T40,20\nooo!\n");
    free(text);
    driver_close(driver);

    driver = driver_open("gosper");
    driver_type(driver, "5nomine\n");
    assert_shows(driver, "Gen 0  Pop 3  HighLife 23/36 B36/S23  40x20, wrapped edges");
    driver_type(driver, ":info\n");
    assert_shows(driver, "Three cells.");
    assert_shows(driver, "3x1 at 3,-2");
    driver_type(driver, "<Esc>s");
    assert_shows(driver, "Save as [mine]:");
    driver_close(driver);
}

TEST(saving_asks_before_it_overwrites)
{
    Driver *driver = driver_open("blinker");
    write_file("a.grd", "precious");
    driver_type(driver, ":save a.grd\n");
    assert_shows(driver, "a.grd already exists. Overwrite it?");
    driver_type(driver, "n");
    assert_file_has("a.grd", "precious");
    driver_type(driver, ":save a.grd\ny");
    assert_file_has("a.grd", "ooo!");
    driver_close(driver);
}

TEST(saving_after_a_run_asks_which_until_the_drawing_is_saved)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " l l n:save now.grd\n");
    assert_shows(driver, "Save which? (s) starting pattern, (c) current generation");
    driver_type(driver, "c:save start.grd\ns:save later.grd\n");
    assert_file_has("now.grd", "o$\no$\no!");
    assert_file_has("start.grd", "ooo!");
    assert_file_has("later.grd", "o$\no$\no!");
    driver_close(driver);
}

TEST(a_failed_save_says_why_and_leaves_the_edits_unsaved)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :save missing/a.grd\n");
    assert_shows(driver, "Cannot save");
    driver_type(driver, "q");
    assert_shows(driver, "unsaved changes");
    driver_close(driver);
}

TEST(a_picture_does_not_count_as_saving)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :save a.png\nq");
    ck_assert(!editor_has_quit(driver->editor));
    driver_close(driver);
}

TEST(quitting_asks_only_about_unsaved_edits)
{
    static const char *const harmless[] = {"q",       "9nq",  "L uq",    "L Cq",
                                           "L sx\nq", "L qy", "<Ctrl-C>"};
    for (size_t i = 0; i < LENGTH(harmless); i++) {
        Driver *driver = driver_open("glider");
        driver_type(driver, harmless[i]);
        ck_assert_msg(editor_has_quit(driver->editor), "still running after %s", harmless[i]);
        driver_close(driver);
    }
    Driver *driver = driver_open("glider");
    driver_type(driver, "L qnq<Esc>q");
    ck_assert(!editor_has_quit(driver->editor));
    assert_shows(driver, "Quit without saving?");
    driver_close(driver);
}

static const struct {
    const char *pattern, *keys;
} lost_drawings[] = {
    {"gosper", "5nJ N"}, {"gosper", "5nJ R"},     {"gosper", "5nJ N3n"}, {NULL, " n"},
    {NULL, " l 5n"},     {"gosper", "a<Delete>"}, {"block", "ad"},
};

TEST_EACH(quitting_or_opening_asks_about_work_that_is_no_longer_on_the_board, LENGTH(lost_drawings))
{
    Driver *driver = driver_open(lost_drawings[_i].pattern);
    driver_type(driver, lost_drawings[_i].keys);
    driver_type(driver, "q");
    assert_shows(driver, "unsaved changes");
    driver_type(driver, "n:open toad\n");
    assert_shows(driver, "Discard your unsaved changes and open toad?");
    driver_type(driver, "nCq");
    ck_assert(editor_has_quit(driver->editor));
    driver_close(driver);
}

TEST(reverting_says_when_it_drops_an_edit)
{
    Driver *driver = driver_open("gosper");
    driver_type(driver, "5nR");
    assert_hides(driver, "edits");
    driver_type(driver, "5nJ R");
    assert_shows(driver, "edits were reverted too; undo restores them");
    driver_close(driver);
}

TEST(opening_over_unsaved_edits_asks_and_can_be_undone)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :open gosper\nn");
    assert_shows(driver, "Pop 1 ");
    driver_type(driver, ":open gosper\ny");
    assert_shows(driver, "Pop 36  Life 23/3 B3/S23  infinite plane");
    driver_type(driver, "u");
    assert_shows(driver, "Pop 1  Life 23/3 B3/S23  39x19, dead edges");
    driver_close(driver);
}

TEST(a_bad_file_is_named_with_its_line)
{
    Driver *driver = driver_open("glider");
    write_file("bad.rle", "#C A comment.\nx = 3, y = 1, rule = B39/S23\n3o!\n");
    driver_type(driver, ":open bad.rle\n");
    assert_shows(driver, "bad.rle:2:");
    assert_shows(driver, "Pop 5 ");
    driver_close(driver);
}

TEST(the_browser_searches_previews_and_deletes)
{
    Driver *driver = driver_open("blinker");
    driver_type(driver, "sspare\nopulsar");
    assert_hides(driver, "glider");
    driver_await(driver, "56 cells, B3/S23, infinite plane");
    assert_shows(driver, "──┤\n│ A ");
    driver_type(driver, "<Ctrl-U><Delete>");
    assert_shows(driver, "Delete spare_23-3.grd?");
    driver_type(driver, "n");
    ck_assert(path_exists(GRIDS "spare_23-3.grd"));
    driver_type(driver, "<Delete>y<Delete>");
    ck_assert(!path_exists(GRIDS "spare_23-3.grd"));
    assert_shows(driver, "Only .grd files");
    driver_type(driver, "pentadec\n");
    assert_shows(driver, "Opened pentadecathlon");
    driver_close(driver);
}

TEST(a_saved_grid_does_not_hide_its_namesake_in_the_browser)
{
    Driver *driver = driver_open("blinker");
    driver_type(driver, "sglider\noglider<Down>\n");
    assert_shows(driver, "Pop 5 ");
    driver_type(driver, "oglider\n");
    assert_shows(driver, "Pop 3 ");
    driver_close(driver);
}

TEST(text_from_a_file_stays_text)
{
    Driver *driver = driver_open(NULL);
    write_file("x\033[2J.rle", "#N a\033]0;b\007\n#C c\033[31md\nx = 1, y = 1\no!\n");
    driver_command(driver, "open x\033[2J.rle");
    driver_type(driver, ":info\n");
    assert_shows(driver, "[31md");
    assert_hides(driver, "\033");
    driver_close(driver);
}

TEST(prompts_have_editing_history_and_completion)
{
    Driver *driver = driver_open(NULL);
    write_file("folder/unique.rle", "3o!\n");
    driver_type(driver, ":ope\t fol\tun\t");
    assert_shows(driver, ":open folder/unique.rle");
    driver_type(driver, "\n:oto 7x<Backspace><Home>g\n");
    assert_shows(driver, "Gen 7  Pop 3");
    driver_type(driver, ":<Up><Up>");
    assert_shows(driver, ":open folder/unique.rle");
    driver_type(driver, "<Ctrl-U>boundary \t");
    assert_shows(driver, "dead  torus  plane");
    driver_type(driver, "\t\t\n");
    assert_shows(driver, "39x19, wrapped edges");
    driver_close(driver);
}

TEST(undoing_an_open_brings_back_the_name_too)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " sfirst\n:open gosper\nssecond\n:open first\n:open second\nus");
    assert_shows(driver, "[first]");
    driver_type(driver, "<Esc>:redo\ns");
    assert_shows(driver, "[second]");
    driver_close(driver);
}

TEST(edits_to_a_named_grid_show_on_a_narrow_screen)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " sa-grid-with-a-long-name\n");
    assert_hides(driver, "edited");
    driver_type(driver, "l ");
    assert_shows(driver, "edited");
    driver_close(driver);
}
