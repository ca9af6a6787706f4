/*
 * The signal handlers. Most record the signal and wake the main loop through a pipe. Those for
 * fatal signals restore the terminal, and then let the signal take its course.
 */
#include "signals.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"
#include "tty.h"

#include <signal.h>
#include <stdatomic.h>

enum { CRASH_STACK_SIZE = 1 << 16 };

static const int recorded_signals[] = {SIGINT, SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGTERM};
static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGABRT, SIGTRAP, SIGSYS,
                                    SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ, SIGALRM, SIGUSR1, SIGUSR2};

static WakePipe wake_pipe = {-1, -1};
static atomic_bool arrived[NSIG];
static struct sigaction previous_actions[NSIG];
static stack_t previous_stack;

static void record_signal(int number)
{
    atomic_store(&arrived[number], true);
    wake_pipe_signal(&wake_pipe);
}

static void restore_and_reraise(int number)
{
    tty_release();
    tty_print_redirected();
    sigaction(number, &previous_actions[number], NULL);
    raise(number);
}

/*
 * Installs a handler. A signal that was ignored, as SIGHUP is under nohup, stays ignored, except
 * for SIGWINCH and SIGCONT.
 */
static void install_handler(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    atomic_store(&arrived[number], false);
    sigaction(number, NULL, &previous_actions[number]);
    if (previous_actions[number].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
        sigaction(number, &action, NULL);
}

int signals_catch(Error *error)
{
    /* The fatal handlers have their own stack, so that they can run after a stack overflow. */
    static char crash_stack[CRASH_STACK_SIZE];
    if (!wake_pipe_open(&wake_pipe, error))
        return -1;
    sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, &previous_stack);

    /* SIGHUP and SIGTERM do not restart calls, so they can interrupt tty_acquire()'s wait. */
    for (size_t i = 0; i < LENGTH(recorded_signals); i++)
        install_handler(
            recorded_signals[i], record_signal,
            recorded_signals[i] == SIGHUP || recorded_signals[i] == SIGTERM ? 0 : SA_RESTART);
    for (size_t i = 0; i < LENGTH(fatal_signals); i++)
        install_handler(fatal_signals[i], restore_and_reraise, SA_ONSTACK);
    return wake_pipe.readable;
}

void signals_restore(void)
{
    if (wake_pipe.readable < 0)
        return;
    for (size_t i = 0; i < LENGTH(recorded_signals); i++)
        sigaction(recorded_signals[i], &previous_actions[recorded_signals[i]], NULL);
    for (size_t i = 0; i < LENGTH(fatal_signals); i++)
        sigaction(fatal_signals[i], &previous_actions[fatal_signals[i]], NULL);
    sigaltstack(&previous_stack, NULL);
    wake_pipe_close(&wake_pipe);
}

static bool take(int number)
{
    return atomic_exchange(&arrived[number], false);
}

PendingSignals signals_take(void)
{
    wake_pipe_drain(&wake_pipe);
    return (PendingSignals){
        .interrupted = take(SIGINT),
        .resized = take(SIGWINCH),
        .stopped = take(SIGTSTP),
        .continued = take(SIGCONT),
        .exit_signal = arrived[SIGTERM]  ? SIGTERM
                       : arrived[SIGHUP] ? SIGHUP
                                         : 0,
    };
}

void signals_suspend(bool whole_job)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &previous_actions[SIGTSTP], &ours);
    if (whole_job)
        kill(0, SIGTSTP);
    else
        raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
