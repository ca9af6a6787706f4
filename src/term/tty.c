/* Takes the terminal device and gives it back. The state is static, for signal handlers. */
#include "tty.h"

#include "tlife/base/number.h"
#include "tlife/base/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, USUAL_HEIGHT = 24, LARGEST_SIDE = 4096, WRITE_PATIENCE_MS = 1000 };

static struct {
    int descriptor;
    pid_t owner;
    struct termios found;
    Switches switches;
    atomic_bool taken;
    /* Standard output and error go into this pipe meanwhile, and are lost once it is full. */
    WakePipe diversion;
    /* By descriptor: a copy of it, or -1 if it is not diverted. */
    int originals[STDERR_FILENO + 1];
} tty = {.descriptor = -1, .diversion = {-1, -1}, .originals = {-1, -1, -1}};

static int copy_of(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

/* Opened afresh if it can be, since making the shell's own descriptor non-blocking would last. */
static int open_device(void)
{
    const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    int descriptor = name ? open(name, flags) : -1;
    if (descriptor < 0)
        descriptor = open("/dev/tty", flags);
    return descriptor >= 0 ? descriptor : copy_of(STDOUT_FILENO);
}

static bool open_or_fail(Error *error)
{
    if (!isatty(STDOUT_FILENO))
        return error_set(error, "the editor needs a terminal; without one, use 'tlife run'");
    tty.descriptor = open_device();
    if (tty.descriptor < 0 || tcgetattr(tty.descriptor, &tty.found) != 0)
        return error_from_errno(error, "cannot open the terminal");
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        tty.originals[stream] = isatty(stream) ? copy_of(stream) : -1;
    return wake_pipe_open(&tty.diversion, error);
}

int tty_open(Error *error)
{
    if (!tty.owner)
        atexit(tty_release);
    tty.owner = getpid();
    if (!open_or_fail(error))
        tty_close();
    return tty.descriptor;
}

static void close_slot(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void tty_close(void)
{
    tty_release();
    close_slot(&tty.descriptor);
    close_slot(&tty.originals[STDOUT_FILENO]);
    close_slot(&tty.originals[STDERR_FILENO]);
    wake_pipe_close(&tty.diversion);
}

/* A serial line reports a size of 0. */
static int side_from(int reported, const char *variable, int usual)
{
    const char *text = getenv(variable);
    const long side = reported > 0 ? reported : text ? strtol(text, NULL, 10) : 0;
    return side > 0 ? (int)MIN(side, LARGEST_SIDE) : usual;
}

void tty_size(int *width, int *height)
{
    struct winsize size = {0};
    ioctl(tty.descriptor, TIOCGWINSZ, &size);
    *width = side_from(size.ws_col, "COLUMNS", USUAL_WIDTH);
    *height = side_from(size.ws_row, "LINES", USUAL_HEIGHT);
}

static void write_switch(const char *text)
{
    struct pollfd device = {.fd = tty.descriptor, .events = POLLOUT};
    for (size_t left = strlen(text); left > 0;) {
        const int ready = poll(&device, 1, WRITE_PATIENCE_MS);
        const ssize_t written = ready > 0 ? write(tty.descriptor, text, left) : -1;
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        } else if (ready == 0 || (errno != EINTR && errno != EAGAIN)) {
            return;
        }
    }
}

bool tty_take(const Switches *switches)
{
    struct termios raw = tty.found;
    cfmakeraw(&raw);
    /* Parity and the size of a byte belong to the line. */
    raw.c_cflag = tty.found.c_cflag;
    if (tcsetattr(tty.descriptor, TCSANOW, &raw) != 0)
        return false;
    tty.switches = *switches;
    atomic_store(&tty.taken, true);

    fflush(stdout);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (tty.originals[stream] >= 0)
            dup2(tty.diversion.writable, stream);
    write_switch(tty.switches.enter);
    return true;
}

void tty_release(void)
{
    if (getpid() != tty.owner || !atomic_exchange(&tty.taken, false))
        return;
    /* In the background, setting the modes would otherwise stop the process. */
    sigset_t stop, before;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &stop, &before);
    /* A terminal that is behind need not draw a screen that is about to go. */
    if (poll(&(struct pollfd){.fd = tty.descriptor, .events = POLLOUT}, 1, 0) == 0)
        tcflush(tty.descriptor, TCOFLUSH);
    write_switch(tty.switches.leave);
    tcsetattr(tty.descriptor, TCSANOW, &tty.found);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (tty.originals[stream] >= 0)
            dup2(tty.originals[stream], stream);
}

void tty_show_diverted(void)
{
    char bytes[512];
    ssize_t length;
    while (getpid() == tty.owner &&
           (length = read(tty.diversion.readable, bytes, sizeof bytes)) > 0)
        if (write(STDERR_FILENO, bytes, (size_t)length) < 0)
            return;
}
