/* Runs the lines of -c in the editor without blocking it, and then -g and play. */
#include "startup_lines.h"

#include "results.h"
#include "ui_internal.h"

#include "tlife/board/task.h"

#include <stdio.h>

static bool has_remaining(const StartupLines *startup)
{
    const StartupCommands *remaining = &startup->remaining;
    return remaining->line_count > 0 || remaining->generations > 0 || remaining->plays;
}

static bool awaits_answer(const Ui *ui)
{
    return ui->startup.has_asked && dialogs_are_open(ui->dialogs);
}

bool startup_lines_block_input(const Ui *ui)
{
    return has_remaining(&ui->startup) && !awaits_answer(ui);
}

static void receive(void *context, const Request *request, Result *result)
{
    Ui *ui = context;
    StartupLines *startup = &ui->startup;
    startup->is_running = false;
    startup->has_asked = result->kind == RESULT_QUESTION;
    /* Later lines rely on this one, and a `save!` among them could overwrite a good file. */
    if (result->kind == RESULT_FAILED) {
        if (startup->remaining.line_count > 0)
            message_add(editor_mutable_messages(ui->editor), MESSAGE_WARNING,
                        "The remaining -c commands were not run.");
        startup->remaining = (StartupCommands){0};
    }
    results_show(ui, request, result);
}

static void run_next_line(Ui *ui)
{
    StartupLines *startup = &ui->startup;
    const char *line = *startup->remaining.lines++;
    char origin[80];
    snprintf(origin, sizeof origin, "-c '%.60s'", line);
    startup->remaining.line_count--;
    startup->is_running = true;
    command_run_line(ui->editor, line, origin, (Requester){receive, ui});
}

/* Neither is waited for, so that the user can look around during a long jump. */
static void step_and_play(Ui *ui)
{
    const StartupCommands last = ui->startup.remaining;
    ui->startup.remaining = (StartupCommands){0};
    if (last.generations)
        results_run_line(ui, "step", last.generations);
    if (last.plays)
        results_run_line(ui, "play", 0);
}

void startup_lines_continue(Ui *ui)
{
    StartupLines *startup = &ui->startup;
    /* The answer to a question is a command of its own, which may go on to ask another. */
    while (has_remaining(startup) && !startup->is_running && !awaits_answer(ui) &&
           !(startup->has_asked && board_blocks_input(editor_board(ui->editor))) &&
           !editor_has_quit(ui->editor)) {
        if (startup->remaining.line_count > 0)
            run_next_line(ui);
        else
            step_and_play(ui);
    }
}

void ui_run_startup_commands(Ui *ui, const StartupCommands *commands)
{
    ui->startup.remaining = *commands;
    startup_lines_continue(ui);
}
