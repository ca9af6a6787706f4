/* Running the real program, which $TLIFE names, as a user's shell does. */
#pragma once

#include "support/harness.h"

#include <sys/types.h>

/* The strings are valid until the next command. */
typedef struct {
    int status;
    const char *out, *err;
} Outcome;

/* Runs a line of sh, in which `tlife` is the program, with nothing on standard input. */
Outcome shell(const char *format, ...) PRINTF_LIKE(1);
/* The same, for a line that must succeed with no message. Returns its output. */
const char *output_of(const char *format, ...) PRINTF_LIKE(1);
/* `tlife ARGUMENTS` must exit with `status`, print nothing, and have `message` in its error. */
void assert_refused(const char *arguments, int status, const char *message);

/* The program, running, with standard output and error on one pipe or pseudo-terminal. */
typedef struct {
    pid_t pid;
    int output;
    char seen[1 << 16];
} Job;

void job_start(Job *job, const char *arguments, bool on_terminal);
/* Reads until `text` has been seen. */
void job_await(Job *job, const char *text);
/* Reads to the end, and returns the exit status. */
int job_finish(Job *job);
