/*
 * Implements Terminal from its parts: the device, signals, input decoder, renderer and output
 * queue.
 */
#include "tlife/term/terminal.h"

#include "decoder.h"
#include "graphics.h"
#include "output_queue.h"
#include "renderer.h"
#include "signals.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_SIZE = 4096,
    /* The most reads of a long paste between two frames. Other input gets one read. */
    MAX_READS_PER_UPDATE = 64
};

struct Terminal {
    int device, signals;
    Renderer *renderer;
    InputDecoder decoder;
    OutputQueue output;
    Canvas canvas;
    Buffer frame;
    GraphicsChoice graphics_choice;
    TerminalGraphics graphics;
    /* What is to go before the next frame: questions, and changes of mode. */
    Buffer questions, modes;
    EventHandler *handler;
    SuspendHandler *suspend_handler;
    void *handler_context;
    Nanoseconds last_input;
    /*
     * `behind`: the last frame was skipped, or not all sent. `urgent`: the user has acted since the
     * last one sent.
     */
    bool behind, urgent;
    bool wants_to_suspend, lost, has_asked_for_background;
};

static const Capabilities *capabilities(const Terminal *terminal)
{
    return renderer_capabilities(terminal->renderer);
}

static void handle_pixel_mouse(Terminal *terminal, Mouse mouse)
{
    mouse.has_pixel = true;
    mouse.x = mouse.pixel_x / terminal->graphics.character.width;
    mouse.y = mouse.pixel_y / terminal->graphics.character.height;
    terminal->handler(terminal->handler_context, &(Event){EVENT_MOUSE, .mouse = mouse});
}

static void handle_event(void *context, const Event *event)
{
    Terminal *terminal = context;
    const Key key = event_key(event);
    terminal->urgent |= event->kind != EVENT_MOUSE || event->mouse.action != MOUSE_MOVE;
    if (!terminal->handler)
        return;
    if (key == (KEY_WITH_CTRL | 'z'))
        terminal->wants_to_suspend = true;
    else if (key == (KEY_WITH_CTRL | 'l'))
        renderer_invalidate(terminal->renderer);
    else if (event->kind == EVENT_MOUSE && terminal->graphics.has_pixel_mouse)
        handle_pixel_mouse(terminal, event->mouse);
    else
        terminal->handler(terminal->handler_context, event);
}

static bool is_readable(int descriptor)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

static void read_input(Terminal *terminal)
{
    const uint64_t status_replies = terminal->decoder.status_replies;
    int reads = 0;
    while (reads < MAX_READS_PER_UPDATE && is_readable(terminal->device)) {
        char bytes[READ_SIZE];
        const ssize_t length = read(terminal->device, bytes, sizeof bytes);
        if (length <= 0) {
            terminal->lost |= length == 0 || (errno != EAGAIN && errno != EINTR);
            break;
        }
        decoder_feed(&terminal->decoder, bytes, (size_t)length);
        terminal->last_input = clock_now();
        reads += terminal->decoder.pasting ? 1 : MAX_READS_PER_UPDATE;
    }
    if (terminal->decoder.status_replies != status_replies)
        output_queue_note_reply(&terminal->output, clock_now());
    terminal->canvas.display.background = terminal->decoder.background;
    terminal->canvas.display.background_rgb = terminal->decoder.background_rgb;
}

/* Restores the terminal. It first waits for any status reply, which the shell must not get. */
static void leave_screen(Terminal *terminal)
{
    const Nanoseconds deadline = output_queue_discard(&terminal->output, clock_now());
    const uint64_t status_replies = terminal->decoder.status_replies;
    struct pollfd device = {.fd = terminal->device, .events = POLLIN};
    while (terminal->decoder.status_replies == status_replies && !terminal->lost &&
           clock_now() < deadline) {
        poll(&device, 1, clock_poll_timeout(deadline));
        read_input(terminal);
    }
    fflush(stdout);
    tty_release();
    /* That has undone the graphics, so they are set up afresh after a suspension. */
    terminal->graphics = (TerminalGraphics){.target.protocol = GRAPHICS_OFF};
    terminal->canvas.display.character = terminal->graphics.character;
}

GraphicsMode terminal_use_graphics(Terminal *terminal, GraphicsMode wanted)
{
    Canvas *canvas = &terminal->canvas;
    terminal->graphics_choice.wanted = wanted;
    const char *requests =
        graphics_take_requests(&terminal->graphics_choice, capabilities(terminal));
    if (*requests) {
        buffer_add_text(&terminal->questions, requests);
        renderer_invalidate(terminal->renderer);
    }
    const TerminalGraphics next =
        graphics_choose(&terminal->graphics_choice, &terminal->decoder.graphics,
                        capabilities(terminal), canvas_area(canvas));
    /* Sixel is opaque, so it needs the background's colour even where the text does not. */
    if (!terminal->has_asked_for_background &&
        (capabilities(terminal)->asks_for_background || next.target.protocol != GRAPHICS_OFF)) {
        buffer_add_text(&terminal->questions, BACKGROUND_REQUEST);
        terminal->has_asked_for_background = true;
    }
    if (!graphics_equal(&next, &terminal->graphics)) {
        buffer_add_text(&terminal->modes, graphics_cleanup(&terminal->graphics));
        buffer_add_text(&terminal->modes, graphics_modes(&next));
        if (next.target.protocol == GRAPHICS_SIXEL && !terminal->decoder.graphics.sixel_colours)
            buffer_add_text(&terminal->questions, SIXEL_COLOURS_REQUEST);
        if (next.target.protocol != GRAPHICS_OFF)
            tty_set_cleanup(graphics_cleanup(&next));
        terminal->graphics = next;
        canvas->display.character = next.character;
        canvas_resize(canvas, canvas->width, canvas->height);
        renderer_set_graphics(terminal->renderer, next.target);
    }
    return next.target.protocol;
}

static void resize(Terminal *terminal)
{
    int width, height;
    tty_size(&width, &height);
    canvas_resize(&terminal->canvas, width, height);
    /* The font may have changed too. */
    terminal->graphics_choice.device_character = tty_character_size();
    if (terminal->graphics_choice.has_asked && terminal->decoder.graphics.character.width > 0)
        buffer_add_text(&terminal->questions, CHARACTER_SIZE_REQUEST);
    /* Redraw even if the size is the same, because the window may have been smaller in between. */
    renderer_invalidate(terminal->renderer);
    terminal->urgent = true;
}

static bool set_up(Terminal *terminal, Error *error)
{
    terminal->decoder = (InputDecoder){.handle = handle_event, .context = terminal};
    terminal->device = tty_open(error);
    /* Signals are caught before curses starts, or it would install handlers of its own. */
    terminal->signals = terminal->device < 0 ? -1 : signals_catch(error);
    terminal->renderer = terminal->signals < 0 ? NULL : renderer_open(error);
    if (!terminal->renderer)
        return false;
    terminal->canvas.display = capabilities(terminal)->display;
    terminal->graphics.target.protocol = GRAPHICS_OFF;
    terminal->decoder.keys = capabilities(terminal)->keys;
    if (!tty_acquire(&capabilities(terminal)->sequences))
        return error_from_errno(error, "cannot set up the terminal");
    resize(terminal);
    return true;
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
    renderer_close(terminal->renderer);
    signals_restore();
    tty_close();
    decoder_free(&terminal->decoder);
    buffer_free(&terminal->output.bytes);
    buffer_free(&terminal->frame);
    buffer_free(&terminal->questions);
    buffer_free(&terminal->modes);
    canvas_free(&terminal->canvas);
    free(terminal);
}

void terminal_set_handler(Terminal *terminal, EventHandler *handler, void *context)
{
    terminal->handler = handler;
    terminal->handler_context = context;
}

void terminal_set_suspend_handler(Terminal *terminal, SuspendHandler *handler)
{
    terminal->suspend_handler = handler;
}

Canvas *terminal_canvas(Terminal *terminal)
{
    return &terminal->canvas;
}

bool terminal_begin_frame(Terminal *terminal)
{
    terminal->behind = output_queue_ready_at(&terminal->output, terminal->urgent) > clock_now();
    return !terminal->behind;
}

/* A terminal that knows these marks shows the text and the images between them at once. */
static void render_with_pixels(Terminal *terminal, size_t budget)
{
    static const char begin[] = "\033[?2026h", end[] = "\033[?2026l";
    Buffer *frame = &terminal->frame;
    buffer_add_text(frame, begin);
    renderer_render(terminal->renderer, &terminal->canvas, frame);
    terminal->behind =
        !renderer_render_pixels(terminal->renderer, &terminal->canvas, budget, frame);
    if (frame->length > strlen(begin) || frame->failed)
        buffer_add_text(frame, end);
    else
        buffer_clear(frame);
}

static void queue_modes_and_questions(Terminal *terminal)
{
    OutputQueue *output = &terminal->output;
    if (terminal->modes.length > 0)
        output_queue_add(output, &terminal->modes, clock_now());
    buffer_clear(&terminal->modes);
    /* On exit only one reply is waited for, so a question waits until the last one has come. */
    if (terminal->questions.length == 0 || (output->gets_replies && output->is_waiting))
        return;
    output_queue_add_query(output, terminal->questions.bytes, clock_now());
    buffer_clear(&terminal->questions);
}

void terminal_show(Terminal *terminal)
{
    OutputQueue *output = &terminal->output;
    if (terminal_begin_frame(terminal)) {
        buffer_clear(&terminal->frame);
        if (terminal->canvas.pixels)
            render_with_pixels(terminal, output_queue_image_budget(output, clock_now()));
        else
            renderer_render(terminal->renderer, &terminal->canvas, &terminal->frame);
        queue_modes_and_questions(terminal);
        output_queue_add(output, &terminal->frame, clock_now());
        terminal->urgent = false;
    }
    if (terminal->frame.failed || output->bytes.failed) {
        buffer_clear(&terminal->frame);
        output_queue_discard(output, clock_now());
        renderer_invalidate(terminal->renderer);
    }
}

size_t terminal_clipboard_limit(const Terminal *terminal)
{
    return capabilities(terminal)->clipboard_limit;
}

void terminal_copy(Terminal *terminal, const char *text)
{
    const size_t limit = terminal_clipboard_limit(terminal);
    if (limit == 0 || strlen(text) > limit)
        return;
    output_queue_add_clipboard(&terminal->output, text);
    if (capabilities(terminal)->may_print_clipboard) {
        renderer_invalidate(terminal->renderer);
        terminal->behind = true;
    }
}

void terminal_flush(Terminal *terminal)
{
    terminal->lost |= !output_queue_write(&terminal->output, terminal->device, clock_now());
}

static Nanoseconds input_deadline(const Terminal *terminal)
{
    const Nanoseconds timeout = decoder_timeout(&terminal->decoder);
    return timeout == NEVER ? NEVER : terminal->last_input + timeout;
}

void terminal_descriptors(const Terminal *terminal, struct pollfd descriptors[TERMINAL_DESCRIPTORS])
{
    const short output = terminal->output.bytes.length > 0 ? POLLOUT : 0;
    descriptors[0] = (struct pollfd){.fd = terminal->device, .events = POLLIN | output};
    descriptors[1] = (struct pollfd){.fd = terminal->signals, .events = POLLIN};
}

Nanoseconds terminal_deadline(const Terminal *terminal)
{
    if (terminal->lost)
        return 0;
    const Nanoseconds frame =
        terminal->behind ? output_queue_ready_at(&terminal->output, terminal->urgent) : NEVER;
    return MIN(input_deadline(terminal), frame);
}

static void report_suspension(const Terminal *terminal, bool is_suspended)
{
    if (terminal->suspend_handler)
        terminal->suspend_handler(terminal->handler_context, is_suspended);
}

static TerminalChanges handle_signals(Terminal *terminal)
{
    PendingSignals signals = signals_take();
    const bool suspends = !signals.exit_signal && (signals.stopped || terminal->wants_to_suspend);
    if (suspends) {
        report_suspension(terminal, true);
        leave_screen(terminal);
        signals_suspend(terminal->wants_to_suspend);
        terminal->wants_to_suspend = false;
        signals = signals_take();
        signals.continued = true;
    }
    if (signals.continued && !signals.exit_signal &&
        !tty_acquire(&capabilities(terminal)->sequences)) {
        terminal->lost = true;
        signals = signals_take();
    }
    if (signals.exit_signal || terminal->lost)
        return (TerminalChanges){.exit_signal = signals.exit_signal ? signals.exit_signal : SIGHUP};
    if (suspends)
        report_suspension(terminal, false);
    if (signals.resized || signals.continued)
        resize(terminal);
    if (signals.interrupted)
        handle_event(terminal, &(Event){.kind = EVENT_KEY, .key = KEY_WITH_CTRL | 'c'});
    return (TerminalChanges){.was_resized = signals.resized || signals.continued};
}

TerminalChanges terminal_update(Terminal *terminal)
{
    /* The time is taken before reading, so that input which came in time is not seen as late. */
    const Nanoseconds now = clock_now();
    read_input(terminal);
    if (now >= input_deadline(terminal))
        decoder_expire(&terminal->decoder);
    return handle_signals(terminal);
}
