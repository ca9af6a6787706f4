/* Tests `tlife host` and `tlife join`, each in its own pseudo-terminal. */
#include "support/harness.h"
#include "support/pty.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#if HAVE_OPENSSL

static char address[64], code[64];

static Pty *start_host(void)
{
    Pty *host =
        pty_start((PtyOptions){.arguments = ARGUMENTS("host", "glider", "--listen", "127.0.0.1",
                                                      "--port", "0", "--name", "hana")});
    pty_expect(host, "? help");
    const char *command = strstr(pty_screen(host), "tlife join ");
    ck_assert(command && sscanf(command, "tlife join %63s --invite %63s", address, code) == 2);
    return host;
}

TEST_EACH(a_guest_gives_the_code_by_option_or_environment_or_at_the_prompt, 3)
{
    Pty *host = start_host();
    char variable[100];
    snprintf(variable, sizeof variable, "TLIFE_INVITE=%s", _i == 1 ? code : "");
    Pty *guest = pty_start((PtyOptions){
        .arguments = ARGUMENTS("join", address, "--name", "bob", _i == 0 ? "--invite" : NULL, code),
        .environment = ARGUMENTS(variable)});
    if (_i == 2) {
        pty_expect(guest, "Invitation code:");
        pty_type(guest, code);
        pty_type(guest, "\r");
    }
    pty_expect(guest, "Pop 5");
    pty_type(guest, "thello\r");
    pty_expect(host, "bob: hello");
    pty_type(host, "4n");
    pty_expect(guest, "Gen 4");

    kill(host->job, SIGKILL);
    pty_expect(guest, "connection to the host was lost");
    pty_type(guest, "\rq");
    ck_assert_int_eq(pty_wait(guest), 0);
    pty_assert_restored(guest);
    pty_close(guest);
    pty_close(host);
}

static Pty *start_guest(const char *name)
{
    return pty_start(
        (PtyOptions){.arguments = ARGUMENTS("join", address, "--name", name, "--invite", code)});
}

TEST(guests_and_newcomers_are_told_when_the_host_is_suspended)
{
    Pty *host = start_host();
    Pty *ann = start_guest("ann");
    pty_expect(ann, "Pop 5");
    pty_type(host, "\032");
    ck_assert(WIFSTOPPED(pty_wait(host)));
    pty_expect(ann, "The host's tlife is suspended");
    Pty *bob = start_guest("bob");
    pty_expect(bob, "Its tlife may be suspended");

    kill(host->job, SIGCONT);
    pty_expect(ann, "The host is back");
    pty_expect(bob, "Pop 5");
    pty_quit(ann, "q");
    pty_quit(bob, "q");
    pty_close(host);
}

TEST(a_wrong_code_is_a_message_and_a_failure)
{
    Pty *host = start_host();
    Pty *guest =
        pty_start((PtyOptions){.arguments = ARGUMENTS("join", address, "--invite", "guess")});
    pty_expect(guest, "tlife: wrong invitation code");
    ck_assert_int_eq(WEXITSTATUS(pty_wait(guest)), 1);
    pty_close(guest);
    pty_close(host);
}

#else

TEST(without_openssl_host_names_the_package)
{
    Pty *host =
        pty_start((PtyOptions){.arguments = ARGUMENTS("host", "--port", "0"), .width = 200});
    pty_expect(host, "libssl-dev");
    ck_assert_int_eq(WEXITSTATUS(pty_wait(host)), 1);
    pty_close(host);
}

#endif
