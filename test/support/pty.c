/*
 * Runs the program in a pseudo-terminal. Its parent is a process that acts as a shell, because
 * without one Ctrl-Z could not suspend it.
 */
#include "support/pty.h"

#include "support/harness.h"
#include "tlife/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIMEOUT (30 * SECOND)

enum { MAX_ARGUMENTS = 32, UNMEASURED_STEPS = 10, CANNOT_RUN = 127 };

static void set_environment(const char *const *settings)
{
    for (; settings && *settings; settings++)
        if (strchr(*settings, '='))
            putenv((char *)*settings);
        else
            unsetenv(*settings);
}

static _Noreturn void run_job(const Pty *pty, const PtyOptions *options)
{
    setpgid(0, 0);
    tcsetpgrp(pty->slave, getpid());
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    /* Whatever started the tests may have blocked signals, as perf does SIGWINCH. */
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(options->input ? open(options->input, O_RDONLY) : pty->slave, STDIN_FILENO);
    dup2(options->output ? creat(options->output, 0600) : pty->slave, STDOUT_FILENO);
    dup2(pty->slave, STDERR_FILENO);
    set_environment(ARGUMENTS("TERM=xterm-256color", "LANG=C.UTF-8", "LC_ALL", "LC_CTYPE"));
    set_environment(options->environment);

    char *arguments[MAX_ARGUMENTS + 2] = {getenv("TLIFE")};
    for (int i = 0; options->arguments && options->arguments[i] && i < MAX_ARGUMENTS; i++)
        arguments[i + 1] = (char *)options->arguments[i];
    if (arguments[0])
        execv(arguments[0], arguments);
    _exit(CANNOT_RUN);
}

/* Starts the job. Writes its process ID to `reports`, and then each status from waitpid(). */
static _Noreturn void run_shell(const Pty *pty, const PtyOptions *options, int reports)
{
    close(pty->master);
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    const pid_t job = fork();
    if (job == 0)
        run_job(pty, options);
    int report = job;
    while (write(reports, &report, sizeof report) > 0 && waitpid(job, &report, WUNTRACED) == job)
        continue;
    _exit(0);
}

static int read_report(const Pty *pty)
{
    int report = 0;
    ck_assert(read(pty->statuses, &report, sizeof report) == sizeof report);
    return report;
}

static void open_pseudo_terminal(Pty *pty)
{
    pty->master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert(tcgetattr(pty->slave, &pty->modes_at_start) == 0);
}

Pty *pty_start(PtyOptions options)
{
    Pty *pty = memory_zeroed(1, sizeof *pty);
    int reports[2];
    if (!pty || pipe(reports) != 0)
        abort();
    fcntl(reports[0], F_SETFD, FD_CLOEXEC);
    fcntl(reports[1], F_SETFD, FD_CLOEXEC);
    open_pseudo_terminal(pty);
    pty->emulator.has_kitty = options.has_kitty;
    pty->emulator.has_sixel = options.has_sixel;
    pty_resize(pty, options.width ? options.width : 80, options.height ? options.height : 24);
    pty->shell = fork();
    if (pty->shell == 0)
        run_shell(pty, &options, reports[1]);
    close(reports[1]);
    pty->statuses = reports[0];
    pty->job = read_report(pty);
    ck_assert(pty->job > 0);
    return pty;
}

void pty_hang_up(Pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

void pty_close(Pty *pty)
{
    if (pty->job > 0)
        kill(pty->job, SIGKILL);
    pty_hang_up(pty);
    waitpid(pty->shell, NULL, 0);
    close(pty->slave);
    close(pty->statuses);
    emulator_free(&pty->emulator);
    buffer_free(&pty->output);
    buffer_free(&pty->text);
    free(pty);
}

const char *pty_screen(Pty *pty)
{
    buffer_clear(&pty->text);
    canvas_dump(&pty->emulator.canvas, &pty->text);
    return buffer_text(&pty->text);
}

/* Reads the available output into the emulator. Returns false if there was none. */
static bool take_output(Pty *pty)
{
    char bytes[4096];
    const ssize_t length = pty->master >= 0 ? read(pty->master, bytes, sizeof bytes) : 0;
    if (length <= 0)
        return false;
    if (pty->bytes_per_second)
        usleep((useconds_t)(length * 1000000 / pty->bytes_per_second));
    buffer_add(&pty->output, bytes, (size_t)length);
    emulator_feed(&pty->emulator, bytes, (size_t)length);
    return true;
}

static void reply_to_status_requests(Pty *pty)
{
    static const char reply[] = "\033[0n";
    Buffer *answers = &pty->emulator.answers;
    if (answers->length > 0 && write(pty->master, answers->bytes, answers->length) > 0)
        buffer_clear(answers);
    while (!pty->mute && pty->status_replies < pty->emulator.status_requests &&
           write(pty->master, reply, strlen(reply)) > 0)
        pty->status_replies++;
}

/* Waits for output or for the descriptor `other`, and returns whether `other` is ready. */
static bool await(Pty *pty, struct pollfd other, Nanoseconds deadline, const char *what)
{
    struct pollfd descriptors[] = {{.fd = pty->master, .events = POLLIN}, other};
    const Nanoseconds left = deadline - clock_now();
    if (left < 0 || poll(descriptors, LENGTH(descriptors), (int)(left / MILLISECOND)) == 0)
        ck_abort_msg("gave up waiting for \"%s\":\n%s", what, pty_screen(pty));
    take_output(pty);
    return descriptors[1].revents != 0;
}

static void await_output(Pty *pty, Nanoseconds deadline, const char *what)
{
    reply_to_status_requests(pty);
    await(pty, (struct pollfd){.fd = -1}, deadline, what);
}

void pty_type(Pty *pty, const char *keys)
{
    const Nanoseconds deadline = clock_now() + TIMEOUT;
    for (size_t left = strlen(keys); left > 0;) {
        const ssize_t written = write(pty->master, keys, left);
        if (written > 0) {
            keys += written;
            left -= (size_t)written;
        } else {
            ck_assert_int_eq(errno, EAGAIN);
            await(pty, (struct pollfd){.fd = pty->master, .events = POLLOUT}, deadline,
                  "space to type");
        }
    }
}

void pty_resize(Pty *pty, int width, int height)
{
    while (take_output(pty))
        continue;
    emulator_resize(&pty->emulator, width, height);
    const struct winsize size = {.ws_row = (uint16_t)height, .ws_col = (uint16_t)width};
    ck_assert(ioctl(pty->master, TIOCSWINSZ, &size) == 0);
}

void pty_expect(Pty *pty, const char *text)
{
    for (const Nanoseconds deadline = clock_now() + TIMEOUT; !strstr(pty_screen(pty), text);)
        await_output(pty, deadline, text);
}

void pty_expect_gone(Pty *pty, const char *text)
{
    for (const Nanoseconds deadline = clock_now() + TIMEOUT; strstr(pty_screen(pty), text);)
        await_output(pty, deadline, text);
}

void pty_expect_output(Pty *pty, const char *text)
{
    const Nanoseconds deadline = clock_now() + TIMEOUT;
    while (!memmem(buffer_text(&pty->output), pty->output.length, text, strlen(text)))
        await_output(pty, deadline, text);
}

void pty_expect_that(Pty *pty, bool (*holds)(const Pty *pty, const void *context),
                     const void *context, const char *what)
{
    for (const Nanoseconds deadline = clock_now() + TIMEOUT; !holds(pty, context);)
        await_output(pty, deadline, what);
}

void pty_follow(Pty *pty, Nanoseconds duration)
{
    for (const Nanoseconds end = clock_now() + duration; clock_now() < end;) {
        reply_to_status_requests(pty);
        poll(&(struct pollfd){.fd = pty->master, .events = POLLIN}, 1, clock_poll_timeout(end));
        take_output(pty);
    }
}

size_t pty_bytes_per_step(Pty *pty, int steps)
{
    pty_expect(pty, "Gen 0");
    for (int generation = 1; generation <= UNMEASURED_STEPS + steps; generation++) {
        char status[32];
        snprintf(status, sizeof status, "Gen %d ", generation);
        pty_type(pty, "n");
        pty_expect(pty, status);
        if (generation == UNMEASURED_STEPS)
            buffer_clear(&pty->output);
    }
    return pty->output.length / (size_t)steps;
}

int pty_wait(Pty *pty)
{
    const Nanoseconds deadline = clock_now() + TIMEOUT;
    do
        reply_to_status_requests(pty);
    while (
        !await(pty, (struct pollfd){.fd = pty->statuses, .events = POLLIN}, deadline, "the end"));
    while (take_output(pty))
        continue;
    const int status = read_report(pty);
    if (!WIFSTOPPED(status))
        pty->job = 0;
    return status;
}

void pty_assert_restored(Pty *pty)
{
    struct termios modes;
    const struct termios *start = &pty->modes_at_start;
    ck_assert(tcgetattr(pty->slave, &modes) == 0);
    ck_assert(modes.c_iflag == start->c_iflag && modes.c_oflag == start->c_oflag &&
              modes.c_lflag == start->c_lflag);
    ck_assert(!(fcntl(pty->slave, F_GETFL) & O_NONBLOCK));
    ck_assert(pty->emulator.top == 0 && pty->emulator.bottom == pty->emulator.canvas.height);
    ck_assert(!pty->emulator.keypad_mode);
    for (int mode = 0; mode < EMULATOR_MODES; mode++)
        if (pty->emulator.changed_modes[mode])
            ck_abort_msg("mode %d was left changed", mode);
}

void pty_quit(Pty *pty, const char *keys)
{
    pty_type(pty, keys);
    ck_assert_int_eq(pty_wait(pty), 0);
    pty_assert_restored(pty);
    pty_close(pty);
}
