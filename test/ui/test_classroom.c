/* What guests see of their host, and what they can do besides drawing cell by cell. */
#include "three_players.h"

#include "support/cells.h"
#include "tlife/base/memory.h"
#include "tlife/editor/hosting.h"
#include "tlife/editor/tabs.h"

#include <stdlib.h>

#if HAVE_OPENSSL

static void await_cells(const char *picture)
{
    await_that(host, strcmp(driver_cells(host), picture) == 0);
}

static void start_drawing_game(const char *pattern)
{
    start_game(pattern);
    driver_type(host, ":allow all\n");
    await(ann, "P stamp");
    await(bob, "P stamp");
}

static const HostPointer *pointer_at(const Driver *guest)
{
    return &board_game(driver_board(guest))->pointer;
}

static Glyph glyph_of_cell(Driver *driver, Point cell)
{
    int x, y;
    const Canvas *canvas = driver_canvas(driver);
    ck_assert(viewport_position(board_viewport(driver_board(driver)), cell, &x, &y));
    return canvas->glyphs[y * canvas->width + x];
}

static bool looks_same(Glyph a, Glyph b)
{
    return a.character == b.character && a.style.foreground == b.style.foreground &&
           a.style.background == b.style.background && a.style.flags == b.style.flags;
}

TEST(a_guest_sees_the_hosts_cursor_with_a_name_that_goes_away)
{
    start_game(NULL);
    driver_type(host, "lllljj");
    driver_screen(host);
    await(ann, "hana→()");
    ck_assert_uint_eq(glyph_of_cell(ann, (Point){4, 2}).character, '(');
    ck_assert_uint_eq(glyph_of_cell(ann, (Point){0, 0}).character, '[');
    ui_update(ann->ui, clock_now() + 4 * SECOND);
    assert_hides(ann, "hana→");
    assert_shows(ann, "()");

    driver_close(host);
    host = NULL;
    await(ann, "Disconnected");
    assert_hides(ann, "()");
    close_all();
}

static const char *const scales[] = {"macro", "large", "default", "small", "micro", "1:4"};

TEST_EACH(the_hosts_cursor_and_selection_show_at_every_scale, LENGTH(scales))
{
    start_game(NULL);
    driver_type(host, ":size 200x200\n:cursor 0,0\n");
    await(ann, "200x200");
    driver_command(ann, "scale %s", scales[_i]);
    const int64_t step = _i < 3 ? 1 : 8;
    const Point cursor = {2 * step, step}, selected = {-2 * step, -step};
    const Glyph blank = glyph_of_cell(ann, selected);
    driver_command(host, "cursor %d,%d", (int)cursor.x, (int)cursor.y);
    driver_command(host, "select %d,%d,1,1", (int)selected.x, (int)selected.y);
    driver_screen(host);
    await_that(ann, !rect_is_empty(pointer_at(ann)->selection));
    ck_assert(!looks_same(glyph_of_cell(ann, cursor), blank));
    ck_assert(!looks_same(glyph_of_cell(ann, selected), blank));
    ck_assert(!board_has_selection(driver_board(ann)));
    close_all();
}

TEST(a_guest_is_told_of_pointing_out_of_view_and_following_finds_it_in_a_small_window)
{
    start_game("gosper");
    driver_resize(ann, 70, 10);
    driver_type(ann, "<Esc>");
    driver_type(host, "jjjjjjj");
    driver_screen(host);
    await(ann, "pointing outside your view");
    driver_type(ann, "V");
    await(ann, "hana→");
    close_all();
}

TEST(guests_take_the_tour_with_the_host_even_if_they_come_late)
{
    start_drawing_game(NULL);
    driver_close(bob);
    driver_type(ann, "[[");
    driver_type(host, ":tour\n");
    bob = join("bob");
    await(ann, "1/9  Each cell shows");
    await(bob, "1/9  Each cell shows");
    await(ann, "=2");
    ck_assert_int_eq(board_viewport(driver_board(ann))->scale, SCALE_LARGE);
    driver_type(ann, " ");
    assert_shows(ann, "Nobody can draw during the tour");
    driver_type(ann, "[[");
    driver_type(host, "      ");
    driver_screen(host);
    await(ann, "Watch the highlighted area");
    await_that(ann, rect_equal(pointer_at(ann)->selection, (Rect){49, -8, 55, -2}) &&
                        viewport_shows(board_viewport(driver_board(ann)), (Point){52, -5}));
    driver_type(host, "<Esc>");
    await_that(ann, !strstr(driver_screen(ann), "7/9"));
    ck_assert(!board_follows_host(driver_board(ann)) &&
              !editor_settings(ann->editor)->shows_neighbours);
    close_all();
}

static void start_asking_game(void)
{
    Error error;
    host = driver_open("glider");
    NewGame game = {.host = host_for_test(&(HostOptions){.asks = true})};
    assert_ok(editor_start_hosting(host->editor, &game, &error), error);
    assert_hides(host, "--invite");
    ann = join("ann");
    bob = join("bob");
}

TEST(the_host_sees_who_waits_from_another_tab_and_answers_during_the_tour)
{
    start_asking_game();
    driver_type(host, "<Ctrl-T>");
    await(host, "1 Glider (guest waiting)");
    driver_type(host, "<Ctrl-P>:tour\n");
    await(host, "2 waiting");
    driver_type(host, "wK");
    assert_shows(host, "Turn away ann?");
    driver_type(host, "ya<Esc>");
    await(ann, "Disconnected: the host did not let you in");
    assert_hides(ann, "Pop");
    await(bob, "1/9  Each cell");
    assert_shows(host, "1/9  Each cell");
    close_all();
}

TEST(the_host_lets_guests_in_one_by_one_or_all_at_once)
{
    start_asking_game();
    driver_type(host, "<Esc>");
    await(host, "Waiting: ann, bob. Press w");
    await(ann, "Waiting for the host to let you in");
    for (const char *keys = "iYy P"; *keys; keys++) {
        driver_type(ann, (char[]){*keys, '\0'});
        assert_shows(ann, "has not let you in yet");
    }
    driver_type(ann, "w<Down>");
    assert_hides(ann, "hana");
    driver_type(ann, "<Esc>");
    driver_type(host, "w");
    assert_shows(host, "ann               Waiting");
    driver_type(host, "a");
    await(ann, "Pop 5");
    assert_shows(host, "1 guest, 1 waiting");
    assert_hides(bob, "Pop");
    driver_type(host, "A");
    await(bob, "Pop 5");
    close_all();
}

TEST(allow_all_says_that_it_leaves_out_latecomers_and_allow_new_covers_them)
{
    start_game(NULL);
    driver_close(bob);
    driver_type(host, ":allow all\n");
    assert_shows(host, "only those here now");
    bob = join("bob");
    await(bob, "Pop 0");
    assert_hides(bob, "can draw");
    driver_type(bob, ":allow-new on\n");
    assert_shows(bob, "Only the host");
    driver_close(bob);
    driver_type(host, ":set allow-new on\n");
    bob = join("bob");
    await(bob, "can draw");
    close_all();
}

TEST(a_guest_stamps_turns_and_steps_a_pattern_as_the_host_would)
{
    static const char keys[] = ":stamp glider\n>xnn(lll <Right><Right><Right><Right>\n";
    start_drawing_game(NULL);
    driver_type(host, keys);
    char *expected = strdup(driver_cells(host));
    const Rect box = driver_snapshot(host)->box;
    driver_type(host, "C");
    driver_type(ann, keys);
    await_cells(expected);
    ck_assert(rect_equal(driver_snapshot(host)->box, box) && !board_floating(driver_board(ann)));
    driver_type(host, "u");
    assert_shows(host, "stamp by a guest");
    free(expected);

    driver_paste(bob, "x = 3, y = 1, rule = B36/S23\n3o!");
    await(bob, "meant for the rule");
    driver_type(host, ":deny bob\n");
    await_that(bob, !board_floating(driver_board(bob)));
    driver_type(bob, "P");
    assert_shows(bob, "Only the host can draw");
    close_all();
}

TEST(a_guest_takes_back_only_their_own_last_stroke)
{
    start_drawing_game(NULL);
    driver_type(ann, "u");
    await(ann, "nothing to undo");
    driver_type(ann, " jjDl");
    await_cells("o./../oo");
    driver_type(bob, "jjll ");
    await_cells("o../.../ooo");
    /* The line crosses bob's cell, and the host then erases one of its own. */
    driver_type(ann, "llD");
    await_cells("o.../..../oooo");
    driver_type(host, "jjl ");
    driver_type(ann, "u");
    await(ann, "Undone: your last drawing");
    await_cells("o../.../..o");
    driver_type(host, "u");
    assert_shows(host, "undo by a guest");
    ck_assert_str_eq(driver_cells(host), "o.../..../o.oo");

    driver_type(host, "n");
    driver_type(bob, "u");
    await(bob, "have run since you drew");
    close_all();
}

static const char *const replacements[] = {":open! block\n", "C ", ":rule 23/36\n"};

TEST_EACH(undo_leaves_alone_a_board_that_has_been_replaced, LENGTH(replacements))
{
    start_drawing_game(NULL);
    driver_type(ann, " ");
    await_cells("o");
    driver_type(host, replacements[_i]);
    const Population population = driver_snapshot(host)->population;
    driver_type(ann, "u");
    await(ann, "replaced since you drew");
    ck_assert(population > 0 && driver_snapshot(host)->population == population);
    close_all();
}

TEST(a_guest_is_refused_an_oversized_stamp_or_a_rule_at_once)
{
    start_drawing_game(NULL);
    driver_paste(ann, "2000o!");
    await(ann, "at most 1024 cells across");
    ck_assert_ptr_null(board_floating(driver_board(ann)));
    driver_paste(ann, "B36/S23");
    assert_shows(ann, "only the host can change the rule");
    close_all();
}

TEST(a_newcomer_cannot_undo_what_the_last_guest_in_their_slot_drew)
{
    start_drawing_game(NULL);
    driver_type(host, ":allow-new on\n");
    driver_type(ann, " ");
    await_cells("o");
    driver_close(ann);
    ann = NULL;
    await(host, "1 guest");
    ann = join("cy");
    await(ann, "P stamp");
    driver_type(ann, "u");
    await(ann, "nothing to undo");
    ck_assert_str_eq(driver_cells(host), "o");
    close_all();
}

TEST(any_guest_can_identify_copy_and_read_the_info)
{
    start_game("gosper");
    driver_type(host, ":comment Count the gliders.\n");
    driver_type(ann, "i");
    await(ann, "period 30");
    driver_type(ann, "<Esc>:info\n");
    await(ann, "Count the gliders.");
    assert_shows(ann, "on the host");
    assert_hides(ann, "Random seed");

    const Rect box = driver_snapshot(bob)->box;
    driver_command(bob, "select %d,%d,3,9", (int)box.left, (int)box.top);
    driver_type(bob, "i<Esc>y<Ctrl-T>p\n");
    await_that(bob, editor_board_count(bob->editor) == 2 && driver_snapshot(bob)->population);
    ck_assert_str_eq(driver_cells(bob), "oo/oo");
    ck_assert(driver_snapshot(host)->population == 36);
    close_all();
}

static const char *const rules[] = {"23/3", "WireWorld", "own.rule", "R2,C3,S2-9,B3-4:T60,50"};

TEST_EACH(a_guest_tries_things_in_a_copy_without_leaving, LENGTH(rules))
{
    write_file("own.rule", "@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"
                           "symmetries:rotate4\n0,1,0,0,0,2\n");
    start_game("r-pentomino");
    driver_command(host, "rule %s", rules[_i]);
    driver_type(host, "n");
    await(ann, "Gen 1");
    driver_type(ann, "n");
    assert_shows(ann, "press Y for a copy");
    driver_type(ann, "Yn");
    await(ann, "Gen 2");
    ck_assert_uint_eq(driver_snapshot(host)->generation, 1);
    driver_type(host, "n");
    char *expected = strdup(driver_cells(host));
    ck_assert_str_eq(driver_cells(ann), expected);
    ck_assert(rule_equal(driver_snapshot(ann)->rule, driver_snapshot(host)->rule));
    free(expected);
    driver_type(host, "n");
    driver_type(ann, "q");
    assert_shows(ann, "leave the game?");
    driver_type(ann, "n<Ctrl-P>");
    await(ann, "Gen 3");
    close_all();
}

TEST(a_download_waits_for_a_save_and_can_be_cancelled_or_outlived)
{
    start_game("glider");
    driver_command(ann, "save-now mine.rle");
    driver_command(ann, "tab-copy");
    await(ann, "your own copy");
    ck_assert(path_exists("mine.rle"));

    driver_command(bob, "identify");
    ck_assert(board_cancel(editor_mutable_board(bob->editor)));
    await(bob, "Cancelled");
    driver_command(bob, "info");
    ui_update(bob->ui, clock_now());
    close_all();
}

TEST(a_guest_is_told_while_the_host_is_suspended)
{
    start_game("glider");
    host_set_suspended(board_host(driver_board(host)), true);
    await(ann, "The host's tlife is suspended. The game goes on");
    driver_type(ann, "Y");
    assert_shows(ann, "Cannot download the board: the host's tlife is suspended");
    host_set_suspended(board_host(driver_board(host)), false);
    await(bob, "The host is back");
    close_all();
}

#endif

TEST(a_copy_of_a_tab_is_next_to_it_and_runs_by_itself)
{
    Driver *driver = driver_open("glider");
    driver_type(driver, "<Ctrl-T><Ctrl-P>nlllY");
    ck_assert_uint_eq(editor_current_index(driver->editor), 1);
    ck_assert_int_eq(board_cursor(driver_board(driver)).x,
                     board_cursor(editor_board_at(driver->editor, 0)).x);
    driver_type(driver, "3n");
    ck_assert_uint_eq(driver_snapshot(driver)->generation, 4);
    ck_assert_str_eq(driver_cells(driver), GLIDER);
    driver_type(driver, "<Ctrl-P>");
    ck_assert_uint_eq(driver_snapshot(driver)->generation, 1);
    driver_close(driver);
}
