/* The board remembers its file: what Ctrl-S and the save prompt do, and what the browser lists. */
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLINKER_RLE "#N Blinker\n#O Ann\nx = 3, y = 1, rule = B3/S23\n3o!\n"

/* Opens a file that holds three cells, and draws a fourth. */
static Driver *open_and_edit(const char *path, const char *text)
{
    write_file(path, text);
    Driver *driver = driver_open(NULL);
    driver_command(driver, "open %s", path);
    driver_type(driver, "J ");
    assert_shows(driver, "Pop 4 ");
    return driver;
}

static void assert_file_is(const char *path, const char *expected)
{
    char *text = read_file(path);
    ck_assert_str_eq(text, expected);
    free(text);
}

static const char *const writable[][3] = {
    {"foo.rle", BLINKER_RLE, "x = "},
    {"sub/foo.grd", "#CXRLE Pos=0,0 Grd=1\n" BLINKER_RLE, "Grd=1"},
    {"foo.cells", "!Name: Blinker\nOOO\n", "!Name: Blinker"},
};

TEST_EACH(ctrl_s_saves_to_the_boards_own_file_at_once, LENGTH(writable))
{
    const char *path = writable[_i][0];
    Driver *driver = open_and_edit(path, writable[_i][1]);
    driver_type(driver, "s");
    assert_contains(strstr(driver_screen(driver), "Save as ["), path);
    driver_type(driver, "<Esc><Ctrl-S>");
    assert_shows(driver, "Saved");
    assert_file_has(path, writable[_i][2]);
    driver_type(driver, "J <Ctrl-S>");
    driver_command(driver, "open! %s", path);
    driver_await(driver, "Pop 5 ");
    driver_close(driver);
}

static const char *const lossy[][3] = {
    {"foo.cells", "OOO\n", ":rule 23/36\n"},
    {"foo.rle", BLINKER_RLE, "C l "},
    {"foo.mcl", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 3A\n", ""},
    {"foo.txt", "A forum post.\n\n" BLINKER_RLE "\nAnd another:\n\nx = 2, y = 2\n2o$2o!\n", ""},
};

TEST_EACH(ctrl_s_asks_for_a_name_if_the_file_would_lose_something, LENGTH(lossy))
{
    Driver *driver = open_and_edit(lossy[_i][0], lossy[_i][1]);
    driver_type(driver, lossy[_i][2]);
    driver_type(driver, "<Ctrl-S>");
    assert_shows(driver, "Save as [foo.grd]");
    assert_shows(driver, "would lose data");
    driver_type(driver, "\n");
    assert_file_is(lossy[_i][0], lossy[_i][1]);
    assert_file_has("foo.grd", "Grd=1");
    driver_close(driver);
}

TEST(ctrl_s_asks_for_a_name_only_the_first_time)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " <Ctrl-S>");
    assert_shows(driver, "Save as [untitled]");
    driver_type(driver, "mine\n");
    driver_type(driver, "l <Ctrl-S>");
    assert_file_has(".local/share/tlife/grids/mine_23-3.grd", "oo!");

    /* A saved grid's name has its rule in it, so another rule makes another file. */
    driver_type(driver, "23/36\n<Ctrl-S>");
    assert_file_has(".local/share/tlife/grids/mine_23-3.grd", "B3/S23");
    assert_file_has(".local/share/tlife/grids/mine_23-36.grd", "B36/S23");
    driver_close(driver);
}

TEST(ctrl_s_asks_before_it_overwrites_the_work_of_another_program)
{
    Driver *driver = open_and_edit("foo.rle", BLINKER_RLE);
    write_file("foo.rle", "2o$2o!\n");
    ck_assert_int_eq(utimensat(AT_FDCWD, "foo.rle", (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    driver_type(driver, "<Ctrl-S>");
    assert_shows(driver, "changed by another program");
    driver_type(driver, "n");
    assert_file_is("foo.rle", "2o$2o!\n");
    driver_close(driver);
}

TEST(ctrl_s_after_running_an_edit_offers_the_drawing)
{
    Driver *driver = open_and_edit("foo.rle", BLINKER_RLE);
    driver_type(driver, "n<Ctrl-S>");
    assert_shows(driver, "Save which?");
    driver_type(driver, "s");
    driver_type(driver, ":open! foo.rle\n");
    assert_shows(driver, "Gen 0  Pop 4 ");
    driver_close(driver);
}

TEST(a_start_that_a_later_generation_has_replaced_is_unsaved)
{
    write_file("foo.rle", "b2o$2o$bo!\n");
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open foo.rle\n20n<Ctrl-S>");
    assert_shows(driver, "Saved generation 20");
    assert_shows(driver, "no longer has the starting pattern. Press R");
    driver_type(driver, "Rq");
    assert_shows(driver, "Quit without saving?");
    driver_type(driver, "n<Ctrl-S>");
    assert_hides(driver, "no longer");
    driver_type(driver, "q");
    ck_assert(editor_has_quit(driver->editor));
    driver_close(driver);
}

TEST(undoing_an_open_brings_back_the_earlier_file)
{
    write_file("other.rle", "2o$2o!\n");
    Driver *driver = open_and_edit("foo.rle", BLINKER_RLE);
    driver_type(driver, ":open! other.rle\nu<Ctrl-S>");
    assert_shows(driver, "foo.rle");
    assert_file_is("other.rle", "2o$2o!\n");
    driver_close(driver);
}

TEST(the_browser_lists_what_was_saved_anywhere_newest_first)
{
    write_file("far/away/placeholder", "");
    Driver *driver = driver_open("blinker");
    driver_type(driver, ":save far/away/first.rle\n:save far/away/second.grd\n");
    driver_close(driver);

    driver = driver_open(NULL);
    driver_type(driver, "o");
    const char *second = strstr(driver_screen(driver), "second.grd");
    ck_assert(second && strstr(second, "first.rle"));
    driver_type(driver, "first\n");
    assert_shows(driver, "Opened first.rle");
    ck_assert_int_eq(unlink("far/away/first.rle"), 0);
    driver_type(driver, "o");
    assert_hides(driver, "first.rle");
    driver_close(driver);
}

static const char *const grid_paths[] = {"mine.grd", "far/mine.grd", "far/mine.GRD"};

TEST_EACH(the_browser_deletes_any_grd_after_asking, LENGTH(grid_paths))
{
    write_file("far/placeholder", "");
    Driver *driver = driver_open("blinker");
    driver_command(driver, "save %s", grid_paths[_i]);
    driver_type(driver, "omine<Delete>");
    assert_shows(driver, "Delete mine.");
    driver_type(driver, "n");
    ck_assert_int_eq(access(grid_paths[_i], F_OK), 0);
    driver_type(driver, "<Delete>y");
    ck_assert_int_ne(access(grid_paths[_i], F_OK), 0);
    driver_close(driver);
}

TEST(other_files_cannot_be_deleted)
{
    Driver *driver = open_and_edit("foo.rle", BLINKER_RLE);
    driver_type(driver, ":delete! foo.rle\n");
    assert_shows(driver, "Only .grd files");
    assert_file_is("foo.rle", BLINKER_RLE);
    driver_close(driver);
}
