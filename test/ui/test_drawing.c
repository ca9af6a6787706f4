/* Drawing a frame changes nothing in the editor, and the view takes effect in the order typed. */
#include "support/driver.h"

static void draw(Driver *driver, Canvas *canvas)
{
    Hotspots hotspots;
    *canvas = (Canvas){.display = {.colours = 256, .unicode = true}};
    ck_assert(canvas_resize(canvas, driver->width, driver->height));
    ui_draw(driver->ui, canvas, &hotspots);
}

TEST(drawing_does_not_finish_a_command_or_handle_the_keys_behind_it)
{
    Driver *driver = driver_open("glider");
    struct pollfd descriptors[UI_MAX_DESCRIPTORS];
    Canvas canvas;
    driver_press(driver, "yq");
    ck_assert_int_gt(poll(descriptors, ui_descriptors(driver->ui, descriptors), -1), 0);
    draw(driver, &canvas);
    ck_assert(!editor_has_quit(driver->editor) && !editor_clipboard(driver->editor)->clip.cells);

    ui_settle(driver->ui, NEVER);
    ck_assert(editor_has_quit(driver->editor) && editor_clipboard(driver->editor)->clip.cells);
    canvas_free(&canvas);
    driver_close(driver);
}

/* Rain on the plane falls on what is in view, which only input may move. */
TEST(rain_falls_where_the_view_was_when_each_step_was_typed)
{
    Driver *driver = driver_open("block");
    driver_type(driver, ":interval 1\n:rain 1\n:cursor 1000,0\nn");
    const Rect first = driver_snapshot(driver)->box;
    ck_assert(driver_snapshot(driver)->population == 5 && first.right > 900);
    driver_type(driver, ":cursor -1000,0\nn:cursor 0,1000\n");
    const Rect second = driver_snapshot(driver)->box;
    ck_assert(second.left < -900 && second.right < 100 && second.bottom < 100);
    driver_close(driver);
}
