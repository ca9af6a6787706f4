/* Runs the loops of a host and two guests by turns. */
#include "three_players.h"

#include "tlife/base/memory.h"
#include "tlife/editor/hosting.h"

Driver *host, *ann, *bob;

void turn(Nanoseconds limit, Driver *waiting)
{
    Driver *const drivers[] = {host, ann, bob};
    struct pollfd descriptors[LENGTH(drivers) * UI_MAX_DESCRIPTORS];
    size_t count = 0;
    Nanoseconds due = limit;
    if (clock_now() > limit)
        ck_abort_msg("it never came:\n%s", driver_screen(waiting));
    for (size_t i = 0; i < LENGTH(drivers); i++) {
        count += drivers[i] ? ui_descriptors(drivers[i]->ui, descriptors + count) : 0;
        due = MIN(due, drivers[i] ? ui_deadline(drivers[i]->ui) : NEVER);
    }
    poll(descriptors, count, clock_poll_timeout(due));
    for (size_t i = 0; i < LENGTH(drivers); i++)
        if (drivers[i])
            ui_update(drivers[i]->ui, clock_now());
}

void await(Driver *driver, const char *text)
{
    await_that(driver, strstr(driver_screen(driver), text));
}

Driver *join(const char *name)
{
    Error error;
    Driver *driver = driver_create();
    assert_ok(
        ui_join_game(driver->ui, guest_for_test(board_host(driver_board(host)), name), &error),
        error);
    return driver;
}

void start_game(const char *pattern)
{
    Error error;
    host = driver_open(pattern);
    assert_ok(editor_start_hosting(host->editor, &(NewGame){.host = host_for_test(NULL)}, &error),
              error);
    ann = join("ann");
    bob = join("bob");
    await(host, "2 guests");
    await_that(ann, driver_snapshot(ann)->cells.window.width &&
                        driver_snapshot(bob)->cells.window.width);
}

void close_all(void)
{
    driver_close(ann);
    driver_close(host);
    driver_close(bob);
    host = ann = bob = NULL;
}
