/* Signal handlers: most ring a bell for the loop, and the fatal ones restore the terminal. */
#include "signals.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"
#include "tty.h"

#include <signal.h>
#include <stdatomic.h>

enum { CRASH_STACK_SIZE = 1 << 16 };

static const int noted[] = {SIGINT, SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGTERM};
static const int fatal[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGABRT, SIGTRAP, SIGSYS,
                            SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ, SIGALRM, SIGUSR1, SIGUSR2};

static WakePipe wake_pipe = {-1, -1};
static atomic_bool arrived[NSIG];
static struct sigaction earlier[NSIG];
static stack_t earlier_stack;

static void note(int number)
{
    atomic_store(&arrived[number], true);
    wake_pipe_signal(&wake_pipe);
}

static void die(int number)
{
    tty_release();
    tty_show_diverted();
    sigaction(number, &earlier[number], NULL);
    raise(number);
}

/* One that was ignored, as under nohup, stays so. */
static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    atomic_store(&arrived[number], false);
    sigaction(number, NULL, &earlier[number]);
    if (earlier[number].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
        sigaction(number, &action, NULL);
}

int signals_catch(Error *error)
{
    /* A stack overflow leaves no other to run the handler on. */
    static char crash_stack[CRASH_STACK_SIZE];
    if (!wake_pipe_open(&wake_pipe, error))
        return -1;
    sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, &earlier_stack);

    /* An ending signal must also end a wait in the background. */
    for (size_t i = 0; i < LENGTH(noted); i++)
        handle(noted[i], note, noted[i] == SIGHUP || noted[i] == SIGTERM ? 0 : SA_RESTART);
    for (size_t i = 0; i < LENGTH(fatal); i++)
        handle(fatal[i], die, SA_ONSTACK);
    return wake_pipe.readable;
}

void signals_restore(void)
{
    if (wake_pipe.readable < 0)
        return;
    for (size_t i = 0; i < LENGTH(noted); i++)
        sigaction(noted[i], &earlier[noted[i]], NULL);
    for (size_t i = 0; i < LENGTH(fatal); i++)
        sigaction(fatal[i], &earlier[fatal[i]], NULL);
    sigaltstack(&earlier_stack, NULL);
    wake_pipe_close(&wake_pipe);
}

static bool take(int number)
{
    return atomic_exchange(&arrived[number], false);
}

Signals signals_take(void)
{
    wake_pipe_drain(&wake_pipe);
    return (Signals){
        .interrupted = take(SIGINT),
        .resized = take(SIGWINCH),
        .stopped = take(SIGTSTP),
        .continued = take(SIGCONT),
        .ending = arrived[SIGTERM]  ? SIGTERM
                  : arrived[SIGHUP] ? SIGHUP
                                    : 0,
    };
}

void signals_stop(bool whole_job)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &earlier[SIGTSTP], &ours);
    if (whole_job)
        kill(0, SIGTSTP);
    else
        raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
