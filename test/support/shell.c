/* Starts child processes for the tests of the command line, and collects their output. */
#include "support/shell.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_LINE = 4096 };

static pid_t spawn(const char *line, int out, int err)
{
    ck_assert_msg(getenv("TLIFE"), "TLIFE must name the program");
    const pid_t pid = fork();
    ck_assert_int_ge(pid, 0);
    if (pid == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    close(out);
    if (err != out)
        close(err);
    return pid;
}

static int wait_for_exit(pid_t pid)
{
    int status;
    ck_assert_int_eq(waitpid(pid, &status, 0), pid);
    ck_assert_msg(WIFEXITED(status), "killed by signal %d", WTERMSIG(status));
    return WEXITSTATUS(status);
}

static int create_file(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
}

__attribute__((format(printf, 1, 0))) static Outcome run_line(const char *format, va_list arguments)
{
    static char *out, *err;
    char line[MAX_LINE] = "tlife() { \"$TLIFE\" \"$@\"; }; ";
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    const int status = wait_for_exit(spawn(line, create_file(".out"), create_file(".err")));
    free(out);
    free(err);
    out = read_file(".out");
    err = read_file(".err");
    return (Outcome){status, out, err};
}

Outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Outcome outcome = run_line(format, arguments);
    va_end(arguments);
    return outcome;
}

const char *output_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Outcome outcome = run_line(format, arguments);
    va_end(arguments);
    ck_assert_msg(outcome.status == 0 && !outcome.err[0], "%s: status %d: %s", format,
                  outcome.status, outcome.err);
    return outcome.out;
}

void assert_refused(const char *arguments, int status, const char *message)
{
    const Outcome outcome = shell("tlife %s", arguments);
    ck_assert_msg(outcome.status == status, "%s: status %d: %s", arguments, outcome.status,
                  outcome.err);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_eq(strncmp(outcome.err, "tlife: ", 7), 0);
    assert_contains(outcome.err, message);
}

void job_start(ShellJob *job, const char *arguments, bool on_terminal)
{
    int ends[2];
    if (on_terminal) {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
        ck_assert(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
        const char *name = ptsname(ends[0]);
        ends[1] = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    } else {
        ck_assert_int_eq(pipe(ends), 0);
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    char line[MAX_LINE];
    snprintf(line, sizeof line, "exec \"$TLIFE\" %s", arguments);
    *job = (ShellJob){.pid = spawn(line, ends[1], ends[1]), .output = ends[0]};
}

/* Appends output to `seen`, dropping the older half when it is nearly full. False at the end. */
static bool read_more(ShellJob *job)
{
    size_t length = strlen(job->seen);
    if (length > sizeof job->seen / 4 * 3) {
        memmove(job->seen, job->seen + length / 2, length - length / 2 + 1);
        length -= length / 2;
    }
    const ssize_t count = read(job->output, job->seen + length, sizeof job->seen - length - 1);
    if (count > 0)
        job->seen[length + (size_t)count] = '\0';
    return count > 0;
}

void job_await(ShellJob *job, const char *text)
{
    while (!strstr(job->seen, text) && read_more(job))
        continue;
    assert_contains(job->seen, text);
}

int job_finish(ShellJob *job)
{
    while (read_more(job))
        continue;
    close(job->output);
    return wait_for_exit(job->pid);
}
