/* Tests that what libraries print while the editor's screen is open does not appear on it. */
#include "support/harness.h"
#include "term/tty.h"
#include "tlife/base/buffer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Makes standard output and error a pseudo-terminal, and returns its other end. */
static int print_to_terminal(void)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    ck_assert(dup2(slave, STDOUT_FILENO) >= 0 && dup2(slave, STDERR_FILENO) >= 0);
    return master;
}

TEST_EACH(stray_output_stays_off_the_screen_and_shows_only_after_a_crash, 2)
{
    const bool crashes = _i;
    const int master = print_to_terminal();
    Error error;
    assert_ok(tty_open(&error) >= 0, error);
    ck_assert(tty_acquire(&(ScreenSequences){"<", ">"}));
    fputs("error ", stderr);
    fputs("output ", stdout);
    fflush(stdout);
    tty_release();
    if (crashes)
        tty_print_redirected();
    tty_close();
    fputs("after.", stderr);

    Buffer shown = {0};
    for (char byte = 0; byte != '.' && read(master, &byte, 1) == 1;)
        buffer_add_char(&shown, byte);
    ck_assert_str_eq(buffer_text(&shown), crashes ? "<>error output after." : "<>after.");
    buffer_free(&shown);
}
