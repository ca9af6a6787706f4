/* Unsaved work outlives an editor that is cut off. */
#include "support/driver.h"

#include "app/editor.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t count_files(const char *pattern)
{
    glob_t found;
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

#define GRIDS_KEPT count_files(".local/state/tlife/*.grd")
#define FILES_KEPT count_files(".local/state/tlife/*")

/* Moves the editor's clock on to the copy that is due, and waits until that is written. */
static void let_time_pass(App *app)
{
    ck_assert(app_deadline(app) <= app->now + 5 * SECOND);
    app_service(app, app_deadline(app));
    app_settle(app, NEVER);
    while (autosave_descriptor(app) >= 0) {
        poll(&(struct pollfd){autosave_descriptor(app), POLLIN, 0}, 1, -1);
        app_service(app, app->now);
    }
}

static void cut_off(App *app)
{
    Error error;
    assert_ok(app_rescue(app, &error), error);
    app_destroy(app);
}

TEST(a_kill_costs_only_the_last_moments)
{
    const pid_t child = fork();
    if (child == 0) {
        App *doomed = editor_open(NULL);
        editor_type(doomed, " l l b23/36\n");
        let_time_pass(doomed);
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);

    App *app = editor_open(NULL);
    assert_shows(app, ":recover brings it back");
    editor_type(app, ":recover\n");
    assert_shows(app, "Pop 3  23/36 B36/S23  torus 39x19");
    editor_type(app, "q");
    assert_shows(app, "unsaved edits");
    editor_type(app, "y");
    app_destroy(app);
    ck_assert_uint_eq(FILES_KEPT, 0);
}

TEST(a_signal_keeps_the_board_and_the_drawing_it_came_from)
{
    App *app = editor_open(NULL);
    editor_type(app, " l l n");
    cut_off(app);

    app = editor_open(NULL);
    editor_type(app, ":recover\n");
    ck_assert_str_eq(editor_cells(app), "o/o/o");
    assert_shows(app, "Gen 1 ");
    editor_type(app, "u");
    ck_assert_str_eq(editor_cells(app), "ooo");
    editor_type(app, ":redo\nR");
    ck_assert_str_eq(editor_cells(app), "ooo");
    assert_shows(app, "Gen 0 ");
    app_destroy(app);
}

TEST(a_board_too_large_for_runs_keeps_its_generation_too)
{
    App *app = editor_open("glider");
    editor_type(app, ":goto 1e12\n ");
    cut_off(app);

    app = editor_open(NULL);
    editor_type(app, ":recover\n");
    ck_assert_uint_eq(app->snapshot.generation, 1000000000000);
    ck_assert(app->snapshot.population == 6);
    app_destroy(app);
}

TEST(running_copies_do_not_clash_and_leave_nothing)
{
    App *first = editor_open(NULL);
    editor_type(first, " ");
    let_time_pass(first);
    App *second = editor_open(NULL);
    assert_hides(second, "recover");
    editor_type(second, ":recover\n");
    assert_shows(second, "no unsaved work");
    editor_type(second, " l ");
    let_time_pass(second);
    ck_assert_uint_eq(GRIDS_KEPT, 2);
    ck_assert(app_deadline(first) == NEVER);

    editor_type(first, "smine\n");
    ck_assert_uint_eq(GRIDS_KEPT, 1);
    app_destroy(second);
    cut_off(first);
    ck_assert_uint_eq(FILES_KEPT, 0);
}

TEST(work_that_is_not_recovered_stays_until_it_is_discarded)
{
    App *app = editor_open(NULL);
    editor_type(app, " ");
    cut_off(app);
    app_destroy(editor_open(NULL));

    app = editor_open(NULL);
    editor_type(app, ":recover discard\nn");
    ck_assert_uint_eq(GRIDS_KEPT, 1);
    editor_type(app, ":recover discard\ny");
    ck_assert_uint_eq(FILES_KEPT, 0);
    app_destroy(app);
}

TEST(a_state_folder_that_cannot_be_made_is_reported)
{
    write_file(".local", "not a folder");
    App *app = editor_open(NULL);
    editor_type(app, " ");
    let_time_pass(app);
    assert_shows(app, "not being kept against a crash");
    assert_shows(app, "Pop 1 ");
    app_destroy(app);
}
