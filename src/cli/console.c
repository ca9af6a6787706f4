/* Prints messages to standard error, notices when standard output fails, and catches Ctrl-C. */
#include "console.h"

#include "tlife/base/text.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

/*
 * A second SIGINT within this time is ignored. Programs such as timeout(1) signal a process and
 * then its group, which should count as one Ctrl-C.
 */
#define REPEAT_TIME (SECOND / 4)

/* While this is set, Ctrl-C exits at once. While it is clear, Ctrl-C only sets it. */
static CancelFlag interrupted = true;
static _Atomic Nanoseconds ignore_until;

static void on_interrupt(int number)
{
    (void)number;
    const Nanoseconds now = clock_now();
    if (now < ignore_until)
        return;
    ignore_until = now + REPEAT_TIME;
    if (atomic_exchange(&interrupted, true))
        _exit(STATUS_INTERRUPTED);
}

void console_open(void)
{
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

const CancelFlag *console_defer_interrupt(void)
{
    interrupted = false;
    return &interrupted;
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
        return STATUS_INTERRUPTED;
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
