/* The one poll() loop, which joins the terminal, signals and the editor. */
#include "tlife/term/terminal.h"

#include "decoder.h"
#include "outbox.h"
#include "screen.h"
#include "signals.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WATCH_DEVICE, WATCH_SIGNALS, OWN_WATCHES };

enum {
    READ_SIZE = 4096,
    /* A long paste is taken in so many reads between two frames. */
    READS_PER_TURN = 64
};

struct Terminal {
    int device, signals;
    Screen *screen;
    Decoder decoder;
    Outbox outbox;
    Canvas canvas;
    Buffer frame;
    /* NULL outside terminal_run(). */
    App *app;
    Nanoseconds last_input;
    /* The canvas is newer than the last frame; and that, because of the user. */
    bool behind, urgent;
    bool wants_to_stop, lost;
};

static void handle_event(void *context, const Event *event)
{
    Terminal *terminal = context;
    const Key key = event_key(event);
    terminal->urgent = true;
    if (!terminal->app || app_is_finished(terminal->app))
        return;
    if (key == (KEY_WITH_CTRL | 'z'))
        terminal->wants_to_stop = true;
    else if (key == (KEY_WITH_CTRL | 'l'))
        screen_forget(terminal->screen);
    else
        app_handle(terminal->app, event);
}

static bool is_readable(int descriptor)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

static void read_input(Terminal *terminal)
{
    const uint64_t answers = terminal->decoder.answers;
    int reads = 0;
    while (reads < READS_PER_TURN && is_readable(terminal->device)) {
        char bytes[READ_SIZE];
        const ssize_t length = read(terminal->device, bytes, sizeof bytes);
        if (length <= 0) {
            terminal->lost |= length == 0 || (errno != EAGAIN && errno != EINTR);
            break;
        }
        decoder_feed(&terminal->decoder, bytes, (size_t)length);
        terminal->last_input = clock_now();
        reads += terminal->decoder.pasting ? 1 : READS_PER_TURN;
    }
    if (terminal->decoder.answers != answers)
        outbox_take_answer(&terminal->outbox);
}

static void leave_screen(Terminal *terminal)
{
    const Nanoseconds deadline = outbox_abandon(&terminal->outbox, clock_now());
    const uint64_t answers = terminal->decoder.answers;
    struct pollfd device = {.fd = terminal->device, .events = POLLIN};
    while (terminal->decoder.answers == answers && !terminal->lost && clock_now() < deadline) {
        poll(&device, 1, clock_poll_timeout(deadline));
        read_input(terminal);
    }
    fflush(stdout);
    tty_release();
}

static bool set_up(Terminal *terminal, Error *error)
{
    terminal->decoder = (Decoder){.handle = handle_event, .context = terminal};
    terminal->device = tty_open(error);
    /* Before curses starts, or it would install handlers of its own. */
    terminal->signals = terminal->device < 0 ? -1 : signals_catch(error);
    terminal->screen = terminal->signals < 0 ? NULL : screen_open(error);
    if (!terminal->screen)
        return false;
    terminal->canvas.display = screen_display(terminal->screen);
    return tty_take(screen_switches(terminal->screen)) ||
           error_from_errno(error, "cannot take over the terminal");
}

Terminal *terminal_open(Error *error)
{
    Terminal *terminal = memory_zeroed(1, sizeof *terminal);
    if (terminal ? set_up(terminal, error) : error_no_memory(error))
        return terminal;
    terminal_close(terminal);
    return NULL;
}

void terminal_close(Terminal *terminal)
{
    if (!terminal)
        return;
    leave_screen(terminal);
    screen_close(terminal->screen);
    signals_restore();
    tty_close();
    decoder_free(&terminal->decoder);
    buffer_free(&terminal->outbox.bytes);
    buffer_free(&terminal->frame);
    canvas_free(&terminal->canvas);
    free(terminal);
}

void terminal_size(const Terminal *terminal, int *width, int *height)
{
    (void)terminal;
    tty_size(width, height);
}

static void resize(Terminal *terminal)
{
    int width, height;
    tty_size(&width, &height);
    canvas_resize(&terminal->canvas, width, height);
    app_resize(terminal->app, width, height);
    /* Even at the same size: the window may have been smaller meanwhile. */
    screen_forget(terminal->screen);
    terminal->urgent = true;
}

static void draw(Terminal *terminal)
{
    Outbox *outbox = &terminal->outbox;
    const Nanoseconds now = clock_now();
    app_draw(terminal->app, &terminal->canvas);
    terminal->behind = outbox_ready_at(outbox, terminal->urgent) > now;
    if (!terminal->behind) {
        buffer_clear(&terminal->frame);
        screen_render(terminal->screen, &terminal->canvas, &terminal->frame);
        outbox_add(outbox, &terminal->frame, now);
        terminal->urgent = false;
    }
    if (terminal->frame.failed || outbox->bytes.failed) {
        buffer_clear(&terminal->frame);
        outbox_abandon(outbox, now);
        screen_forget(terminal->screen);
    }
}

static void pass_on_clipboard(Terminal *terminal)
{
    char *text = app_take_clipboard(terminal->app);
    if (text && screen_takes_clipboard(terminal->screen))
        outbox_add_clipboard(&terminal->outbox, text);
    free(text);
}

static Nanoseconds input_deadline(const Terminal *terminal)
{
    const Nanoseconds patience = decoder_patience(&terminal->decoder);
    return patience == NEVER ? NEVER : terminal->last_input + patience;
}

static void wait_for_news(const Terminal *terminal)
{
    const short output = terminal->outbox.bytes.length > 0 ? POLLOUT : 0;
    struct pollfd watches[OWN_WATCHES + APP_MAX_WATCHES] = {
        [WATCH_DEVICE] = {.fd = terminal->device, .events = POLLIN | output},
        [WATCH_SIGNALS] = {.fd = terminal->signals, .events = POLLIN},
    };
    const size_t count = OWN_WATCHES + app_watch(terminal->app, watches + OWN_WATCHES);
    const Nanoseconds input = input_deadline(terminal), app = app_deadline(terminal->app);
    const Nanoseconds frame =
        terminal->behind ? outbox_ready_at(&terminal->outbox, terminal->urgent) : NEVER;
    poll(watches, (nfds_t)count, clock_poll_timeout(MIN(MIN(input, app), frame)));
}

/* Returns the signal that ends the run, or 0. */
static int answer_signals(Terminal *terminal)
{
    Signals news = signals_take();
    if (!news.ending && (news.stopped || terminal->wants_to_stop)) {
        leave_screen(terminal);
        signals_stop(terminal->wants_to_stop);
        terminal->wants_to_stop = false;
        news = signals_take();
        news.continued = true;
    }
    if (news.continued && !news.ending && !tty_take(screen_switches(terminal->screen))) {
        terminal->lost = true;
        news = signals_take();
    }
    if (news.ending || terminal->lost)
        return news.ending ? news.ending : SIGHUP;
    if (news.resized || news.continued)
        resize(terminal);
    if (news.interrupted)
        handle_event(terminal, &(Event){.kind = EVENT_KEY, .key = KEY_WITH_CTRL | 'c'});
    return 0;
}

int terminal_run(Terminal *terminal, App *app)
{
    int ending = 0;
    terminal->app = app;
    resize(terminal);
    app_service(app, clock_now());
    while (!ending && !app_is_finished(app)) {
        /* Drawing may let the app catch up on keys, and so copy or quit. */
        draw(terminal);
        pass_on_clipboard(terminal);
        terminal->lost |= !outbox_write(&terminal->outbox, terminal->device);
        if (!terminal->lost && !app_is_finished(app))
            wait_for_news(terminal);

        app_service(app, clock_now());
        /* The time is taken first, so that a silence is one that was seen to last. */
        const Nanoseconds now = clock_now();
        read_input(terminal);
        if (now >= input_deadline(terminal))
            decoder_expire(&terminal->decoder);
        ending = answer_signals(terminal);
    }
    pass_on_clipboard(terminal);
    outbox_write(&terminal->outbox, terminal->device);
    terminal->app = NULL;
    return ending;
}
