/* Creates the user interface, updates it on each turn of the main loop, and draws its frames. */
#include "config.h"
#include "input.h"
#include "layout.h"
#include "results.h"
#include "ui_internal.h"

#include "tlife/base/memory.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/paste_outcome.h"
#include "tlife/board/pointing.h"
#include "tlife/board/view.h"
#include "tlife/commands/command.h"
#include "tlife/editor/tabs.h"

#include <stdlib.h>

/* A frame waits this long for a command. Most take less, and so show in the key's own frame. */
#define LONGEST_WAIT_FOR_FRAME (8 * MILLISECOND)

Ui *ui_create(int width, int height, Error *error)
{
    Ui *ui = memory_new(sizeof *ui, error);
    if (!ui)
        return NULL;
    ui->now = clock_now();
    ui->editor = editor_create(error);
    ui->dialogs = ui->editor ? dialogs_create(ui->editor, results_requester(ui), error) : NULL;
    if (!ui->dialogs || !commands_bind_default_keys(editor_mutable_keymap(ui->editor), error)) {
        ui_destroy(ui);
        return NULL;
    }
    ui_resize(ui, width, height);
    return ui;
}

void ui_destroy(Ui *ui)
{
    if (!ui)
        return;
    while (ui->dialogs && dialogs_are_open(ui->dialogs))
        dialogs_close_top(ui->dialogs);
    /* This ends the commands in progress, whose results still come to the rest of the Ui. */
    editor_destroy(ui->editor);
    script_destroy(ui->script.script);
    dialogs_destroy(ui->dialogs);
    event_queue_clear(&ui->waiting_events);
    config_free_postponed(ui);
    free(ui);
}

Editor *ui_editor(Ui *ui)
{
    return ui->editor;
}

void ui_resize(Ui *ui, int width, int height)
{
    Board *board = editor_mutable_board(ui->editor);
    const bool has_changed = width != ui->width || height != ui->height;
    ui->width = width;
    ui->height = height;
    ui->hotspots.count = 0;
    board_set_area(board, screen_layout(ui->editor, width, height).board);
    if (has_changed)
        board_window_resized(board);
}

void ui_run_line(Ui *ui, const char *line)
{
    results_run_line(ui, line, 0);
}

void ui_run_command(Ui *ui, const char *name, const char *argument)
{
    const Request request = request_make(name, argument);
    command_run(ui->editor, &request, results_requester(ui));
}

bool ui_may_be_typing_rule(const Ui *ui)
{
    return ui->typed_rule.lettered[0] != '\0';
}

bool ui_has_dialog(const Ui *ui)
{
    return dialogs_are_open(ui->dialogs);
}

bool ui_has_script(const Ui *ui)
{
    return ui->script.script != NULL;
}

size_t ui_descriptors(const Ui *ui, struct pollfd descriptors[UI_MAX_DESCRIPTORS])
{
    size_t count = editor_descriptors(ui->editor, descriptors);
    if (dialogs_descriptor(ui->dialogs) >= 0)
        descriptors[count++] = (struct pollfd){dialogs_descriptor(ui->dialogs), POLLIN, 0};
    if (ui->script.script)
        descriptors[count++] = (struct pollfd){script_descriptor(ui->script.script), POLLIN, 0};
    return count;
}

Nanoseconds ui_deadline(const Ui *ui)
{
    const Nanoseconds deadlines[] = {
        editor_deadline(ui->editor), dialogs_deadline(ui->dialogs),
        message_fade_deadline(&ui->message_fade), welcome_deadline(&ui->welcome),
        ui->script.script ? script_deadline(ui->script.script) : NEVER};
    Nanoseconds earliest = editor_has_quit(ui->editor) ? 0 : NEVER;
    for (size_t i = 0; i < LENGTH(deadlines); i++)
        earliest = MIN(earliest, deadlines[i]);
    return earliest;
}

static void report_audio_events(Ui *ui)
{
    Editor *editor = ui->editor;
    const AudioEvents events = audio_collect(editor_mutable_audio(editor));
    if (events.has_begun_song && !dialogs_are_open(ui->dialogs))
        message_add(editor_mutable_messages(editor), MESSAGE_PLAIN,
                    "Playing %s. Press %s for the music player.", editor_audio_status(editor).title,
                    editor_key_for(editor, "music").text);
    if (events.has_failure)
        message_add_error(editor_mutable_messages(editor), &events.failure);
}

static void update_timers(Ui *ui)
{
    message_fade_update(&ui->message_fade, editor_mutable_messages(ui->editor), ui->now);
    ui->welcome.is_shown &= editor_board_count(ui->editor) == 1;
    welcome_update(&ui->welcome, editor_board(ui->editor), ui->now);
}

void ui_update(Ui *ui, Nanoseconds now)
{
    ui->now = now;
    editor_update(ui->editor, now);
    running_script_update(ui);
    startup_lines_continue(ui);
    input_handle_waiting(ui);
    report_audio_events(ui);
    dialogs_update(ui->dialogs, now);
    update_timers(ui);
}

static bool expects_snapshot(const Editor *editor)
{
    const Board *other = editor_other_board(editor);
    return board_expects_snapshot(editor_board(editor)) || (other && board_expects_snapshot(other));
}

/* The board beside the current one is waited for only if all that it lacks is a new picture. */
static void settle_other_board(Editor *editor, Nanoseconds deadline)
{
    Board *other = editor_mutable_other_board(editor);
    if (other && board_expects_snapshot(other))
        board_settle(other, board_has_tasks(other) ? clock_now() : deadline);
}

/* An update may handle queued events, and so start more commands that have to be waited for. */
bool ui_settle(Ui *ui, Nanoseconds deadline)
{
    for (;;) {
        const bool is_idle = board_settle(editor_mutable_board(ui->editor), deadline);
        settle_other_board(ui->editor, deadline);
        ui_update(ui, ui->now);
        if (!is_idle || !expects_snapshot(ui->editor))
            return is_idle;
        if (clock_now() >= deadline)
            return false;
    }
}

static void watch_pointing(Ui *ui)
{
    Board *board = editor_mutable_board(ui->editor);
    const Settings *settings = editor_settings(ui->editor);
    const bool shows_names = settings->shows_bars && !settings->hides_object_names;
    board_watch_pointing(board, (shows_names || board_ruler(board)) &&
                                    !dialogs_are_open(ui->dialogs) && !ui->welcome.is_shown);
}

void ui_prepare_frame(Ui *ui)
{
    if (expects_snapshot(ui->editor))
        ui_settle(ui, clock_now() + LONGEST_WAIT_FOR_FRAME);
    update_timers(ui);
    layout_update(ui);
    watch_pointing(ui);
    Board *hosted = editor_hosted_board(ui->editor);
    if (hosted)
        board_show_pointer_to_guests(hosted, hosted == editor_board(ui->editor));
    board_update_floating_preview(editor_mutable_board(ui->editor));
    const Settings *settings = editor_settings(ui->editor);
    board_update_live_outcome(editor_mutable_board(ui->editor), !settings->hides_outcome,
                              settings->paste_mode);
}

void ui_draw(const Ui *ui, Canvas *canvas, Hotspots *hotspots)
{
    const Screen screen = {ui->editor, screen_layout(ui->editor, ui->width, ui->height), canvas,
                           hotspots};
    Screen for_dialogs = screen;
    for_dialogs.layout = screen_layout_for_dialogs(ui->editor, ui->width, ui->height);
    InputState input = dialogs_input_state(ui->dialogs, &for_dialogs.layout);
    const TypedRule *typed = &ui->typed_rule;
    const bool shows_letter = ui->digits.text[0] && typed->lettered[0] && typed->first_key_was_idle;
    input.digits = shows_letter ? typed->lettered : ui->digits.text;
    input.typed_rule = typed_rule_text(typed);
    input.messages_are_fading = ui->message_fade.is_faint;
    input.has_welcome = ui->welcome.is_shown && !input.covered_rows;
    input.welcome_generation = ui->welcome.generation;
    input.has_script = ui->script.script != NULL;
    screen_draw(&screen, &input);
    running_script_draw(ui, &screen);
    dialogs_draw(ui->dialogs, &for_dialogs);
}
