/* Prints messages to standard error, notices when standard output fails, and catches signals. */
#include "console.h"

#include "tlife/base/text.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

/*
 * A SIGINT within this time of the last signal is ignored. Programs such as timeout(1) signal a
 * process and then its group, which should count as one Ctrl-C.
 */
#define REPEAT_TIME (SECOND / 4)

/* While this is set, Ctrl-C exits at once. While it is clear, Ctrl-C only sets it. */
static CancelFlag interrupted = true;
/* The first signal that asked tlife to stop, or 0. */
static atomic_int stop_signal;
static _Atomic Nanoseconds ignore_until;

/*
 * Only Ctrl-C can cancel the saving of work. SIGTERM and SIGHUP often come more than once: a closed
 * terminal sends SIGHUP and so does its shell, and GNU parallel sends SIGTERM three times.
 */
static void on_stop_signal(int number)
{
    const Nanoseconds now = clock_now();
    if (stop_signal && (number != SIGINT || now < ignore_until))
        return;
    if (!stop_signal)
        stop_signal = number;
    ignore_until = now + REPEAT_TIME;
    if (atomic_exchange(&interrupted, true))
        _exit(STATUS_SIGNAL_BASE + number);
}

static void catch_signal(int number, int flags)
{
    struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = flags};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/*
 * A signal that is ignored, as SIGHUP is under nohup, stays ignored. Calls are not restarted, so
 * that the signal also ends a write to a pipe that nobody reads.
 */
static void catch_unless_ignored(int number)
{
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        catch_signal(number, 0);
}

void console_open(void)
{
    catch_signal(SIGINT, SA_RESTART);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

const CancelFlag *console_defer_interrupt(void)
{
    interrupted = false;
    catch_unless_ignored(SIGTERM);
    catch_unless_ignored(SIGHUP);
    return &interrupted;
}

bool console_was_interrupted(void)
{
    return stop_signal != 0;
}

ExitStatus console_interrupted_status(void)
{
    return (ExitStatus)(STATUS_SIGNAL_BASE + (stop_signal ? stop_signal : SIGINT));
}

void console_print(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    fprintf(stderr, "tlife: %s\n", line);
}

void console_warn(Warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++)
        console_print("warning: %s", warnings->lines[i]);
    warnings->count = 0;
}

ExitStatus console_fail(const Error *error)
{
    if (error->kind == ERROR_CANCELLED) {
        console_print("interrupted");
        return console_interrupted_status();
    }
    console_print("%s", error->message);
    return error->kind == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILED;
}

bool console_flush(Error *error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           error_from_errno(error, "cannot write to standard output");
}

bool console_print_json(const Json *json, Error *error)
{
    if (json->text.failed)
        return error_no_memory(error);
    puts(buffer_text(&json->text));
    return console_flush(error);
}
