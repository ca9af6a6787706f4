/* The tour, and its claims that the library's own tests do not cover. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

static void assert_cells_in(App *app, int generation, Rect area, const char *picture)
{
    app_command(app, "goto %d", generation);
    Document document = editor_document(app);
    Pattern *part = pattern_inside(document.cells, area);
    ck_assert_str_eq(picture_of(part), picture);
    pattern_release(part);
    document_free(&document);
}

TEST(a_toad_shows_at_737)
{
    const Rect marked = {49, -8, 55, -2};
    App *app = editor_open("r-pentomino");
    assert_cells_in(app, 737, marked, ".ooo/ooo.");
    assert_cells_in(app, 739, marked, ".ooo/ooo.");
    app_destroy(app);
}

TEST(what_forms_at_774_is_a_queen_bee_by_785)
{
    static const char queen_bee[] = "o..../o.o../.o.o./.o..o/.o.o./o.o../o....";
    const Rect arrival = {25, 15, 32, 23};
    App *app = editor_open("r-pentomino");
    assert_cells_in(app, 785, arrival, queen_bee);
    /* And it does come from those cells alone. */
    editor_type(app, "g774\n:cursor 17,15\nv:cursor 25,21\nZ");
    assert_cells_in(app, 785, arrival, queen_bee);
    app_destroy(app);
}

TEST(every_stop_plays_and_the_settings_come_back)
{
    static const char *const captions[] = {"Rule one",       "Rule three",     "Still lifes",
                                           "Oscillators",    "Spaceships",     "Five cells",
                                           "generation 737", "generation 774", "Gosper's gun"};
    App *app = editor_open(NULL);
    editor_type(app, " :tour\ny");
    for (size_t i = 0; i < LENGTH(captions); i++) {
        assert_shows(app, captions[i]);
        assert_shows(app, "Playing");
        editor_type(app, " ");
    }
    assert_shows(app, "Over to you");
    assert_shows(app, " 10/s ");
    app_destroy(app);
}

TEST(no_rain_falls_on_the_tour)
{
    App *app = editor_open(NULL);
    editor_type(app, ":rain 30\n:interval 1\n:tour\n  nnn");
    ck_assert_str_eq(editor_cells(app), ".oo./o..o/.oo.");
    editor_type(app, "<Esc>n");
    ck_assert_str_ne(editor_cells(app), ".oo./o..o/.oo.");
    app_destroy(app);
}
