/* Connects a script to the editor's dialogs, keys and messages. */
#include "running_script.h"

#include "results.h"
#include "ui_internal.h"

#include "tlife/board/view.h"
#include "tlife/commands/command.h"
#include "tlife/dialogs/script_question.h"
#include "tlife/input/key.h"
#include "tlife/screen/hints.h"

#include <string.h>

static bool ask(void *context, const ScriptQuestion *question, Error *error)
{
    Ui *ui = context;
    return dialogs_ask_for_script(ui->dialogs, ui->script.script, question, error);
}

static const Command *command_for(const Ui *ui, Key key)
{
    const char *line = editor_line_for(ui->editor, key);
    Request request;
    Error ignored;
    return line && request_parse(line, &request, &ignored) &&
                   request_expand_set(&request, &ignored) && request.name
               ? command_find(request.name)
               : NULL;
}

/* Runs the key's command if that changes only the view, the cursor or the drawing state. */
static bool run_if_harmless(Ui *ui, Key key)
{
    const Command *command = command_for(ui, key);
    if (!command)
        return false;
    const Topic topic = command->topic;
    const bool only_looks = command->flags & COMMAND_NO_WORLD &&
                            (topic == TOPIC_VIEW || topic == TOPIC_DISPLAY || topic == TOPIC_DRAW);
    if (!only_looks && strcmp(command->name, "ink") != 0)
        return false;
    results_run_line(ui, editor_line_for(ui->editor, key), 0);
    return true;
}

static void press_key(void *ui, Key key)
{
    run_if_harmless(ui, key);
}

bool running_script_start(Ui *ui, const char *path, const Requester *asker, Error *error)
{
    RunningScript *running = &ui->script;
    if (running->script)
        return error_set(error, "a script is running already");
    const ScriptOwner owner = {ask, press_key, .context = ui};
    /* Only the scripts that the command line names are given its words. */
    const ScriptInput input =
        ui->startup.is_running ? ui->startup.remaining.script_input : (ScriptInput){0};
    *running = (RunningScript){script_start(ui->editor, path, &input, &owner, error),
                               asker ? *asker : results_requester(ui), .busy_since = ui->now};
    ui->welcome.is_shown &= !running->script;
    return running->script != NULL;
}

static void finish(Ui *ui)
{
    const RunningScript ended = ui->script;
    Result result = {.page.title = "The script's output"};
    result.kind = script_succeeded(ended.script, &result.error) ? RESULT_DONE : RESULT_FAILED;
    /* A single line has been shown as a message. */
    const char *output = script_output(ended.script), *line_end = strchr(output, '\n');
    if (line_end && line_end[1])
        text_page_add_lines(&result.page, output);
    else if (!line_end && output[0])
        message_add(editor_mutable_messages(ui->editor), MESSAGE_PLAIN, "%s", output);
    if (ui->startup.is_running)
        ui->startup.remaining.script_input.answers = script_unused_answers(ended.script);
    script_destroy(ended.script);
    ui->script = (RunningScript){0};

    Error error;
    if (result.page.count > 0 && !dialogs_show_page(ui->dialogs, &result.page, &error))
        message_add_error(editor_mutable_messages(ui->editor), &error);
    text_page_free(&result.page);
    ended.asker.receive(ended.asker.context, &(Request){.name = "script"}, &result);
}

void running_script_update(Ui *ui)
{
    RunningScript *running = &ui->script;
    if (!running->script)
        return;
    if (dialogs_are_open(ui->dialogs))
        running->busy_since = ui->now;
    script_update(running->script, ui->now);
    if (script_has_ended(running->script))
        finish(ui);
}

bool running_script_has_input(const Ui *ui)
{
    return ui->script.script && !dialogs_are_open(ui->dialogs);
}

static bool is_slow(const Ui *ui)
{
    return ui->now - ui->script.busy_since >= SLOW_AFTER;
}

static void explain(Ui *ui)
{
    message_add(editor_mutable_messages(ui->editor), MESSAGE_PLAIN,
                "A script is running. Press Esc to stop it.");
}

/* The left button, which would draw, only moves the cursor. */
static void handle_mouse(Ui *ui, const Mouse *mouse)
{
    Script *script = ui->script.script;
    Board *board = editor_mutable_board(ui->editor);
    const bool is_wheel = mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN;
    const bool is_on_board = area_has(board_viewport(board)->area, mouse->x, mouse->y);
    Point cell;
    const bool is_on_grid = mouse_cell_under(board_viewport(board), mouse, &cell) && is_on_board;
    if (mouse->action == MOUSE_MOVE) {
        if (is_on_grid)
            script_send_mouse(script, mouse, cell);
        return;
    }
    if (script_wants_events(script) && (is_on_grid || mouse->action != MOUSE_PRESS))
        script_send_mouse(script, mouse, cell);
    if (is_on_board && (is_wheel ? !script_wants_events(script) : mouse->button != BUTTON_LEFT))
        mouse_handle(ui, mouse);
    else if (is_on_grid && !is_wheel)
        board_set_cursor(board, cell);
}

static bool asks_to_stop(const Ui *ui, const Event *event)
{
    const Mouse *mouse = &event->mouse;
    const Hotspot *hotspot = event->kind == EVENT_MOUSE && mouse->action == MOUSE_PRESS
                                 ? hotspots_find(&ui->hotspots, mouse->x, mouse->y)
                                 : NULL;
    const Key key = hotspot ? hotspot->key : event_key(event);
    return key == K_ESCAPE || key == KEY_INTERRUPT;
}

bool running_script_handle_event(Ui *ui, const Event *event)
{
    Script *script = ui->script.script;
    const Key key = event_key(event);
    const Command *command = command_for(ui, key);
    const bool wants_events = script_wants_events(script);
    if (asks_to_stop(ui, event)) {
        script_stop(script);
        return true;
    }
    const bool is_hover = event->kind == EVENT_MOUSE && event->mouse.action == MOUSE_MOVE;
    if (!wants_events && !is_hover && !is_slow(ui))
        return false;
    if (command && strcmp(command->name, "quit") == 0 && (!wants_events || !key_is_text(key))) {
        script_stop(script);
        return false;
    }
    if (event->kind == EVENT_MOUSE)
        handle_mouse(ui, &event->mouse);
    else if (key && wants_events)
        script_send_key(script, key);
    else if (!run_if_harmless(ui, key))
        explain(ui);
    return true;
}

void running_script_draw(const Ui *ui, const Screen *screen)
{
    static const Hint hints[] = {{"stop the script", NULL, K_ESCAPE}, {0}};
    if (!running_script_has_input(ui) || !is_slow(ui))
        return;
    screen->hotspots->count = 0;
    hints_draw(screen, hints, 1);
}
