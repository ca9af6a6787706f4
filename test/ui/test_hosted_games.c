/* One editor hosts a game and two others join it, over real sockets. */
#include "three_players.h"

#include "support/cells.h"
#include "tlife/base/memory.h"
#include "tlife/commands/command.h"

#include <stdlib.h>

#if HAVE_OPENSSL

static bool matches_host(const Driver *guest)
{
    const Snapshot *a = driver_snapshot(host), *b = driver_snapshot(guest);
    const SampleWindow window = a->cells.window;
    return a->generation == b->generation && a->population == b->population &&
           a->playing == b->playing && rule_equal(a->rule, b->rule) &&
           boundary_equal(&a->boundary, &b->boundary) && window_equal(window, b->cells.window) &&
           !memcmp(a->cells.dots, b->cells.dots, (size_t)window.width * window.height);
}

static void assert_refused(const char *name, const char *message)
{
    Error error;
    ck_assert_ptr_null(guest_try(board_host(driver_board(host)), name, &error));
    assert_contains(error.message, message);
}

TEST(guests_see_the_hosted_tab_whichever_one_the_host_is_in)
{
    start_game("glider");
    driver_type(host, ":tab-new block\n:host\n");
    assert_shows(host, "The game is in tab 1");
    driver_type(ann, "<Ctrl-T> <Ctrl-N>:chat hello\n");
    await(host, "1 Glider (chat)");
    ck_assert(driver_snapshot(ann)->population == 5);
    driver_type(ann, "<Ctrl-W>y");
    ck_assert_str_eq(driver_cells(ann), "o");
    driver_type(host, "<Ctrl-N><Ctrl-W>");
    assert_shows(host, "End the game for everyone?");
    close_all();
}

TEST(a_guest_with_more_pixels_than_a_frame_has_dots_still_sees_everything)
{
    start_game("gosper");
    driver_resize(ann, 200, 60);
    editor_set_graphics(ann->editor, (EditorGraphics){GRAPHICS_SIXEL, {10, 20}});
    driver_type(ann, ":scale 1px\n");
    driver_canvas(ann);
    const Rect visible = viewport_visible(board_viewport(driver_board(ann)));
    ck_assert_uint_ge(rect_width(visible), 2000);
    await_that(ann, rect_contains(window_rect(driver_snapshot(ann)->cells.window), visible));
    driver_type(host, ":stride 40\n");
    await(bob, "400 gen/s");
    close_all();
}

TEST(after_edits_and_runs_every_guests_view_is_the_hosts)
{
    static const char *const actions[] = {" l l ",
                                          "n",
                                          "%",
                                          "30n",
                                          "u",
                                          ":rule 345/2/4\n9n",
                                          "b5n",
                                          ":size 900x700\n%",
                                          "[[[[3n",
                                          "b2n",
                                          ":open! gosper\n",
                                          ":goto 1e6\nf",
                                          "C"};
    start_game(NULL);
    driver_type(ann, "V");
    driver_type(bob, ":follow\n");
    for (size_t i = 0; i < LENGTH(actions); i++) {
        driver_type(host, actions[i]);
        await_that(ann, matches_host(ann) && matches_host(bob));
    }
    driver_type(host, ":open! gosper\n\n");
    await_that(ann, driver_snapshot(ann)->playing && driver_snapshot(ann)->generation > 1);
    driver_type(host, "\n");
    await_that(ann, matches_host(ann) && matches_host(bob));
    close_all();
}

TEST(a_guest_has_their_own_view_and_the_hosts_colouring_until_they_choose)
{
    start_game("gosper");
    driver_type(ann, "V");
    assert_shows(ann, "following");
    driver_type(ann, "[[#");
    assert_hides(ann, "following");
    driver_type(bob, ":colouring plain\n");
    driver_type(host, ":colouring trails\nn");
    await_that(ann, board_colouring(driver_board(ann))->kind == COLOURING_TRAILS &&
                        driver_snapshot(bob)->generation == 1);
    ck_assert_int_eq(board_colouring(driver_board(bob))->kind, COLOURING_PLAIN);
    ck_assert(board_viewport(driver_board(ann))->scale ==
                  board_viewport(driver_board(host))->scale + 2 &&
              !editor_settings(host->editor)->shows_grid);
    ck_assert_int_eq(board_viewport(driver_board(bob))->scale,
                     board_viewport(driver_board(host))->scale);
    close_all();
}

TEST(nothing_that_a_guest_types_changes_the_world)
{
    start_game("glider");
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (command_is_permitted(command, driver_board(bob)))
            continue;
        message_dismiss_all(editor_mutable_messages(bob->editor));
        driver_command(bob, "%s %s", command->name, command->arguments[0] ? "1" : "");
        assert_shows(bob, "Only the host can");
    }
    driver_type(bob, "?");
    assert_shows(bob, "follow the host's view");
    assert_hides(bob, ":kick");
    driver_type(bob, "<Esc> ");
    assert_shows(bob, "Only the host can draw");
    driver_type(bob, "Dll23/3");
    driver_paste(bob, "3o!");
    driver_type(bob, "<Esc>tdone\n");
    await(host, "bob: done");
    ck_assert_str_eq(driver_cells(host), GLIDER);
    close_all();
}

TEST(with_the_right_a_guest_draws_and_the_host_can_undo_it)
{
    start_game(NULL);
    assert_shows(ann, "t chat");
    driver_type(host, ":allow ann\n");
    await(ann, "Space draw");
    driver_type(ann, " jjDlllD");
    await(ann, "Pop 5");
    ck_assert_str_eq(driver_cells(host), "o.../..../oooo");

    int x, y;
    ck_assert(viewport_position(board_viewport(driver_board(ann)), (Point){0, 2}, &x, &y));
    driver_mouse(ann, MOUSE_PRESS, BUTTON_LEFT, x, y);
    await(host, "Pop 4");
    /* The host draws in between, and the guest's drag must still go on erasing. */
    driver_type(host, "l ");
    driver_mouse(ann, MOUSE_DRAG, BUTTON_LEFT, x + 4, y);
    await(host, "Pop 3");
    ck_assert_str_eq(driver_cells(host), "oo../..../...o");
    driver_type(host, "uuuu");
    assert_shows(host, "drawing by a guest");
    await(bob, "Pop 1");

    driver_type(host, ":deny ann\n");
    await_that(ann, !strstr(driver_screen(ann), "Space draw"));
    driver_type(ann, " ");
    assert_shows(ann, "Only the host can draw");
    close_all();
}

#if HAVE_LUA
TEST(what_a_guest_draws_during_a_script_that_only_edits_stays)
{
    write_file("s.lua", "local g = golly() g.note('One') g.putcells{2, 0, 3, 0} "
                        "g.note('Two') g.setcell(3, 0, 0) g.setcell(4, 0, 1)");
    start_game(NULL);
    driver_type(host, ":allow ann\n:script s\n");
    await(host, "One");
    await(ann, "Space draw");
    driver_type(ann, " ");
    await(ann, "Pop 1");
    driver_press(host, "\n");
    await(host, "Two");
    driver_press(host, "\n");
    await_that(host, !ui_has_script(host->ui));
    ck_assert_str_eq(driver_cells(host), "o.o.o");
    close_all();
}
#endif

TEST(chat_shows_unopened_scrolls_back_and_cannot_be_forged)
{
    start_game("glider");
    driver_type(bob, "tfirst\n");
    for (int i = 0; i < 70; i++)
        driver_type(bob, "x");
    driver_type(bob, " hana (host): lie\n");
    await(ann, "(host): lie");
    assert_shows(ann, "2 unread");
    assert_shows(ann, "\n bob: first");
    assert_hides(ann, "\n hana");
    for (int i = 0; i < 30; i++)
        driver_command(host, "chat line %d", i);
    await(ann, "hana (host): line 29");
    driver_type(ann, "t");
    assert_hides(ann, "bob: first");
    assert_hides(ann, "unread");
    for (int i = 0; i < 5; i++) {
        driver_type(ann, "<PageUp>");
        driver_screen(ann);
    }
    assert_shows(ann, "bob: first");

    driver_type(ann, "<Esc>");
    ui_update(ann->ui, clock_now() + 60 * SECOND);
    assert_hides(ann, "line 29");
    ck_assert(ui_deadline(ann->ui) > clock_now() + 30 * SECOND);
    close_all();
}

TEST(a_muted_guest_hears_only_themselves_until_voiced)
{
    start_game("glider");
    driver_type(host, "t/mute bob\n/allow ann\n/mute hana\n");
    assert_shows(host, "is the host");
    driver_type(ann, "t/mute bob\n");
    assert_shows(ann, "Only the host");
    driver_type(ann, "<Esc>w");
    await(ann, "ann               Draw (you)");
    assert_shows(ann, "bob               Mute");
    assert_shows(ann, "hana              Host");
    assert_shows(ann, "CPU load");
    driver_type(bob, "tunheard\n");
    await(bob, "bob: unheard");

    driver_close(bob);
    bob = NULL;
    await(host, "1 guest");
    bob = join("bob");
    await(bob, "guest, muted");
    driver_type(host, "/voice bob\n");
    driver_type(bob, "theard\n");
    driver_type(ann, "<Esc>t");
    await(ann, "bob: heard");
    await(host, "bob: heard");
    assert_hides(ann, "unheard");
    assert_hides(host, "unheard");
    close_all();
}

static const char *const grid_sizes[] = {"39x19", "30x17", "20x19", "12x4"};

TEST_EACH(chat_lines_leave_the_frame_whole, LENGTH(grid_sizes))
{
    start_game(NULL);
    driver_command(host, "size %s", grid_sizes[_i]);
    driver_type(host, ".");
    const Canvas *canvas = driver_canvas(host);
    enum { BOARD_GLYPHS = DRIVER_WIDTH * (DRIVER_HEIGHT - 3) };
    static Glyph before[BOARD_GLYPHS];
    memcpy(before, canvas->glyphs, sizeof before);

    driver_type(
        bob, "tone\ntwo\nthis line is long enough to reach right across most of the grid\nend\n");
    await(host, "bob: end");
    int overwritten = 0;
    for (int i = 0; i < BOARD_GLYPHS; i++)
        overwritten += before[i].character >= U'─' && before[i].character <= U'╰' &&
                       before[i].character != canvas->glyphs[i].character;
    ck_assert_msg(overwritten == 0, "%s", driver_screen(host));
    close_all();
}

TEST(kick_lock_and_ban_keep_a_guest_out_and_say_why)
{
    start_game("glider");
    driver_type(host, ":kick b\t\n");
    await(bob, "kicked you out");
    driver_close(bob);
    bob = join("bob");

    driver_type(host, ":lock\n");
    assert_refused("cy", "locked");
    driver_type(host, ":unlock\nw");
    await(host, "2 guests");
    driver_type(host, "<Down>By<Esc>");
    await(bob, "banned you");
    assert_refused("bob", "banned you");
    guest_leave(guest_for_test(board_host(driver_board(host)), "cy"));

    driver_type(host, ":host off\n");
    assert_shows(host, "disconnect the guests?");
    driver_type(host, "y");
    await(ann, "ended the game");
    driver_type(host, ":host 127.0.0.1 0\n");
    assert_refused("bob", "banned you");
    driver_type(host, ":unban\n");
    assert_shows(host, "│ bob");
    driver_type(host, "<Esc>:unban bob\n:unban\n");
    assert_shows(host, "Nobody is banned");
    guest_leave(guest_for_test(board_host(driver_board(host)), "bob"));
    close_all();
}

TEST(a_guest_whose_host_has_gone_is_told_and_keeps_the_picture)
{
    start_game("gosper");
    driver_close(host);
    host = NULL;
    await(bob, "Disconnected: the host has ended the game");
    driver_type(bob, "l[]");
    assert_shows(bob, "Pop 36");
    assert_shows(bob, "██");
    assert_shows(bob, "Press q to quit");
    driver_type(bob, ":save-now mine\n");
    assert_shows(bob, "Cannot download the board: the host has ended the game");
    driver_type(bob, "s");
    assert_hides(bob, "Save as");
    assert_shows(bob, "Cannot download the board: the host has ended the game");
    struct pollfd descriptors[UI_MAX_DESCRIPTORS];
    ck_assert_uint_eq(ui_descriptors(bob->ui, descriptors), 0);
    close_all();
}

TEST(a_host_with_guests_is_asked_before_quitting)
{
    start_game("glider");
    driver_type(host, "q");
    assert_shows(host, "End the game for everyone?");
    driver_type(host, "n q");
    assert_shows(host, "Discard your unsaved changes and end the game");
    ck_assert(!editor_has_quit(host->editor));
    driver_type(host, "y");
    driver_type(bob, "q");
    ck_assert(editor_has_quit(host->editor) && editor_has_quit(bob->editor));
    close_all();
}

TEST(a_rule_that_begins_with_a_slash_is_chat)
{
    start_game("glider");
    driver_type(bob, "t/2/3 is fun\n");
    await(host, "bob: /2/3 is fun");
    close_all();
}

TEST(nobody_has_their_own_lines_unread)
{
    start_game("glider");
    driver_type(host, ":chat hello\n");
    driver_type(bob, ":chat morning\n");
    await(host, "bob: morning");
    await(bob, "bob: morning");
    assert_shows(host, " 1 unread");
    assert_shows(bob, " 1 unread");
    close_all();
}

TEST(the_tunnel_to_an_ipv6_address_is_quoted_for_the_shell)
{
    host = driver_open(NULL);
    driver_type(host, ":host ::1 0\n");
    if (board_game(driver_board(host))) {
        driver_type(host, ":invite\n");
        assert_shows(host, "ssh -N -L '");
    } else {
        assert_shows(host, "listen on ::1");
    }
    close_all();
}

TEST(a_guest_saves_a_copy_of_the_present_generation)
{
    start_game("r-pentomino");
    driver_type(host, "1103n");
    await(bob, "Gen 1103");
    driver_type(bob, "scopy.rle\n");
    await(bob, "Saved");
    char *copy = read_file("copy.rle");
    assert_contains(copy, "Gen=1103");
    assert_contains(copy, "x = 501, y = 525");
    free(copy);
    driver_type(bob, "smine\n");
    await(bob, "mine_23-3.grd.");
    close_all();
}

TEST(the_invitation_can_be_seen_copied_and_changed)
{
    host = driver_open(NULL);
    driver_type(host, "t");
    assert_shows(host, "not a hosted game");
    driver_type(host, ":host 127.0.0.1 0\n");
    const Invitation first = host_invitation(board_host(driver_board(host)));
    assert_shows(host, first.command);
    assert_shows(host, "Only this computer");
    driver_type(host, ":invite new\n");
    char *copied = editor_take_exported_text(host->editor);
    assert_shows(host, copied);
    assert_shows(host, "ssh -N -L");
    assert_lacks(copied, first.code);
    free(copied);
    close_all();
}

TEST(the_dialogs_of_a_game_close_when_it_ends)
{
    host = driver_open(NULL);
    driver_type(host, ":host 127.0.0.1 0\nt/who\n");
    driver_command(host, "help");
    driver_command(host, "host off");
    assert_shows(host, "Press / to search");
    driver_type(host, "<Esc>");
    ck_assert(!ui_has_dialog(host->ui));
    close_all();
}

TEST(the_panels_fit_any_screen)
{
    start_game("glider");
    driver_type(bob, ":chat a line that is long enough to need wrapping on a narrow screen\n");
    await(host, "wrapping");
    for (int mode = 0; mode < 3; mode++) {
        driver_type(host, (const char *[]){"", "t<PageUp>", "<Esc>w<Down>"}[mode]);
        for (int size = 0; size < 16; size++) {
            driver_resize(host, size * size / 4, size);
            driver_screen(host);
        }
    }
    assert_shows(host, "Who is here");
    close_all();
}

#else

TEST(without_openssl_the_host_command_names_the_package)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":host 0\n");
    assert_shows(driver, "libssl-dev");
    driver_close(driver);
}

#endif
