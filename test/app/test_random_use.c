/* Seeded properties of the whole editor. */
#include "support/cells.h"
#include "support/driver.h"

#include "app/editor.h"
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
    "\n\n",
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

static void assert_same_world(const Document *actual, const Document *expected)
{
    ck_assert(rule_equal(actual->rule, expected->rule));
    ck_assert(boundary_equal(&actual->boundary, &expected->boundary));
    ck_assert_uint_eq(actual->generation, expected->generation);
    ck_assert_pstr_eq(actual->name, expected->name);
    assert_same_cells(actual->cells, expected->cells);
}

static void assert_world_is(App *app, const Document *expected)
{
    Document actual = editor_document(app);
    assert_same_world(&actual, expected);
    document_free(&actual);
}

TEST_EACH(as_many_undos_restore_the_world_and_redos_the_rest, 24)
{
    enum { MOVES = 60 };
    Random random = {.key = (uint64_t)_i};
    App *app = editor_open(_i % 2 ? "acorn" : NULL);
    Document first = editor_document(app);
    for (int i = 0; i < MOVES; i++) {
        editor_type(app, moves[random_below(&random, LENGTH(moves))]);
        if (app->mode)
            editor_type(app, "<Esc>");
    }
    editor_type(app, ":pause\n:toggle\n");
    Document last = editor_document(app);

    for (int i = 0; i <= MOVES; i++)
        editor_press(app, "u");
    assert_world_is(app, &first);
    for (int i = 0; i <= MOVES; i++)
        editor_press(app, "U");
    assert_world_is(app, &last);
    document_free(&first);
    document_free(&last);
    app_destroy(app);
}

/* Without ':', so that no command of its making can reach beyond the test's own folder. */
static Event any_event(Random *random, const App *app)
{
    static const char text[] = "x = 2, y = 2, rule = B2/S\n2o$bo!";
    const uint64_t kind = random_below(random, 20);
    if (kind == 0)
        return (Event){EVENT_PASTE, .paste = {text, random_below(random, sizeof text)}};
    if (kind < 4)
        return (Event){EVENT_MOUSE,
                       .mouse = {(MouseAction)random_below(random, 5),
                                 (MouseButton)random_below(random, 3),
                                 (int)random_below(random, (uint64_t)app->width + 2),
                                 (int)random_below(random, (uint64_t)app->height + 2)}};
    if (kind < 9)
        return (Event){EVENT_KEY, .key = K_ENTER + (Key)random_below(random, K_F1 - K_ENTER + 1)};
    const Key key = ' ' + (Key)random_below(random, 95);
    const bool leaves_folder = key == ':' || (app->mode && (key == '/' || key == '.'));
    return (Event){EVENT_KEY, .key = leaves_folder ? K_ESCAPE : key};
}

TEST_EACH(random_input_leaves_a_working_editor, 12)
{
    Random random = {.key = (uint64_t)_i};
    App *app = editor_open(_i % 2 ? "gosper" : NULL);
    for (int i = 0; i < 600; i++) {
        const Event event = any_event(&random, app);
        app->is_finished = false;
        app_handle(app, &event);
        while (!app_settle(app, 20 * MILLISECOND))
            tasks_cancel(app);
        if (random_below(&random, 50) == 0)
            app_resize(app, (int)random_below(&random, 120), (int)random_below(&random, 40));
        editor_canvas(app);
    }
    app->is_finished = false;
    app_resize(app, DRIVER_WIDTH, DRIVER_HEIGHT);
    editor_type(app, "<Esc><Esc><Esc><Esc>:open! blinker\nn");
    assert_shows(app, "Gen 1  Pop 3");
    app_destroy(app);
}
