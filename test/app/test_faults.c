/* Each allocation that a command makes fails in turn, or a save does, and nothing is lost. */
#include "support/cells.h"
#include "support/driver.h"
#include "support/resource_limits.h"

#include "app/editor.h"
#include "tlife/base/memory.h"

#include <stdlib.h>
#include <sys/stat.h>

#define OLD_FILE "x = 2, y = 2, rule = B36/S23\n2o$2o!\n"

static const char *const lines[] = {
    "open! old.grd", "save! old.grd", "step",  "back",   "toggle", "rule 23/36", "size! 30x30",
    "random",        "undo",          "clear", "revert", "init 5", "cut",        "rotate left",
};

static App *editor_at_work(void)
{
    write_file("old.grd", OLD_FILE);
    App *app = editor_open("r-pentomino");
    editor_type(app, "3nL a");
    return app;
}

static bool is_same(const Document *a, const Document *b)
{
    return pattern_equal(a->cells, b->cells) && a->generation == b->generation &&
           rule_equal(a->rule, b->rule) && boundary_equal(&a->boundary, &b->boundary);
}

TEST_EACH(a_command_is_done_whole_or_not_at_all_with_a_message, LENGTH(lines))
{
    App *app = editor_at_work();
    Document before = editor_document(app);
    app_command(app, "%s", lines[_i]);
    Document after = editor_document(app);
    char *saved = read_file("old.grd");
    app_destroy(app);

    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        app = editor_at_work();
        memory_fail_at(nth);
        app_command(app, "%s", lines[_i]);
        app_settle(app, NEVER);
        has_failed = !memory_failure_pending();
        memory_fail_at(0);

        const bool was_told = strstr(editor_screen(app), "memory");
        Document now = editor_document(app);
        char *file = read_file("old.grd");
        const bool is_done = is_same(&now, &after) && strcmp(file, saved) == 0;
        const bool is_untouched = is_same(&now, &before) && strcmp(file, OLD_FILE) == 0;
        ck_assert_msg(is_done || (is_untouched && was_told), "%s, allocation %d:\n%s", lines[_i],
                      (int)nth, editor_screen(app));
        free(file);
        document_free(&now);
        app_destroy(app);
    }
    free(saved);
    document_free(&before);
    document_free(&after);
}

static void assert_nothing_lost(App *app, const char *message)
{
    assert_shows(app, message);
    assert_shows(app, "Pop 1 ");
    editor_type(app, "q");
    assert_shows(app, "unsaved edits");
    app_destroy(app);
}

TEST(a_save_into_a_read_only_folder_loses_nothing)
{
    write_file("old.grd", OLD_FILE);
    ck_assert_int_eq(chmod("old.grd", 0666), 0);
    App *app = editor_open(NULL);
    limit_folder(true);
    editor_type(app, " :save! old.grd\n");
    limit_folder(false);
    assert_nothing_lost(app, "Permission denied");
    char *file = read_file("old.grd");
    ck_assert_str_eq(file, OLD_FILE);
    free(file);
}

TEST(a_save_into_a_pipe_that_nobody_reads_loses_nothing)
{
    ck_assert_int_eq(mkfifo("pipe.txt", 0600), 0);
    App *app = editor_open(NULL);
    editor_type(app, " :save! pipe.txt\n");
    assert_nothing_lost(app, "is a pipe");
}

TEST(deleting_the_open_grid_leaves_the_board_unsaved)
{
    App *app = editor_open(NULL);
    editor_type(app, " sother\nskeep\n:delete! other\n");
    ck_assert(!app->snapshot.unsaved);
    editor_type(app, ":delete! keep\n");
    assert_nothing_lost(app, "Deleted keep");
}

TEST(a_board_that_undo_brings_back_knows_that_its_file_is_gone)
{
    App *app = editor_open(NULL);
    editor_type(app, " skeep\n:open gosper\n:delete! keep\n");
    ck_assert(!app->snapshot.unsaved);
    editor_type(app, "u");
    assert_nothing_lost(app, "Undone: open");
}

TEST(a_board_whose_file_was_written_over_is_unsaved_again)
{
    App *app = editor_open(NULL);
    editor_type(app, " :save a.grd\nl :save! ./a.grd\n");
    ck_assert(!app->snapshot.unsaved);
    editor_type(app, "u");
    assert_nothing_lost(app, "Undone");
}

TEST(a_starting_position_that_the_grid_no_longer_holds_is_saved_whole)
{
    App *app = editor_open(NULL);
    editor_type(app, ":cursor -8,-6\n l l k kh :step 32\n:size 10x10\nscut\ny");
    assert_shows(app, "on the plane");
    editor_type(app, ":open! cut\n");
    ck_assert_str_eq(editor_cells(app), GLIDER);
    app_destroy(app);
}

TEST(cells_that_a_new_rule_cannot_hold_are_mentioned)
{
    App *app = editor_open(NULL);
    editor_type(app, ":rule 345/2/4\n nl :rule 23/3\n");
    assert_shows(app, "no state for 1 of the cells");
    app_destroy(app);
}

TEST(a_save_that_leaves_cells_out_does_not_count)
{
    App *app = editor_open(NULL);
    editor_type(app, ":rule 345/2/4\n :save alive.cells\n");
    ck_assert(!app->snapshot.unsaved);
    editor_type(app, "  n:save-now dying.cells\n");
    ck_assert(path_exists("dying.cells") && app->snapshot.unsaved);
    app_destroy(app);
}
