/* The tour, and those claims of its captions that the library's own tests do not cover. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

static void assert_cells_in(Driver *driver, int generation, Rect area, const char *picture)
{
    driver_command(driver, "goto %d", generation);
    Document document = driver_document(driver);
    Pattern *part = pattern_inside(document.cells, area);
    ck_assert_str_eq(picture_of(part), picture);
    pattern_release(part);
    document_free(&document);
}

TEST(a_toad_shows_at_737)
{
    const Rect marked = {49, -8, 55, -2};
    Driver *driver = driver_open("r-pentomino");
    assert_cells_in(driver, 737, marked, ".ooo/ooo.");
    assert_cells_in(driver, 739, marked, ".ooo/ooo.");
    driver_close(driver);
}

TEST(what_forms_at_774_is_a_queen_bee_by_785)
{
    static const char queen_bee[] = "o..../o.o../.o.o./.o..o/.o.o./o.o../o....";
    const Rect arrival = {25, 15, 32, 23};
    Driver *driver = driver_open("r-pentomino");
    assert_cells_in(driver, 785, arrival, queen_bee);
    /* The queen bee forms from the marked cells alone. */
    driver_type(driver, "g774\n:cursor 17,15\nv:cursor 25,21\nZ");
    assert_cells_in(driver, 785, arrival, queen_bee);
    driver_close(driver);
}

TEST(every_step_plays_and_the_settings_come_back)
{
    static const char *const captions[] = {"= survives, x dies, + is born",
                                           "the whole rule",
                                           "Still lifes",
                                           "Oscillators",
                                           "Spaceships",
                                           "A small pattern",
                                           "generation 737",
                                           "generation 774",
                                           "Gosper's gun"};
    Driver *driver = driver_open(NULL);
    driver_type(driver, " :tour\ny");
    for (size_t i = 0; i < LENGTH(captions); i++) {
        assert_shows(driver, captions[i]);
        assert_shows(driver, "Playing");
        driver_type(driver, " ");
    }
    assert_shows(driver, "Your turn");
    assert_shows(driver, " 10 gen/s");
    driver_close(driver);
}

TEST(no_rain_falls_on_the_tour)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":rain 30\n:interval 1\n:tour\n  nnn");
    ck_assert_str_eq(driver_cells(driver), ".oo./o..o/.oo.");
    driver_type(driver, "<Esc>n");
    ck_assert_str_ne(driver_cells(driver), ".oo./o..o/.oo.");
    driver_close(driver);
}

TEST(leaving_at_the_first_step_restores_the_zoom)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":tour\n");
    driver_type_slowly(driver, "?");
    assert_shows(driver, "Press / to search");
    driver_type_slowly(driver, "<Esc><Esc>");
    ck_assert_int_eq(board_viewport(driver_board(driver))->scale, SCALE_DEFAULT);
    driver_close(driver);
}
