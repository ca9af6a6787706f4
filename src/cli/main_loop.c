/* The editor's main loop: draw a frame, wait in poll(), take in what has happened, and repeat. */
#include "main_loop.h"

#include "tlife/base/number.h"

#include <stdlib.h>

static void handle_event(void *app, const Event *event)
{
    app_handle(app, event);
}

static void resize(Terminal *terminal, App *app)
{
    const Canvas *canvas = terminal_canvas(terminal);
    app_resize(app, canvas->width, canvas->height);
}

static void send_output(Terminal *terminal, App *app)
{
    char *copied = app_take_clipboard(app);
    if (copied)
        terminal_copy(terminal, copied);
    free(copied);
    terminal_flush(terminal);
}

static void wait_for_work(const Terminal *terminal, const App *app)
{
    struct pollfd descriptors[TERMINAL_DESCRIPTORS + APP_MAX_WATCHES];
    terminal_descriptors(terminal, descriptors);
    const size_t count = TERMINAL_DESCRIPTORS + app_watch(app, descriptors + TERMINAL_DESCRIPTORS);
    const Nanoseconds deadline = MIN(terminal_deadline(terminal), app_deadline(app));
    poll(descriptors, (nfds_t)count, clock_poll_timeout(deadline));
}

int main_loop_run(Terminal *terminal, App *app)
{
    int exit_signal = 0;
    terminal_set_handler(terminal, handle_event, app);
    resize(terminal, app);
    app_service(app, clock_now());
    while (!exit_signal && !app_is_finished(app)) {
        app_draw(app, terminal_canvas(terminal));
        terminal_show(terminal);
        send_output(terminal, app);
        wait_for_work(terminal, app);

        app_service(app, clock_now());
        const TerminalChanges changes = terminal_update(terminal);
        if (changes.was_resized)
            resize(terminal, app);
        exit_signal = changes.exit_signal;
    }
    send_output(terminal, app);
    terminal_set_handler(terminal, NULL, NULL);
    return exit_signal;
}
