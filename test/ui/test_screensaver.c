/* The screensaver: what it shows, when it moves on, and how it ends. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

enum { SCENE_COUNT = 19 };

static Driver *start(const char *pattern, ScreensaverOptions options)
{
    Driver *driver = driver_open(pattern);
    Error error;
    driver_type(driver, ":bars off\n");
    driver_canvas(driver);
    assert_ok(ui_start_screensaver(driver->ui, &options, &error), error);
    ui_settle(driver->ui, NEVER);
    return driver;
}

/* Moves the editor's clock on by an hour for each call, which ends any scene. */
static void skip_scene(Driver *driver)
{
    static Nanoseconds skipped;
    skipped += 3600 * SECOND;
    const uint64_t load_id = driver_snapshot(driver)->load_id;
    while (driver_snapshot(driver)->load_id == load_id) {
        ui_update(driver->ui, clock_now() + skipped);
        ui_settle(driver->ui, NEVER);
    }
}

static bool has_coloured_cell(const Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++)
        if (canvas->glyphs[i].character != ' ' && canvas->glyphs[i].style.foreground > 0)
            return true;
    return false;
}

TEST(every_scene_plays_in_colour_with_nothing_but_cells_on_the_screen)
{
    Driver *driver = start(NULL, (ScreensaverOptions){.seed = 5});
    int other_rules = 0;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        ck_assert(driver_snapshot(driver)->playing && driver_snapshot(driver)->population > 0);
        const Canvas *canvas = driver_canvas(driver);
        ck_assert(has_coloured_cell(canvas));
        int strays = 0;
        for (int i = 0; i < canvas->width * canvas->height; i++) {
            const uint32_t character = canvas->glyphs[i].character;
            strays += character != ' ' && (character < U'▀' || character > U'▟');
        }
        ck_assert_msg(strays == 0, "%s", driver_screen(driver));
        other_rules += !rule_equal(driver_snapshot(driver)->rule, rule_life());
        skip_scene(driver);
    }
    ck_assert_int_gt(other_rules, 5);
    driver_close(driver);
}

static const char *const short_lived[] = {"block", "blinker", "diehard"};

TEST_EACH(it_moves_on_when_the_board_settles_or_dies, LENGTH(short_lived))
{
    Driver *driver = start(short_lived[_i], (ScreensaverOptions){.starts_with_board = true});
    const uint64_t load_id = driver_snapshot(driver)->load_id;
    driver_command(driver, "speed 400");
    while (driver_snapshot(driver)->load_id == load_id)
        driver_turn(driver, NEVER);
    ck_assert(driver_snapshot(driver)->population > 100);
    driver_close(driver);
}

TEST(it_keeps_the_rule_and_the_size_that_were_asked_for)
{
    Driver *driver = driver_open(NULL);
    const Boundary boundary = boundary_from("P30,16");
    Error error;
    driver_type(driver, ":rule 34/34\n");
    const ScreensaverOptions options = {
        .keeps_rule = true, .has_boundary = true, .boundary = boundary};
    assert_ok(ui_start_screensaver(driver->ui, &options, &error), error);
    for (int scene = 0; scene < 4; scene++) {
        skip_scene(driver);
        ck_assert(rule_equal(driver_snapshot(driver)->rule, rule_from("34/34")));
        ck_assert(boundary_equal(&driver_snapshot(driver)->boundary, &boundary));
    }
    driver_close(driver);
}

static const char *const keys[] = {"x", " ", "\n", "<Esc>", "<Up>", "<Ctrl-C>", "5", "b"};

TEST_EACH(any_key_quits_without_a_question, LENGTH(keys))
{
    Driver *driver = start(NULL, (ScreensaverOptions){0});
    driver_type(driver, keys[_i]);
    ck_assert(editor_has_quit(driver->editor));
    driver_close(driver);
}
