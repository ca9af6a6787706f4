/* Tests that the terminal is restored however the program exits or is suspended. */
#include "support/harness.h"
#include "support/pty.h"
#include "tlife/base/memory.h"

#include <signal.h>
#include <sys/wait.h>

static Pty *start_with_a_cell(void)
{
    Pty *pty = pty_start((PtyOptions){0});
    pty_expect(pty, "Gen 0");
    pty_type(pty, " ");
    pty_expect(pty, "Pop 1");
    return pty;
}

static const int fatal_signals[] = {SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT};

TEST_EACH(a_fatal_signal_restores_the_terminal, LENGTH(fatal_signals))
{
    Pty *pty = start_with_a_cell();
    ck_assert(pty->emulator.changed_modes[1049]);
    kill(pty->job, fatal_signals[_i]);
    const int status = pty_wait(pty);
    /* A sanitizer turns a fault into a report and a failure. */
    ck_assert(WIFSIGNALED(status) ? WTERMSIG(status) == fatal_signals[_i]
                                  : fatal_signals[_i] == SIGSEGV && status != 0);
    pty_assert_restored(pty);
    pty_close(pty);
}

TEST(closing_the_terminal_ends_the_program)
{
    Pty *pty = start_with_a_cell();
    pty_hang_up(pty);
    const int status = pty_wait(pty);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGHUP);
    pty_close(pty);
}

TEST_EACH(ctrl_c_and_sigint_ask_before_quitting, 2)
{
    Pty *pty = start_with_a_cell();
    if (_i)
        kill(pty->job, SIGINT);
    else
        pty_type(pty, "\003");
    pty_expect(pty, "(y/n)");
    pty_type(pty, "y");
    ck_assert(WIFEXITED(pty_wait(pty)));
    pty_assert_restored(pty);
    pty_close(pty);
}

static void stop(Pty *pty, bool by_signal)
{
    if (by_signal)
        kill(pty->job, SIGTSTP);
    else
        pty_type(pty, "\032");
    ck_assert(WIFSTOPPED(pty_wait(pty)));
    pty_assert_restored(pty);
    assert_lacks(pty_screen(pty), "Pop");
}

TEST(it_stops_and_continues_at_a_new_size)
{
    Pty *pty = start_with_a_cell();
    for (int attempt = 0; attempt < 2; attempt++) {
        stop(pty, attempt);
        pty_resize(pty, 90 + attempt, 30);
        kill(pty->job, SIGCONT);
        pty_expect(pty, "? help");
        ck_assert(pty->emulator.changed_modes[2004] && pty->emulator.changed_modes[25]);
        ck_assert_int_eq(pty->emulator.y, 29);
    }
    pty_type(pty, "l ");
    pty_expect(pty, "Pop 2");
    pty_close(pty);
}

TEST(a_stopped_program_can_be_ended)
{
    Pty *pty = start_with_a_cell();
    stop(pty, false);
    kill(pty->job, SIGTERM);
    kill(pty->job, SIGCONT);
    ck_assert(WIFSIGNALED(pty_wait(pty)));
    pty_assert_restored(pty);
    pty_close(pty);
}

static const char *const unusable[][2] = {
    {"TERM=dumb", "'dumb' cannot move its cursor"},
    {"TERM=unheard-of", "'unheard-of' is unknown"},
    {"TERM", "TERM is not set"},
};

TEST_EACH(an_unusable_terminal_is_named, LENGTH(unusable))
{
    Pty *pty = pty_start((PtyOptions){.environment = ARGUMENTS(unusable[_i][0]), .width = 200});
    const int status = pty_wait(pty);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_contains(pty_screen(pty), unusable[_i][1]);
    pty_assert_restored(pty);
    pty_close(pty);
}

TEST(without_a_terminal_it_points_to_run)
{
    Pty *pty = pty_start((PtyOptions){.output = "output"});
    const int status = pty_wait(pty);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_contains(pty_screen(pty), "needs a terminal; without one, use 'tlife run'");
    pty_close(pty);
}
