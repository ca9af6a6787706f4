/* No work is lost when an allocation or a save fails, or a saved file goes away. */
#include "support/cells.h"
#include "support/driver.h"
#include "support/resource_limits.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <sys/stat.h>

#define OLD_FILE "x = 2, y = 2, rule = B36/S23\n2o$2o!\n"

static const char *const lines[] = {
    "open! old.grd", "save! old.grd", "step",  "back",   "toggle", "rule 23/36", "size! 30x30",
    "random",        "undo",          "clear", "revert", "init 5", "cut",        "rotate left",
};

static Driver *editor_at_work(void)
{
    write_file("old.grd", OLD_FILE);
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, "3nL a");
    return driver;
}

static bool is_same(const Document *a, const Document *b)
{
    return pattern_equal(a->cells, b->cells) && a->generation == b->generation &&
           rule_equal(a->rule, b->rule) && boundary_equal(&a->boundary, &b->boundary);
}

TEST_EACH(a_command_is_done_whole_or_not_at_all_with_a_message, LENGTH(lines))
{
    Driver *driver = editor_at_work();
    Document before = driver_document(driver);
    driver_command(driver, "%s", lines[_i]);
    Document after = driver_document(driver);
    char *saved = read_file("old.grd");
    driver_close(driver);

    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        driver = editor_at_work();
        memory_fail_at(nth);
        driver_command(driver, "%s", lines[_i]);
        ui_settle(driver->ui, NEVER);
        has_failed = !memory_failure_pending();
        memory_fail_at(0);

        const bool was_told = strstr(driver_screen(driver), "memory");
        Document now = driver_document(driver);
        char *file = read_file("old.grd");
        const bool is_done = is_same(&now, &after) && strcmp(file, saved) == 0;
        const bool is_untouched = is_same(&now, &before) && strcmp(file, OLD_FILE) == 0;
        ck_assert_msg(is_done || (is_untouched && was_told), "%s, allocation %d:\n%s", lines[_i],
                      (int)nth, driver_screen(driver));
        free(file);
        document_free(&now);
        driver_close(driver);
    }
    free(saved);
    document_free(&before);
    document_free(&after);
}

static void assert_nothing_lost(Driver *driver, const char *message)
{
    assert_shows(driver, message);
    assert_shows(driver, "Pop 1 ");
    driver_type(driver, "q");
    assert_shows(driver, "unsaved changes");
    driver_close(driver);
}

TEST(a_save_into_a_read_only_folder_loses_nothing)
{
    write_file("old.grd", OLD_FILE);
    ck_assert_int_eq(chmod("old.grd", 0666), 0);
    Driver *driver = driver_open(NULL);
    limit_folder(true);
    driver_type(driver, " :save! old.grd\n");
    limit_folder(false);
    assert_nothing_lost(driver, "Permission denied");
    char *file = read_file("old.grd");
    ck_assert_str_eq(file, OLD_FILE);
    free(file);
}

TEST(a_save_into_a_pipe_that_nobody_reads_loses_nothing)
{
    ck_assert_int_eq(mkfifo("pipe.txt", 0600), 0);
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :save! pipe.txt\n");
    assert_nothing_lost(driver, "is a pipe");
}

TEST(deleting_the_open_grid_leaves_the_board_unsaved)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " sother\nskeep\n:delete! other\n");
    ck_assert(!driver_snapshot(driver)->unsaved);
    driver_type(driver, ":delete! keep\n");
    assert_nothing_lost(driver, "Deleted keep");
}

TEST(a_board_that_undo_brings_back_knows_that_its_file_is_gone)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " skeep\n:open gosper\n:delete! keep\n");
    ck_assert(!driver_snapshot(driver)->unsaved);
    driver_type(driver, "u");
    assert_nothing_lost(driver, "Undone: open");
}

TEST(a_board_whose_file_was_written_over_is_unsaved_again)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :save a.grd\nl :save! ./a.grd\n");
    ck_assert(!driver_snapshot(driver)->unsaved);
    driver_type(driver, "u");
    assert_nothing_lost(driver, "Undone");
}

TEST(a_starting_position_that_the_grid_no_longer_holds_is_saved_whole)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":cursor -8,-6\n l l k kh :step 32\n:size 10x10\nscut\ny");
    assert_shows(driver, "saved without edges");
    driver_type(driver, ":open! cut\n");
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_close(driver);
}

TEST(cells_that_a_new_rule_cannot_hold_are_mentioned)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":rule 345/2/4\n nl :rule 23/3\n");
    assert_shows(driver, "Deleted 1 cell whose state the new rule lacks");
    driver_close(driver);
}

TEST(a_save_that_leaves_cells_out_does_not_count)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":rule 345/2/4\n :save alive.cells\n");
    ck_assert(!driver_snapshot(driver)->unsaved);
    driver_type(driver, "  n:save-now dying.cells\n");
    ck_assert(path_exists("dying.cells") && driver_snapshot(driver)->unsaved);
    driver_close(driver);
}
