/* Drawing, playing and changing the rule, as a beginner does them. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

#define DRAW_GLIDER " lj j h h "
#define DRAW_BLINKER " l l "

TEST(an_empty_board_says_how_to_begin)
{
    App *app = editor_open(NULL);
    app_resize(app, 80, 8);
    editor_type(app, ":size 5x3\n.");
    ck_assert_str_eq(
        editor_screen(app),
        "                                  ╭──────────╮\n"
        "                                  │          │\n"
        "                                  │    []    │\n"
        "                                  │          │\n"
        "                                  ╰──────────╯\n"
        " Paused   Gen 0  Pop 0  23/3 B3/S23  dead 5x3  10/s  dense  (0,0)\n"
        " To begin: arrows move, Space draws, Enter plays. Or: o patterns, % random.\n"
        " Enter play   n step  R revert  . stop  r rule  s save  o open  q quit  ? help\n");
    app_destroy(app);
}

TEST(keys_draw_and_step)
{
    App *app = editor_open(NULL);
    editor_type(app, DRAW_GLIDER);
    ck_assert_str_eq(editor_cells(app), GLIDER);
    editor_type(app, "n\t");
    assert_shows(app, "Gen 2  Pop 5");
    editor_type(app, "10n");
    assert_shows(app, "Gen 12  Pop 5");
    ck_assert_str_eq(editor_cells(app), GLIDER);
    app_destroy(app);
}

TEST(a_drag_paints_and_is_one_undo)
{
    App *app = editor_open(NULL);
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, 11, 5);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, 17, 5);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, 17, 7);
    editor_mouse(app, MOUSE_RELEASE, BUTTON_LEFT, 17, 7);
    ck_assert_str_eq(editor_cells(app), "oooo/...o/...o");

    /* Begun on a live cell, it rubs out. */
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, 13, 5);
    editor_mouse(app, MOUSE_DRAG, BUTTON_LEFT, 25, 5);
    editor_mouse(app, MOUSE_RELEASE, BUTTON_LEFT, 25, 5);
    ck_assert_str_eq(editor_cells(app), "o.../...o/...o");
    editor_type(app, "u");
    assert_shows(app, "Pop 6");
    editor_type(app, "u");
    assert_shows(app, "Pop 0");
    app_destroy(app);
}

TEST(the_hints_can_be_clicked)
{
    App *app = editor_open("blinker");
    editor_click(app, "step");
    assert_shows(app, "Gen 1 ");
    editor_click(app, "revert");
    assert_shows(app, "Gen 0 ");
    editor_click(app, "play");
    assert_shows(app, "Playing");
    editor_click(app, "stop");
    assert_shows(app, "Paused");
    app_destroy(app);
}

static const char *const stoppers[] = {"n", "C", "%", "23/36\n", "b", ":open toad\n", "R", "u"};

TEST_EACH(these_stop_play, LENGTH(stoppers))
{
    App *app = editor_open("blinker");
    editor_type(app, "\n");
    assert_shows(app, "Playing");
    editor_type(app, stoppers[_i]);
    assert_shows(app, "Paused");
    app_destroy(app);
}

TEST(play_stops_when_all_have_died_for_good)
{
    App *app = editor_open(NULL);
    editor_type(app, " \n");
    editor_await(app, "All cells have died");
    assert_shows(app, "Paused   Gen 1  Pop 0");

    editor_type(app, ":rule B0/S\n:delay 1\n\n");
    editor_await(app, "Pop 741");
    editor_await(app, "Pop 0");
    assert_shows(app, "Playing");
    app_destroy(app);
}

TEST(the_speeds_run_from_two_seconds_to_flat_out)
{
    App *app = editor_open(NULL);
    editor_type(app, "9-");
    assert_shows(app, " 1 in 2s ");
    editor_type(app, "7+");
    assert_shows(app, " 2/frame ");
    editor_type(app, "39+");
    assert_shows(app, " 2^40/frame ");
    editor_type(app, "+");
    assert_shows(app, " flat out ");
    app_destroy(app);
}

TEST(revert_follows_the_starting_position)
{
    App *app = editor_open(NULL);
    /* A step after an edit at generation 0 sets it. */
    editor_type(app, DRAW_BLINKER "nR");
    assert_shows(app, "Gen 0 ");
    ck_assert_str_eq(editor_cells(app), "ooo");

    /* A step after a later edit does not. */
    editor_type(app, "nJ nR");
    ck_assert_str_eq(editor_cells(app), "ooo");

    /* Nor does resuming from a pause. */
    editor_type(app, "n\n\n\n\nR");
    ck_assert_str_eq(editor_cells(app), "ooo");

    /* Play after an edit does, at any generation. */
    editor_type(app, "2n:cursor 3,0\n \n\n4nR");
    assert_shows(app, "Gen 0 ");
    ck_assert_str_eq(editor_cells(app), "oooo");

    /* The rule stays, so that one drawing can be tried under several. */
    editor_type(app, "3n23/36\nR");
    assert_shows(app, "B36/S23");
    ck_assert_str_eq(editor_cells(app), "oooo");
    app_destroy(app);
}

TEST(clear_and_random_reset_the_counter_and_can_be_undone)
{
    App *app = editor_open(NULL);
    editor_type(app, DRAW_BLINKER "3nC");
    assert_shows(app, "Gen 0  Pop 0");
    editor_type(app, "u");
    assert_shows(app, "Gen 3  Pop 3");
    editor_type(app, ":random 100%\n");
    assert_shows(app, "Gen 0  Pop 741");
    editor_type(app, "u");
    assert_shows(app, "Gen 3  Pop 3");
    app_destroy(app);
}

TEST(the_rule_editor_explains_what_is_typed)
{
    App *app = editor_open(NULL);
    editor_type(app, "23/36");
    assert_shows(app, "Rule [23/3]: 23/36");
    assert_shows(app, "born with 3 or 6");
    assert_shows(app, "Born   0   1   2  [3]  4   5  [6]  7   8");
    editor_type(app, "9\n");
    assert_shows(app, "23/369");
    assert_hides(app, "born with");
    editor_type(app, "<Esc>");
    assert_shows(app, "23/3 B3/S23");
    app_destroy(app);
}

TEST(the_rule_editor_has_toggles_and_a_list)
{
    App *app = editor_open(NULL);
    editor_type(app, "r<Down><Right> <Down><Left><Left> \n");
    assert_shows(app, "123/38 B38/S123");
    editor_type(app, "r");
    editor_click(app, "[8]");
    editor_type(app, "\n");
    assert_shows(app, "123/3 B3/S123");
    editor_type(app, "r<Down><Down><Down><Down>\n");
    assert_shows(app, "23/36 B36/S23");
    editor_type(app, "r<Down>34/34\n");
    assert_shows(app, "34/34 B34/S34");
    editor_type(app, ":rule B2-a/S12\nr<Down> \n");
    assert_shows(app, " B2-a/S012 ");
    app_destroy(app);
}

TEST(changing_the_size_asks_before_cutting_cells_off)
{
    App *app = editor_open(NULL);
    editor_type(app, " L :size 30x10\n");
    assert_shows(app, "Pop 2  23/3 B3/S23  dead 30x10");
    editor_type(app, ":size 10x10\n");
    assert_shows(app, "1 cell would be cut off");
    editor_type(app, "n");
    assert_shows(app, "Pop 2  23/3 B3/S23  dead 30x10");
    editor_type(app, ":size 10x10\ny");
    assert_shows(app, "Pop 1  23/3 B3/S23  dead 10x10");
    app_destroy(app);
}

TEST(b_cycles_the_boundary_and_remembers_the_size)
{
    App *app = editor_open(NULL);
    editor_type(app, " :size 12x9\nb");
    assert_shows(app, "torus 12x9");
    editor_type(app, "6l");
    assert_shows(app, "(-6,0)");
    editor_type(app, "b");
    assert_shows(app, " plane ");
    editor_type(app, "b");
    assert_shows(app, "Pop 1  23/3 B3/S23  dead 12x9");
    app_destroy(app);
}

TEST(reaching_a_dead_edge_is_told_once)
{
    App *app = editor_open(NULL);
    editor_type(app, DRAW_GLIDER "4n");
    assert_hides(app, "edge");
    editor_type(app, "40n");
    assert_shows(app, "reached the edge, where cells die. b changes the boundary");
    editor_type(app, "n");
    assert_hides(app, "edge");
    app_destroy(app);
}

TEST(goto_jumps_either_way_and_can_be_cancelled)
{
    App *app = editor_open("r-pentomino");
    editor_type(app, "g1103\n");
    assert_shows(app, "Gen 1103  Pop 116");
    editor_type(app, ":goto 1e18\n");
    assert_shows(app, "Gen 1000000000000000000  Pop 116");
    editor_type(app, ":goto 1\n");
    assert_shows(app, "Gen 1  Pop 6");

    editor_type(app, ":size 300x300\n:rule 34/34\n%");
    editor_press(app, "g1e15\n");
    editor_await(app, "Esc cancels");
    editor_type(app, "<Esc>");
    assert_shows(app, "Stopped at generation");
    app_destroy(app);
}

static const char *const bad_lines[][2] = {
    {"rule 99/3", "99/3"},
    {"size 0x5", "0x5"},
    {"size 2000000x2000000", "2000000x2000000"},
    {"open nothing-such", "no such file"},
    {"goto soon", "not a whole number"},
    {"rulle 23/3", "did you mean 'rule'"},
    {"clear all", "takes no argument"},
    {"rain", "usage: rain N"},
};

TEST_EACH(bad_input_names_its_cause_and_changes_nothing, LENGTH(bad_lines))
{
    App *app = editor_open("glider");
    app_command(app, "%s", bad_lines[_i][0]);
    editor_await(app, bad_lines[_i][1]);
    assert_shows(app, "Gen 0  Pop 5  23/3 B3/S23  plane");
    app_destroy(app);
}

TEST(every_dialog_survives_every_small_window)
{
    static const char *const openers[] = {"", "G", "?", "r", "o", "s", ":", "q", ":info\n"};
    App *app = editor_open("glider");
    editor_type(app, "L ");
    for (size_t i = 0; i < LENGTH(openers); i++) {
        editor_type(app, openers[i]);
        for (int size = 0; size < 14 * 9; size++) {
            app_resize(app, size % 14 * (size % 3 ? 1 : 5), size / 14);
            editor_screen(app);
        }
        editor_type(app, "<Esc>");
    }
    app_resize(app, DRIVER_WIDTH, DRIVER_HEIGHT);
    assert_shows(app, "Gen 0  Pop 6");
    app_destroy(app);
}

TEST(a_small_window_shows_every_toggle_and_keeps_the_counters)
{
    App *app = editor_open(NULL);
    app_resize(app, 40, 12);
    editor_type(app, "r\t<Down><Left> ");
    assert_shows(app, "[8]");
    assert_shows(app, "B3/S238");
    app_resize(app, 30, 8);
    editor_type(app, "<Esc>?");
    assert_shows(app, "Gen 0  Pop 0");
    app_destroy(app);
}
