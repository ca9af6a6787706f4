/* Threads that take no signals, and the pipe that wakes a poll(). */
#include "tlife/base/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error)
{
    sigset_t blocked, before;
    sigfillset(&blocked);
    /* A fault in a thread that blocks it would skip the handler that restores the terminal. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return !failure || error_from_errno(error, "cannot start a thread");
}

int thread_usable_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

bool bell_open(Bell *bell, Error *error)
{
    int ends[2];
    *bell = (Bell){-1, -1};
    if (pipe(ends) != 0)
        return error_from_errno(error, "cannot make a pipe");
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    *bell = (Bell){ends[0], ends[1]};
    return true;
}

void bell_ring(const Bell *bell)
{
    const int saved = errno;
    /* A full pipe is ringing already. */
    if (write(bell->writable, "", 1) < 0)
        errno = saved;
}

void bell_reset(const Bell *bell)
{
    char rings[256];
    while (read(bell->readable, rings, sizeof rings) == (ssize_t)sizeof rings)
        continue;
}

void bell_close(Bell *bell)
{
    if (bell->readable >= 0) {
        close(bell->readable);
        close(bell->writable);
    }
    *bell = (Bell){-1, -1};
}
