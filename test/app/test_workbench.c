/* Selecting, pasting and the other tools. */
#include "app/editor.h"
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
        App *app = editor_open("r-pentomino");
        editor_type(app, universes[i]);
        editor_type(app, tools[_i].keys);
        ck_assert_str_eq(editor_cells(app), tools[_i].cells);
        app_destroy(app);
    }
}

TEST(copy_gives_the_system_clipboard_rle)
{
    App *app = editor_open("glider");
    editor_type(app, "y");
    char *text = app_take_clipboard(app);
    assert_contains(text, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    ck_assert_ptr_null(app_take_clipboard(app));
    free(text);
    app_destroy(app);
}

TEST(pasted_text_floats_and_offers_its_rule)
{
    App *app = editor_open(NULL);
    editor_paste(app, "x = 3, y = 3, rule = B36/S23\rbo$2bo$3o!");
    assert_shows(app, "for the rule B36/S23");
    editor_type(app, "y");
    assert_shows(app, "Pop 0  23/36");
    editor_type(app, "\n");
    ck_assert_str_eq(editor_cells(app), GLIDER);

    editor_paste(app, "Cq, and other words that are no pattern");
    assert_shows(app, "no pattern found");
    assert_shows(app, "Pop 5 ");
    app_destroy(app);
}

static const char *const boundaries[] = {"plane", "torus", "dead"};

TEST_EACH(a_floating_paste_steps_under_a_blinking_background, 2 * LENGTH(boundaries))
{
    App *app = editor_open(NULL);
    app_command(app, "boundary %s", boundaries[_i / 2]);
    editor_type(app, ":rule B03/S23\n");
    editor_paste(app, "3o!");
    editor_type(app, _i % 2 ? "nn\n" : "2n\n");
    ck_assert_str_eq(editor_cells(app), "ooooo");
    app_destroy(app);
}

TEST(a_pasted_code_or_dropped_file_floats_too)
{
    App *app = editor_open(NULL);
    editor_paste(app, "xs4_33\n");
    editor_type(app, "\n:save dropped.rle\nC");
    char folder[2000], dropped[sizeof folder + 20];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    snprintf(dropped, sizeof dropped, "'%s/dropped.rle' ", folder);
    editor_paste(app, dropped);
    editor_type(app, "\n");
    ck_assert_str_eq(editor_cells(app), "oo/oo");
    app_destroy(app);
}

TEST(a_paste_wraps_on_a_torus_and_is_cut_at_a_dead_edge)
{
    App *app = editor_open(NULL);
    editor_type(app, ":size 6x6\n9lPblinker\n\n");
    assert_shows(app, "1 of its cells had no place");
    editor_type(app, "ubPblinker\n\n");
    ck_assert_str_eq(editor_cells(app), "o...oo");
    app_destroy(app);
}

TEST(after_v_the_mouse_selects)
{
    App *app = editor_open(NULL);
    editor_type(app, "v");
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, 11, 5);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, 17, 6);
    editor_mouse(app, MOUSE_RELEASE, BUTTON_LEFT, 17, 6);
    assert_shows(app, "Selected 4x2.");
    assert_shows(app, "Pop 0");
    editor_click(app, "fill");
    assert_hides(app, "Pop 0");
    app_destroy(app);
}

TEST(the_wheel_zooms_at_the_pointer_and_a_right_drag_pans)
{
    App *app = editor_open("block");
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, 10, 4);
    assert_shows(app, "Pop 5 ");
    editor_mouse(app, MOUSE_WHEEL_UP, BUTTON_LEFT, 10, 4);
    assert_shows(app, " large ");
    editor_mouse(app, MOUSE_PRESS, BUTTON_RIGHT, 10, 4);
    editor_mouse(app, MOUSE_DRAG, BUTTON_RIGHT, 30, 10);
    editor_mouse(app, MOUSE_RELEASE, BUTTON_RIGHT, 30, 10);
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, 30, 10);
    assert_shows(app, "Pop 4 ");
    app_destroy(app);
}

static const char *const scales[] = {"macro", "large", "default", "small", "micro"};

TEST_EACH(the_cursor_edits_one_cell_at_each_scale, LENGTH(scales))
{
    App *app = editor_open(NULL);
    app_command(app, "scale %s", scales[_i]);
    editor_type(app, " l j ");
    ck_assert_str_eq(editor_cells(app), "oo/.o");
    app_destroy(app);
}

TEST(fit_and_keep_fitting_zoom_out_to_any_scale)
{
    App *app = editor_open("r-pentomino");
    editor_type(app, "g2^30\nf");
    assert_shows(app, " 1:2^23");
    editor_type(app, "Fg2^40\n");
    assert_shows(app, " 1:2^33 fit");
    editor_type(app, "R");
    assert_shows(app, " default fit");
    app_destroy(app);
}

TEST(any_state_of_a_generations_rule_can_be_drawn)
{
    App *app = editor_open(NULL);
    editor_type(app, "345/2/4\n lS lS lS ");
    ck_assert_str_eq(editor_cells(app), "o23o");
    editor_type(app, "23/3\n");
    ck_assert_str_eq(editor_cells(app), "o..o");
    app_destroy(app);
}

TEST(the_graph_shows_the_population)
{
    App *app = editor_open("t-tetromino");
    editor_type(app, "G");
    for (int i = 0; i < 10; i++)
        editor_type(app, "n");
    assert_shows(app, "── Population 4 to 20, generations 0 to 10 ─────────────────────────────────"
                      "────\n"
                      "        █\n"
                      "        █\n"
                      "      ▄▄█▄▄\n"
                      "    ▂▂█████\n"
                      "▁█▅▅███████\n");
    app_destroy(app);
}

TEST(going_back_retraces_rain_edits_and_a_moving_view)
{
    Document seen[4];
    App *app = editor_open("glider");
    static const char *const legs[] = {":rain 20\n:interval 3\n10n", "40l10n", " 10n",
                                       ":rain 5\n10n"};
    for (size_t i = 0; i < LENGTH(legs); i++) {
        editor_type(app, legs[i]);
        seen[i] = editor_document(app);
        editor_type(app, "4n");
    }
    for (size_t i = LENGTH(legs); i-- > 0;) {
        editor_type(app, i + 1 == LENGTH(legs) ? "4N" : "14N");
        Document again = editor_document(app);
        ck_assert_uint_eq(again.generation, seen[i].generation);
        assert_same_cells(again.cells, seen[i].cells);
        document_free(&again);
        document_free(&seen[i]);
    }
    editor_type(app, "99N");
    ck_assert_str_eq(editor_cells(app), GLIDER);
    editor_type(app, "N");
    assert_shows(app, "no earlier generation");
    app_destroy(app);
}

TEST(history_says_when_it_drops_the_oldest)
{
    App *app = editor_open(NULL);
    editor_type(app, ":size 2000x2000\n:history 1\n%%%");
    editor_type(app, "%");
    editor_type(app, ":messages\n");
    assert_shows(app, "History is full at 1.0 MB");
    editor_type(app, "<Esc>9u");
    assert_hides(app, "Pop 0 ");
    app_destroy(app);
}

/* From two cells before the seam of a torus to two after it, or the other way. */
static App *drag_across_the_seam(const char *keys, int direction)
{
    App *app = editor_open(NULL);
    editor_type(app, ":size 200x100\n:boundary torus\n:cursor 99,0\nz");
    editor_type(app, keys);
    int x, y;
    ck_assert(viewport_position(&app->viewport, app->cursor, &x, &y));
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, x - 4 * direction, y);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, x + 4 * direction, y);
    editor_mouse(app, MOUSE_RELEASE, BUTTON_LEFT, x + 4 * direction, y);
    return app;
}

TEST_EACH(a_drag_across_a_seam_takes_the_short_way, 2)
{
    App *app = drag_across_the_seam("", _i ? 1 : -1);
    assert_shows(app, "Pop 5 ");
    editor_type(app, "u");
    assert_shows(app, "Pop 0 ");
    app_destroy(app);

    app = drag_across_the_seam("v", _i ? 1 : -1);
    ck_assert_uint_eq(rect_width(app->selection), _i ? 3 : 2);
    app_destroy(app);
}

TEST(a_drag_off_a_torus_that_shows_whole_stops_at_its_edge)
{
    App *app = editor_open(NULL);
    editor_type(app, ":size 10x6\n:boundary torus\n:cursor 2,0\n");
    int x, y;
    ck_assert(viewport_position(&app->viewport, app->cursor, &x, &y));
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, x, y);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, x + 20, y);
    ck_assert_str_eq(editor_cells(app), "ooo");
    app_destroy(app);
}
