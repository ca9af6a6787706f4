/* Tests the ways to start the real program: the welcome, the tour, the screensaver and --play. */
#include "support/harness.h"
#include "support/pty.h"
#include "tlife/base/memory.h"

#include <glob.h>

TEST(with_no_pattern_there_is_a_welcome_and_the_grid_grows_with_the_window)
{
    Pty *pty = pty_start((PtyOptions){0});
    pty_expect(pty, "Conway's Game of Life");
    pty_resize(pty, 100, 30);
    pty_expect(pty, "49x25");
    pty_type(pty, " ");
    pty_expect_gone(pty, "Conway's Game of Life");
    pty_quit(pty, "qy");
}

TEST(control_keys_are_not_taken_for_flow_control)
{
    write_file("foo.rle", "3o!\n");
    Pty *pty = pty_start((PtyOptions){0});
    pty_expect(pty, "Gen 0");
    pty_type(pty, "\017foo.rle\rJ \023");
    pty_expect(pty, "Saved");
    pty_quit(pty, "\021");
    assert_file_has("foo.rle", "y = 9");
}

TEST(the_tour_begins_by_explaining_its_marks)
{
    Pty *pty = pty_start((PtyOptions){.arguments = ARGUMENTS("tour")});
    pty_expect(pty, "= survives, x dies, + is born");
    pty_quit(pty, "\021");
}

static const char *const namesakes[][2] = {
    {"tour", "tour"},
    {"screensaver", "screensaver"},
    {"tour", ".local/share/tlife/grids/tour_23-3.grd"},
    {"screensaver", ".local/share/tlife/grids/screensaver_23-3.grd"},
};

TEST_EACH(a_pattern_with_the_name_of_a_subcommand_wins, LENGTH(namesakes))
{
    write_file(namesakes[_i][1], "x = 7, y = 1\n7o!\n");
    Pty *pty = pty_start((PtyOptions){.arguments = ARGUMENTS(namesakes[_i][0])});
    pty_expect(pty, "Paused   Gen 0  Pop 7");
    pty_quit(pty, "q");
}

TEST(the_screensaver_shows_only_cells_and_leaves_nothing_behind)
{
    Pty *pty = pty_start((PtyOptions){.arguments = ARGUMENTS("screensaver")});
    pty_expect(pty, "▀");
    assert_lacks(buffer_text(&pty->output), "Gen ");
    assert_contains(buffer_text(&pty->output), "38;5;");
    pty_quit(pty, "x");
    glob_t found;
    ck_assert_int_eq(glob(".local/state/tlife/*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

/* Both the row and its next generation are at least ten cells wide. */
TEST(the_screensaver_takes_a_pattern_and_display_options)
{
    write_file("row.rle", "12o!\n");
    Pty *pty = pty_start((PtyOptions){
        .arguments = ARGUMENTS("screensaver", "row.rle", "--scale=default", "--delay=60000")});
    pty_expect(pty, "████████████████████");
    pty_quit(pty, "\033[A");
}

TEST(play_and_colouring_apply_to_the_editor)
{
    Pty *pty = pty_start(
        (PtyOptions){.arguments = ARGUMENTS("blinker", "--play", "--colouring", "trails")});
    pty_expect(pty, "Playing");
    pty_type(pty, "c");
    pty_expect(pty, "colorize");
    pty_quit(pty, "q");
}

TEST(init_0_does_not_start_play)
{
    Pty *pty = pty_start((PtyOptions){.arguments = ARGUMENTS("glider", "--init", "0")});
    pty_expect(pty, "Paused   Gen 0  Pop 5  Life 23/3 B3/S23  infinite plane");
    pty_quit(pty, "q");
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

TEST(the_copperhead_of_the_manual_travels_whole)
{
    Pty *pty =
        pty_start((PtyOptions){.arguments = ARGUMENTS("-seed=copper", "-init=0", "-delay=100",
                                                      "-rain=0", "-interval=0", "-scale=large")});
    pty_expect(pty, "Playing");
    pty_type(pty, ".:cursor 15,0\r:goto 100000\r");
    pty_expect(pty, "Gen 100000  Pop 28");
    ck_assert_msg(count_of(pty_screen(pty), "██") == 28, "%s", pty_screen(pty));
    pty_quit(pty, "q");
}

TEST(a_terminal_with_no_clipboard_is_not_said_to_have_one)
{
    Pty *pty = pty_start(
        (PtyOptions){.arguments = ARGUMENTS("glider"), .environment = ARGUMENTS("TERM=linux")});
    pty_expect(pty, "Gen 0");
    pty_type(pty, "y");
    pty_expect(pty, "Copied 5 cells within tlife");
    assert_lacks(buffer_text(&pty->output), "\033]52");
    pty_quit(pty, "q");
}
