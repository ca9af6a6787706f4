/* Runs the real program, whose path is in $TLIFE, from a shell as a user would. */
#pragma once

#include "support/harness.h"

#include <sys/types.h>

/* A command's exit status, output and error output. The strings last until the next command. */
typedef struct {
    int status;
    const char *out, *err;
} Outcome;

/* Runs a line of sh, in which `tlife` is the program, with nothing on standard input. */
Outcome shell(const char *format, ...) PRINTF_LIKE(1);
/* Runs a line of sh that must succeed with no error output, and returns its standard output. */
const char *output_of(const char *format, ...) PRINTF_LIKE(1);
/* `tlife ARGUMENTS` must exit with `status`, print nothing, and have `message` in its error. */
void assert_refused(const char *arguments, int status, const char *message);

/* The program running in the background, with its output and errors on one pipe or terminal. */
typedef struct {
    pid_t pid;
    int output;
    char seen[1 << 16];
} ShellJob;

void job_start(ShellJob *job, const char *arguments, bool on_terminal);
/* Reads the job's output until `text` appears in it. Fails the test if the output ends first. */
void job_await(ShellJob *job, const char *text);
/* Reads the rest of the job's output, and returns the exit status. */
int job_finish(ShellJob *job);
