/*
 * Seeded random use of the whole editor. A seed replays exactly, because every input is waited for
 * and the board never plays on by itself: at the pace set here, play stops after one generation.
 */
#include "support/cells.h"
#include "support/driver.h"

#include "tlife/base/memory.h"

static const char *const moves[] = {
    " ",
    "3l ",
    "2j ",
    "5h",
    "4k",
    "n",
    "7n",
    "N",
    "3N",
    "R",
    "C",
    "%",
    "u",
    "U",
    "\n",
    "v3l2j",
    "a",
    "A",
    "y",
    "d",
    "p",
    "x",
    "X",
    ">",
    "<",
    "e",
    "I",
    "Z",
    "O",
    "B",
    "\\",
    "M2l",
    "<Delete>",
    "<Esc>",
    "D3l2kD",
    ":place\n",
    ":paste-mode\n",
    ":stamp! glider\n",
    ":init 9\n",
    ":rule! 23/36\n",
    ":rule! 345/2/4\n",
    ":rule! B2/S34H\n",
    ":rule! B017/S1\n",
    ":rule! life\n",
    ":size! 21x13\n",
    ":size! 70x9\n",
    ":boundary!\n",
    ":rule! 23/3:K16*,12\n",
    ":open! toad\n",
    ":rain 3\n",
    ":rain 0\n",
    ":goto 20\n",
    ":engine hashlife\n",
    ":engine auto\n",
    ":name x\n",
};

/* Waits for the effects of some input. If it started play, those include the first generation. */
static void finish_input(Driver *driver, bool was_playing, uint64_t generation_before)
{
    const Snapshot *snapshot = driver_snapshot(driver);
    ui_settle(driver->ui, NEVER);
    while (!was_playing && snapshot->playing && snapshot->generation == generation_before)
        driver_turn(driver, NEVER);
    ui_settle(driver->ui, NEVER);
}

static Driver *open_with_slowest_play(const char *pattern)
{
    Driver *driver = driver_open(pattern);
    driver_type(driver, ":delay 3600000\n");
    return driver;
}

static void assert_same_world(const Document *actual, const Document *expected)
{
    ck_assert(rule_equal(actual->rule, expected->rule));
    ck_assert(boundary_equal(&actual->boundary, &expected->boundary));
    ck_assert_uint_eq(actual->generation, expected->generation);
    ck_assert_pstr_eq(actual->name, expected->name);
    assert_same_cells(actual->cells, expected->cells);
}

static void assert_world_is(Driver *driver, const Document *expected)
{
    Document actual = driver_document(driver);
    assert_same_world(&actual, expected);
    document_free(&actual);
}

TEST_EACH(as_many_undos_restore_the_world_and_redos_the_rest, 24)
{
    enum { MOVES = 60 };
    Random random = {.key = (uint64_t)_i};
    Driver *driver = open_with_slowest_play(_i % 2 ? "acorn" : NULL);
    Document first = driver_document(driver);
    for (int i = 0; i < MOVES; i++) {
        const Snapshot before = *driver_snapshot(driver);
        driver_press(driver, moves[random_below(&random, LENGTH(moves))]);
        finish_input(driver, before.playing, before.generation);
        if (ui_has_dialog(driver->ui))
            driver_type(driver, "<Esc>");
    }
    driver_type(driver, ":pause\n:toggle\n");
    Document last = driver_document(driver);

    for (int i = 0; i <= MOVES; i++)
        driver_press(driver, "u");
    assert_world_is(driver, &first);
    for (int i = 0; i <= MOVES; i++)
        driver_press(driver, "U");
    assert_world_is(driver, &last);
    document_free(&first);
    document_free(&last);
    driver_close(driver);
}

/* It never types ':' or a path, so that nothing outside the test's own folder can be changed. */
static Event any_event(Random *random, const Driver *driver)
{
    static const char text[] = "x = 2, y = 2, rule = B2/S\n2o$bo!";
    const uint64_t kind = random_below(random, 20);
    if (kind == 0)
        return (Event){EVENT_PASTE, .paste = {text, random_below(random, sizeof text)}};
    if (kind < 4)
        return (Event){EVENT_MOUSE,
                       .mouse = {(MouseAction)random_below(random, 5),
                                 (MouseButton)random_below(random, 3),
                                 .x = (int)random_below(random, (uint64_t)driver->width + 2),
                                 .y = (int)random_below(random, (uint64_t)driver->height + 2)}};
    if (kind < 9)
        return (Event){EVENT_KEY, .key = K_ENTER + (Key)random_below(random, K_F1 - K_ENTER + 1)};
    const Key key = ' ' + (Key)random_below(random, 95);
    const bool leaves_folder =
        key == ':' || (ui_has_dialog(driver->ui) && (key == '/' || key == '.'));
    return (Event){EVENT_KEY, .key = leaves_folder ? K_ESCAPE : key};
}

/* Keys that change the pace, or start work whose length is not bounded, do nothing here. */
static Driver *open_for_random_input(const char *pattern, bool may_search)
{
    Driver *driver = open_with_slowest_play(pattern);
    driver_type(driver, ":engine tiles\n:unbind +\n:unbind =\n:unbind -\n:unbind g\n:unbind i\n"
                        ":unbind @\n");
    if (!may_search)
        driver_type(driver, ":unbind paste:;\n");
    return driver;
}

TEST_EACH(random_input_leaves_a_working_editor, LESS_UNDER_TSAN(12, 4))
{
    /* In a wider window, the hints for `faster` and `slower` would be there to be clicked. */
    enum { EVENTS = 600, WIDEST = 100, TALLEST = 40 };
    const char *pattern = _i % 2 ? "gosper" : NULL;
    /* One search for a place to paste can take longer than all the other events of a run. */
    const bool may_search = _i % 6 == 5;
    Random random = {.key = (uint64_t)_i};
    Driver *driver = open_for_random_input(pattern, may_search);
    for (int i = 0; i < EVENTS; i++) {
        const Event event = any_event(&random, driver);
        const Snapshot before = *driver_snapshot(driver);
        const Board *board = driver_board(driver);
        ui_handle_event(driver->ui, &event);
        /* Going to a tab that is already playing starts nothing. */
        finish_input(driver, before.playing || driver_board(driver) != board, before.generation);
        if (editor_has_quit(driver->editor)) {
            driver_close(driver);
            driver = open_for_random_input(pattern, may_search);
        }
        if (random_below(&random, 50) == 0)
            driver_resize(driver, (int)random_below(&random, WIDEST),
                          (int)random_below(&random, TALLEST));
        driver_canvas(driver);
    }
    driver_resize(driver, DRIVER_WIDTH, DRIVER_HEIGHT);
    driver_type(driver, "<Esc><Esc><Esc><Esc>:open! blinker\nn");
    assert_shows(driver, "Gen 1  Pop 3");
    driver_close(driver);
}

static const char *const view_moves[] = {
    "[",
    "]",
    "9[",
    "70[",
    "9]",
    "f",
    "F",
    "z",
    "#",
    "c",
    "T",
    "G",
    "W",
    "^",
    "*",
    "n",
    "N",
    "vlj",
    "a",
    "<Esc>",
    "L",
    "<PageDown>",
    "99999<Ctrl-Left>",
    ":sharp\n",
    ":activity\n",
    ":bars\n",
    ":scale 5px\n",
    ":scale 64px\n",
    ":label a\n",
    ":bookmark b\n",
    "'",
    ":stamp! glider\n",
    ":cursor 4611686018427387903,-4611686018427387904\n",
    ":cursor -4611686018427387904,7\n",
    ":track 1000000000,-1000000000,1\n",
    ":rule! B2/S34H\n",
    ":rule! R1,C2,S3,5,B4,NL\n",
    ":rule! LifeHistory\n",
    ":rule! 23/3:T300,200\n",
    ":rule! B2/S34H:T3,500\n",
    ":rule! 23/3:K16*,12\n",
    ":rule! 23/3:T0,90\n",
    ":boundary! plane\n",
    ":open! gosper\n",
};

TEST_EACH(any_view_of_an_image_can_be_drawn_and_clicked, 8)
{
    Random random = {.key = (uint64_t)_i};
    Driver *driver = open_for_random_input("gosper", true);
    for (int i = 0; i < 150; i++) {
        if (i % 30 == 0) {
            driver_resize(driver, (int)random_below(&random, 60), (int)random_below(&random, 20));
            const int width = 2 + (int)random_below(&random, 6);
            editor_set_graphics(driver->editor,
                                (EditorGraphics){GRAPHICS_SIXEL, {width, 2 * width + i % 4}});
        }
        driver_type(driver, view_moves[random_below(&random, LENGTH(view_moves))]);
        driver_canvas(driver);
        const int x = (int)random_below(&random, 60), y = (int)random_below(&random, 16);
        const Mouse mouse = {(MouseAction)random_below(&random, 5),
                             i % 3 ? BUTTON_RIGHT : BUTTON_LEFT,
                             x,
                             y,
                             true,
                             4 * x,
                             8 * y};
        if (y < board_viewport(driver_board(driver))->area.height && i % 4 == 0)
            ui_handle_event(driver->ui, &(Event){EVENT_MOUSE, .mouse = mouse});
        if (ui_has_dialog(driver->ui))
            driver_type(driver, "<Esc>");
    }
    driver_resize(driver, DRIVER_WIDTH, DRIVER_HEIGHT);
    driver_type(driver, "<Esc><Esc>:bars on\n:open! blinker\n:scale 2px\nn");
    assert_shows(driver, "Gen 1 ");
    ck_assert_uint_eq(canvas_at(driver_canvas(driver), 30, 1)->character, CHARACTER_PIXELS);
    driver_close(driver);
}
