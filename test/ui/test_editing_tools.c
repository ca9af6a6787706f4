/* Selecting, pasting and the other tools. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Each begins on an R-pentomino, .oo/oo./.o., with the cursor on its middle cell. */
static const struct {
    const char *keys, *cells;
} tools[] = {
    {"Ax", "oo./.oo/.o."},
    {"AX", ".o./oo./.oo"},
    {"A>", ".o./ooo/..o"},
    {"A<", "o../ooo/.o."},
    {"A>>>>", ".oo/oo./.o."},
    {"AI", "o../..o/o.o"},
    {"vkl<Delete>", "o./.o"},
    {"vklZ", "oo/o."},
    {"Ae", "ooo/o../oo."},
    {"A:fill 1\n", "ooo/ooo/ooo"},
    {"Cv4l2j\\", "o..../.oo../...oo"},
    {"Cv3l2jO", "oooo/o..o/oooo"},
    {"Cv2ljB", "ooo/ooo"},
    {"CD2l2jD2l", "ooo/..o/..o"},
    {"vkld3lp\n", "....oo/o...o./.o...."},
    {"vklM3l\n", "....oo/o...o./.o...."},
    {"vklM3l<Esc>", ".oo/oo./.o."},
    {"yCpx\n", "oo./.oo/.o."},
    {"yCpn\n", "ooo/o../oo."},
    {"yCp 4l\n", ".oo..oo/oo..oo./.o...o."},
    {"ypx\n", "ooo/ooo/.o."},
    {"ypxm\n", "o.o/o.o"},
    {"ypxmm\n", "oo./.oo/.o."},
    {"ypxmmm\n", "o/o/o"},
    {"CPblock\n\n", "oo/oo"},
};

static const char *const universes[] = {"", ":size 20x20\n", ":size 20x20\nb",
                                        ":engine hashlife\n"};

TEST_EACH(each_tool_works_in_each_universe, LENGTH(tools))
{
    for (size_t i = 0; i < LENGTH(universes); i++) {
        Driver *driver = driver_open("r-pentomino");
        driver_type(driver, universes[i]);
        driver_type(driver, tools[_i].keys);
        ck_assert_str_eq(driver_cells(driver), tools[_i].cells);
        driver_close(driver);
    }
}

TEST(copy_gives_the_system_clipboard_rle)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, "y");
    char *text = editor_take_exported_text(driver->editor);
    assert_contains(text, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    ck_assert_ptr_null(editor_take_exported_text(driver->editor));
    free(text);
    driver_close(driver);
}

TEST(pasted_text_floats_and_offers_its_rule)
{
    Driver *driver = driver_open(NULL);
    driver_paste(driver, "x = 3, y = 3, rule = B36/S23\rbo$2bo$3o!");
    assert_shows(driver, "uses the rule B36/S23");
    driver_type(driver, "y");
    assert_shows(driver, "Pop 0  HighLife 23/36");
    driver_type(driver, "\n");
    ck_assert_str_eq(driver_cells(driver), GLIDER);

    driver_paste(driver, "Cq, and other words that are no pattern");
    assert_shows(driver, "no pattern found");
    assert_shows(driver, "Pop 5 ");
    driver_close(driver);
}

static const char *const boundaries[] = {"plane", "torus", "dead"};

TEST_EACH(a_floating_paste_steps_under_a_blinking_background, 2 * LENGTH(boundaries))
{
    Driver *driver = driver_open(NULL);
    driver_command(driver, "boundary %s", boundaries[_i / 2]);
    driver_type(driver, ":rule B03/S23\n");
    driver_paste(driver, "3o!");
    driver_type(driver, _i % 2 ? "nn\n" : "2n\n");
    ck_assert_str_eq(driver_cells(driver), "ooooo");
    driver_close(driver);
}

TEST(a_pasted_code_or_dropped_file_floats_too)
{
    Driver *driver = driver_open(NULL);
    driver_paste(driver, "xs4_33\n");
    driver_type(driver, "\n:save dropped.rle\nC");
    char folder[2000], dropped[sizeof folder + 20];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    snprintf(dropped, sizeof dropped, "'%s/dropped.rle' ", folder);
    driver_paste(driver, dropped);
    driver_type(driver, "\n");
    ck_assert_str_eq(driver_cells(driver), "oo/oo");
    driver_close(driver);
}

TEST(a_paste_wraps_on_a_torus_and_is_cut_at_a_dead_edge)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 6x6\n9lPblinker\n\n");
    assert_shows(driver, "1 of the pasted cells did not fit");
    driver_type(driver, "ubPblinker\n\n");
    ck_assert_str_eq(driver_cells(driver), "o...oo");
    driver_close(driver);
}

TEST(after_v_the_mouse_selects)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "v");
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, 11, 5);
    driver_mouse(driver, MOUSE_DRAG, BUTTON_LEFT, 17, 6);
    driver_mouse(driver, MOUSE_RELEASE, BUTTON_LEFT, 17, 6);
    assert_shows(driver, "Selected 4x2.");
    assert_shows(driver, "Pop 0");
    driver_click(driver, "fill");
    assert_hides(driver, "Pop 0");
    driver_close(driver);
}

TEST(the_wheel_zooms_at_the_pointer_and_a_right_drag_pans)
{
    Driver *driver = driver_open("block");
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, 10, 4);
    assert_shows(driver, "Pop 5 ");
    driver_mouse(driver, MOUSE_WHEEL_UP, BUTTON_LEFT, 10, 4);
    assert_shows(driver, "zoom large");
    driver_mouse(driver, MOUSE_PRESS, BUTTON_RIGHT, 10, 4);
    driver_mouse(driver, MOUSE_DRAG, BUTTON_RIGHT, 30, 10);
    driver_mouse(driver, MOUSE_RELEASE, BUTTON_RIGHT, 30, 10);
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, 30, 10);
    assert_shows(driver, "Pop 4 ");
    driver_close(driver);
}

static const char *const scales[] = {"macro", "large", "default", "small", "micro"};

TEST_EACH(the_cursor_edits_one_cell_at_each_scale, LENGTH(scales))
{
    Driver *driver = driver_open(NULL);
    driver_command(driver, "scale %s", scales[_i]);
    driver_type(driver, " l j ");
    ck_assert_str_eq(driver_cells(driver), "oo/.o");
    driver_close(driver);
}

TEST(fit_and_keep_fitting_zoom_out_to_any_scale)
{
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, "g2^30\nf");
    assert_shows(driver, " 1:2^23");
    driver_type(driver, "Fg2^40\n");
    assert_shows(driver, "zoom 1:2^33");
    driver_type(driver, "R");
    assert_hides(driver, "zoom");
    assert_shows(driver, "auto-fit");
    driver_close(driver);
}

TEST(any_state_of_a_generations_rule_can_be_drawn)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "345/2/4\n lS lS lS ");
    ck_assert_str_eq(driver_cells(driver), "o23o");
    driver_type(driver, "23/3\n");
    ck_assert_str_eq(driver_cells(driver), "o..o");
    driver_close(driver);
}

TEST(the_graph_shows_the_population)
{
    Driver *driver = driver_open("t-tetromino");
    driver_type(driver, "G");
    for (int i = 0; i < 10; i++)
        driver_type(driver, "n");
    assert_shows(driver,
                 "── Population 4 to 20, generations 0 to 10 ─────────────────────────────────"
                 "────\n"
                 "        █\n"
                 "        █\n"
                 "      ▄▄█▄▄\n"
                 "    ▂▂█████\n"
                 "▁█▅▅███████\n");
    driver_close(driver);
}

TEST(going_back_retraces_rain_edits_and_a_moving_view)
{
    Document seen[4];
    Driver *driver = driver_open("glider");
    static const char *const segments[] = {":rain 20\n:interval 3\n10n", "40l10n", " 10n",
                                           ":rain 5\n10n"};
    for (size_t i = 0; i < LENGTH(segments); i++) {
        driver_type(driver, segments[i]);
        seen[i] = driver_document(driver);
        driver_type(driver, "4n");
    }
    for (size_t i = LENGTH(segments); i-- > 0;) {
        driver_type(driver, i + 1 == LENGTH(segments) ? "4N" : "14N");
        Document again = driver_document(driver);
        ck_assert_uint_eq(again.generation, seen[i].generation);
        assert_same_cells(again.cells, seen[i].cells);
        document_free(&again);
        document_free(&seen[i]);
    }
    driver_type(driver, "99N");
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_type(driver, "N");
    assert_shows(driver, "no earlier generation");
    driver_close(driver);
}

TEST(history_says_when_it_drops_the_oldest)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 2000x2000\n:history 1\n%%%");
    driver_type(driver, "%");
    driver_type(driver, ":messages\n");
    assert_shows(driver, "undo history has reached 1.0 MB");
    driver_type(driver, "<Esc>9u");
    assert_hides(driver, "Pop 0 ");
    driver_close(driver);
}

/* Drags from two cells before the joined edge of a torus to two after it, or the other way. */
static Driver *drag_across_the_seam(const char *keys, int direction)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 200x100\n:boundary torus\n:cursor 99,0\nz");
    driver_type(driver, keys);
    int x, y;
    ck_assert(viewport_position(board_viewport(driver_board(driver)),
                                board_cursor(driver_board(driver)), &x, &y));
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, x - 4 * direction, y);
    driver_mouse(driver, MOUSE_DRAG, BUTTON_LEFT, x + 4 * direction, y);
    driver_mouse(driver, MOUSE_RELEASE, BUTTON_LEFT, x + 4 * direction, y);
    return driver;
}

TEST_EACH(a_drag_across_a_seam_takes_the_short_way, 2)
{
    Driver *driver = drag_across_the_seam("", _i ? 1 : -1);
    assert_shows(driver, "Pop 5 ");
    driver_type(driver, "u");
    assert_shows(driver, "Pop 0 ");
    driver_close(driver);

    driver = drag_across_the_seam("v", _i ? 1 : -1);
    ck_assert_uint_eq(rect_width(board_selection(driver_board(driver)).area), _i ? 3 : 2);
    driver_close(driver);
}

TEST(a_drag_off_a_torus_that_shows_whole_stops_at_its_edge)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":size 10x6\n:boundary torus\n:cursor 2,0\n");
    int x, y;
    ck_assert(viewport_position(board_viewport(driver_board(driver)),
                                board_cursor(driver_board(driver)), &x, &y));
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, x, y);
    driver_mouse(driver, MOUSE_DRAG, BUTTON_LEFT, x + 20, y);
    ck_assert_str_eq(driver_cells(driver), "ooo");
    driver_close(driver);
}
