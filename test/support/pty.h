/*
 * The real program, $TLIFE, as a job in a pseudo-terminal. Each wait is for something to happen,
 * and fails the test, showing the screen, if it does not.
 */
#pragma once

#include "support/emulator.h"
#include "tlife/base/clock.h"

#include <sys/types.h>
#include <termios.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What is left zero is 80x24, xterm-256color and UTF-8, with no arguments. */
typedef struct {
    const char *const *arguments;
    /* "NAME=value" to set, or "NAME" to unset. */
    const char *const *environment;
    int width, height;
    /* Files for standard input and output, in place of the terminal. */
    const char *input, *output;
} PtyOptions;

typedef struct {
    pid_t job;
    Emulator emulator;
    /* All that the program has sent. A test may clear it. */
    Buffer output;
    /* Makes it a terminal that does not answer when asked for its status. */
    bool mute;

    pid_t shell;
    int master, slave, statuses;
    int answered;
    struct termios modes_at_start;
    Buffer text;
} Pty;

Pty *pty_start(PtyOptions options);
/* Kills the program if it still runs. */
void pty_close(Pty *pty);

void pty_type(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int width, int height);
/* Closes the terminal under the program. */
void pty_hang_up(Pty *pty);

/* The screen as text, valid until the next call on `pty`. */
const char *pty_screen(Pty *pty);
/* These wait until `text` is on the screen, is not, or is in `output`. */
void pty_expect(Pty *pty, const char *text);
void pty_expect_gone(Pty *pty, const char *text);
void pty_expect_output(Pty *pty, const char *text);
/* Keeps up with the program for so long. It is for measuring: a test waits for an event. */
void pty_follow(Pty *pty, Nanoseconds duration);
/* Steps the editor from generation 0, and averages what it sends once its greeting has gone. */
size_t pty_bytes_per_step(Pty *pty, int steps);
/* Waits until the program ends or stops, and returns its status as from waitpid(). */
int pty_wait(Pty *pty);
/* Asserts that the line's modes and the emulator's are as they were at the start. */
void pty_assert_restored(Pty *pty);
