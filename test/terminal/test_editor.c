/* Tests the real program in a pseudo-terminal: basic use, each kind of input, and its output. */
#include "support/harness.h"
#include "support/pty.h"
#include "tlife/base/memory.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static Pty *start(PtyOptions options)
{
    Pty *pty = pty_start(options);
    pty_expect(pty, "Gen 0");
    return pty;
}

TEST(draw_type_a_rule_run_save_and_load)
{
    Pty *pty = start((PtyOptions){0});
    pty_type(pty, " \033[C \033[C \033[B");
    pty_expect(pty, "██████");
    pty_type(pty, "23/36\r");
    pty_expect(pty, "23/36 B36/S23");
    pty_type(pty, "sblinker.grd\r");
    pty_expect(pty, "Saved");
    pty_type(pty, "\r");
    pty_expect_gone(pty, "Gen 0");
    pty_quit(pty, "q");

    char *saved = read_file("blinker.grd");
    assert_contains(saved, "B36/S23");
    free(saved);
    pty = start((PtyOptions){0});
    pty_type(pty, "\033[1;2A:open blinker.grd\r");
    pty_expect(pty, "Pop 3  HighLife 23/36");
    pty_quit(pty, "q");
}

TEST(the_mouse_paints_by_dragging)
{
    Pty *pty = start((PtyOptions){0});
    ck_assert(pty->emulator.changed_modes[1002] && pty->emulator.changed_modes[1006]);
    pty_type(pty, "\033[<0;10;5M\033[<32;16;5M\033[<0;16;5m");
    pty_expect(pty, "Pop 4");
    pty_quit(pty, "qy");
}

TEST(a_long_paste_is_read_as_a_pattern_and_not_as_keys)
{
    Pty *pty = start((PtyOptions){0});
    ck_assert(pty->emulator.changed_modes[2004]);
    Buffer keys = {0};
    buffer_add_text(&keys, "\033[200~");
    for (int i = 0; i < 20000; i++)
        buffer_add_text(&keys, "#C qy qy qy qy\r");
    buffer_add_text(&keys, "x = 3, y = 3\rbo$2bo$3o!\033[201~\r");
    pty_type(pty, buffer_text(&keys));
    buffer_free(&keys);
    pty_expect(pty, "Pop 5");
    pty_quit(pty, "\033qy");
}

TEST(copying_reaches_the_system_clipboard)
{
    Pty *pty = start((PtyOptions){0});
    pty_type(pty, " vy");
    pty_expect_output(pty, "\033]52;c;");
    pty_quit(pty, "qy");
}

TEST(a_lone_escape_closes_a_prompt)
{
    Pty *pty = start((PtyOptions){0});
    pty_type(pty, "s生命");
    pty_expect(pty, ": 生命");
    pty_type(pty, "\033");
    pty_expect_gone(pty, "Save as");
    pty_quit(pty, "q");
}

TEST_EACH(unusual_characters_do_not_shift_the_rest_of_the_line, 2)
{
    Pty *pty = start((PtyOptions){.environment = ARGUMENTS(_i ? "LANG=C.UTF-8" : "LANG=C")});
    pty_type(pty, "s生⏰🌡e\u0301\u0378|");
    pty_expect(pty, _i ? ": 生⏰🌡e?|" : ": ?????e?|");
    pty_quit(pty, "\033q");
}

TEST(a_pattern_can_come_from_standard_input)
{
    write_file("input", "bo$2bo$3o!\n");
    Pty *pty = start((PtyOptions){.arguments = ARGUMENTS("-"), .input = "input"});
    pty_expect(pty, "Pop 5");
    pty_quit(pty, "q");
}

TEST(it_survives_any_size)
{
    static const int sizes[][2] = {{1, 1}, {2, 40}, {300, 2}, {7, 5}, {1, 1}};
    Pty *pty = start((PtyOptions){.arguments = ARGUMENTS("glider")});
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        buffer_clear(&pty->output);
        pty_resize(pty, sizes[i][0], sizes[i][1]);
        pty_expect_output(pty, "\033[2J");
        pty_type(pty, "n");
    }
    pty_resize(pty, 100, 30);
    pty_expect(pty, "Gen 5");
    pty_quit(pty, "q");
}

TEST(ctrl_l_repaints_the_screen_that_the_changes_built)
{
    Pty *pty = start((PtyOptions){.arguments = ARGUMENTS("gosper", "--scale=large")});
    pty_bytes_per_step(pty, 20);
    pty_type(pty, ":");
    pty_expect_gone(pty, "? help");
    pty_type(pty, "\033");
    pty_expect(pty, "? help");
    char *built = memory_copy_text(pty_screen(pty));
    canvas_clear(&pty->emulator.canvas, STYLE_PLAIN);
    pty_type(pty, "\014");
    pty_expect(pty, built);
    free(built);
    pty_quit(pty, "q");
}

static const struct {
    const char *environment[3];
    bool unicode, colour;
} terminals[] = {
    {{"TERM=vt100", "LC_ALL=C"}, false, false},
    {{"TERM=vt100"}, false, false},
    {{"LANG"}, false, true},
    {{"NO_COLOR=1"}, true, false},
    {{"TERM=linux"}, true, true},
    {{"TERM=xterm-unheard-of"}, true, true},
};

static bool has_utf8(const Buffer *bytes)
{
    for (size_t i = 0; i < bytes->length; i++)
        if (bytes->bytes[i] & 0x80)
            return true;
    return false;
}

TEST_EACH(it_sends_only_what_the_terminal_can_show, LENGTH(terminals))
{
    Pty *pty = start((PtyOptions){.environment = terminals[_i].environment});
    pty_type(pty, " ll");
    pty_expect(pty, terminals[_i].unicode ? "██  []" : "##  []");
    const char *sent = buffer_text(&pty->output);
    ck_assert_int_eq(has_utf8(&pty->output), terminals[_i].unicode);
    ck_assert_int_eq(strstr(sent, "38;5;") || strstr(sent, "[32m"), terminals[_i].colour);
    pty_quit(pty, "qy");
}

TEST(a_lone_glider_sends_under_200_bytes_a_generation)
{
    Pty *pty = start((PtyOptions){
        .arguments = ARGUMENTS("glider", "--size=39x19", "-b", "torus", "--scale=default")});
    ck_assert_uint_lt(pty_bytes_per_step(pty, 40), 200);
    pty_quit(pty, "q");
}

TEST(keys_work_while_the_terminal_takes_no_output)
{
    Pty *pty = start((PtyOptions){0});
    ck_assert(tcflow(pty->slave, TCOOFF) == 0);
    pty_type(pty, "\014 ");
    /* Type more than one read() returns, so that a frame is due before the last keys. */
    for (int i = 0; i < 300; i++)
        pty_type(pty, "hlhlhlhlhlhlhlhl");
    pty_type(pty, "swritten.grd\r");
    while (access("written.grd", F_OK) != 0)
        sched_yield();
    ck_assert(tcflow(pty->slave, TCOON) == 0);
    pty_expect(pty, "Saved");
    pty_quit(pty, "q");
}
