/* Unsaved work can be recovered after the editor is killed or its terminal hangs up. */
#include "support/driver.h"
#include "tlife/base/memory.h"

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
static void let_time_pass(Driver *driver)
{
    struct pollfd descriptors[UI_MAX_DESCRIPTORS];
    const size_t when_idle = ui_descriptors(driver->ui, descriptors);
    const Nanoseconds due = editor_deadline(driver->editor);
    ck_assert(due <= clock_now() + 5 * SECOND);
    ui_update(driver->ui, due);
    ui_settle(driver->ui, NEVER);
    /* While the copy is being written, the editor waits for one more descriptor. */
    while (ui_descriptors(driver->ui, descriptors) > when_idle)
        driver_turn(driver, NEVER);
}

/* Ends the editor as a hang-up or SIGTERM does. */
static void end_by_signal(Driver *driver)
{
    Error error;
    assert_ok(editor_keep_unsaved_work(driver->editor, &error), error);
    driver_close(driver);
}

TEST(a_kill_costs_only_the_last_moments)
{
    const pid_t child = fork();
    if (child == 0) {
        Driver *killed = driver_open(NULL);
        driver_type(killed, " l l b23/36\n");
        let_time_pass(killed);
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);

    Driver *driver = driver_open(NULL);
    assert_shows(driver, ":recover to restore it");
    driver_type(driver, ":recover\n");
    assert_shows(driver, "Pop 3  HighLife 23/36 B36/S23  39x19, wrapped edges");
    driver_type(driver, "q");
    assert_shows(driver, "unsaved changes");
    driver_type(driver, "y");
    driver_close(driver);
    ck_assert_uint_eq(FILES_KEPT, 0);
}

TEST(a_signal_keeps_the_board_and_the_drawing_it_came_from)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " l l n");
    end_by_signal(driver);

    driver = driver_open(NULL);
    driver_type(driver, ":recover\n");
    ck_assert_str_eq(driver_cells(driver), "o/o/o");
    assert_shows(driver, "Gen 1 ");
    driver_type(driver, "u");
    ck_assert_str_eq(driver_cells(driver), "ooo");
    driver_type(driver, ":redo\nR");
    ck_assert_str_eq(driver_cells(driver), "ooo");
    assert_shows(driver, "Gen 0 ");
    driver_close(driver);
}

TEST(a_board_too_large_for_runs_keeps_its_generation_too)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, ":goto 1e12\n ");
    end_by_signal(driver);

    driver = driver_open(NULL);
    driver_type(driver, ":recover\n");
    ck_assert_uint_eq(driver_snapshot(driver)->generation, 1000000000000);
    ck_assert(driver_snapshot(driver)->population == 6);
    driver_close(driver);
}

TEST(running_copies_do_not_clash_and_leave_nothing)
{
    Driver *first = driver_open(NULL);
    driver_type(first, " ");
    let_time_pass(first);
    Driver *second = driver_open(NULL);
    assert_hides(second, "recover");
    driver_type(second, ":recover\n");
    assert_shows(second, "no unsaved work");
    driver_type(second, " l ");
    let_time_pass(second);
    ck_assert_uint_eq(GRIDS_KEPT, 2);
    ck_assert(ui_deadline(first->ui) == NEVER);

    driver_type(first, "smine\n");
    ck_assert_uint_eq(GRIDS_KEPT, 1);
    driver_close(second);
    end_by_signal(first);
    ck_assert_uint_eq(FILES_KEPT, 0);
}

TEST(work_that_is_not_recovered_stays_until_it_is_discarded)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, " ");
    end_by_signal(driver);
    driver_close(driver_open(NULL));

    driver = driver_open(NULL);
    driver_type(driver, ":recover discard\nn");
    ck_assert_uint_eq(GRIDS_KEPT, 1);
    driver_type(driver, ":recover discard\ny");
    ck_assert_uint_eq(FILES_KEPT, 0);
    driver_close(driver);
}

TEST(a_state_folder_that_cannot_be_made_is_reported)
{
    write_file(".local", "not a folder");
    Driver *driver = driver_open(NULL);
    driver_type(driver, " ");
    let_time_pass(driver);
    assert_shows(driver, "Autosave failed");
    assert_shows(driver, "Pop 1 ");
    driver_close(driver);
}

TEST(an_edit_is_copied_while_a_jump_runs)
{
    const pid_t child = fork();
    if (child == 0) {
        Driver *killed = driver_open(NULL);
        driver_type(killed, ":size 300x300\n:rule 34/34\n%:save soup.grd\n");
        driver_press(killed, "C:init 30000\n:goto 1e15\n");
        driver_await(killed, "Running");
        while (GRIDS_KEPT == 0)
            driver_turn(killed, clock_now() + 100 * MILLISECOND);
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);

    Driver *driver = driver_open(NULL);
    driver_type(driver, ":recover\n");
    assert_shows(driver, "Gen 0  Pop 30000 ");
    driver_close(driver);
}

static const char *const ways_to_drop_an_edit[] = {"N", "R"};

TEST_EACH(an_edit_that_going_back_dropped_is_recovered, LENGTH(ways_to_drop_an_edit))
{
    Driver *driver = driver_open("blinker");
    driver_type(driver, "4nJ ");
    driver_type(driver, ways_to_drop_an_edit[_i]);
    assert_shows(driver, "Pop 3 ");
    end_by_signal(driver);

    driver = driver_open(NULL);
    driver_type(driver, ":recover\n");
    assert_shows(driver, "Gen 4  Pop 4 ");
    driver_close(driver);
}

TEST(recovered_work_still_belongs_to_its_file)
{
    write_file("my work.rle", "3o!\n");
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open my work.rle\nJ ");
    end_by_signal(driver);

    driver = driver_open(NULL);
    driver_type(driver, ":recover\n");
    assert_shows(driver, "Recovered your unsaved changes to my work.rle.");
    driver_type(driver, "<Ctrl-S>");
    driver_type(driver, ":open my work.rle\n");
    assert_shows(driver, "Opened my work.rle");
    assert_shows(driver, "Pop 4 ");
    driver_close(driver);
    ck_assert_uint_eq(count_files(".local/state/tlife/*.source"), 0);
}
