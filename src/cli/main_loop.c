/* The editor's main loop: draw a frame, wait in poll(), take in what has happened, and repeat. */
#include "main_loop.h"

#include "tlife/base/number.h"
#include "tlife/board/hosted_game.h"
#include "tlife/editor/tabs.h"

#include <signal.h>
#include <stdlib.h>

static void handle_event(void *ui, const Event *event)
{
    ui_handle_event(ui, event);
}

static void tell_guests_of_suspension(void *ui, bool is_suspended)
{
    const Board *board = editor_hosted_board(ui_editor(ui));
    if (board)
        host_set_suspended(board_host(board), is_suspended);
}

static void resize(Terminal *terminal, Ui *ui)
{
    const Canvas *canvas = terminal_canvas(terminal);
    ui_resize(ui, canvas->width, canvas->height);
}

static void show_frame(Terminal *terminal, Ui *ui)
{
    Hotspots hotspots;
    Editor *editor = ui_editor(ui);
    const GraphicsMode protocol =
        terminal_use_graphics(terminal, editor_settings(editor)->graphics);
    editor_set_graphics(editor,
                        (EditorGraphics){protocol, terminal_canvas(terminal)->display.character});
    ui_prepare_frame(ui);
    if (!terminal_begin_frame(terminal))
        return;
    ui_draw(ui, terminal_canvas(terminal), &hotspots);
    ui_set_hotspots(ui, &hotspots);
    terminal_show(terminal);
}

static void send_output(Terminal *terminal, Ui *ui)
{
    char *copied = editor_take_exported_text(ui_editor(ui));
    if (copied)
        terminal_copy(terminal, copied);
    free(copied);
    terminal_flush(terminal);
}

static void wait_for_work(const Terminal *terminal, const Ui *ui)
{
    struct pollfd descriptors[TERMINAL_DESCRIPTORS + UI_MAX_DESCRIPTORS];
    terminal_descriptors(terminal, descriptors);
    const size_t count =
        TERMINAL_DESCRIPTORS + ui_descriptors(ui, descriptors + TERMINAL_DESCRIPTORS);
    const Nanoseconds deadline = MIN(terminal_deadline(terminal), ui_deadline(ui));
    poll(descriptors, (nfds_t)count, clock_poll_timeout(deadline));
}

int main_loop_run(Terminal *terminal, Ui *ui)
{
    int exit_signal = 0;
    terminal_set_handler(terminal, handle_event, ui);
    terminal_set_suspend_handler(terminal, tell_guests_of_suspension);
    resize(terminal, ui);
    ui_update(ui, clock_now());
    while (!exit_signal && !editor_has_quit(ui_editor(ui))) {
        show_frame(terminal, ui);
        send_output(terminal, ui);
        wait_for_work(terminal, ui);

        ui_update(ui, clock_now());
        const TerminalChanges changes = terminal_update(terminal);
        if (changes.was_resized)
            resize(terminal, ui);
        exit_signal = changes.exit_signal;
    }
    send_output(terminal, ui);
    terminal_set_handler(terminal, NULL, NULL);
    terminal_set_suspend_handler(terminal, NULL);
    return exit_signal;
}

void main_loop_reraise(int exit_signal)
{
    if (!exit_signal)
        return;
    signal(exit_signal, SIG_DFL);
    raise(exit_signal);
}
