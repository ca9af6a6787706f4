/* Reads the config file, which has one command on each line. */
#include "config.h"

#include "results.h"
#include "ui_internal.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/board/task.h"
#include "tlife/commands/command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first frame waits this long for a line. A slower one goes on in the background. */
#define LONGEST_WAIT SECOND

static void run_line(Ui *ui, long number, const char *text)
{
    Path path = {"config"};
    Error ignored;
    char origin[200];
    path_in_user_folder(&path, FOLDER_CONFIG, "config", &ignored);
    snprintf(origin, sizeof origin, "%.150s:%ld", path_abbreviated(path.text).text, number);
    command_run_line(ui->editor, text, origin, results_requester(ui));
    if (board_has_tasks(editor_board(ui->editor)))
        ui_settle(ui, clock_now() + LONGEST_WAIT);
}

static void postpone_line(Ui *ui, long number, const char *text)
{
    ConfigLine *lines =
        memory_grow(ui->postponed, &ui->postponed_capacity, ui->postponed_count + 1, sizeof *lines);
    if (lines)
        ui->postponed = lines;
    char *copy = lines ? memory_copy_text(text) : NULL;
    if (!copy) {
        Error error;
        error_no_memory(&error);
        message_add_error(editor_mutable_messages(ui->editor), &error);
        return;
    }
    lines[ui->postponed_count++] = (ConfigLine){number, copy};
}

/* The command that a line would run, seeing through `set`, or NULL if the line is bad or empty. */
static const Command *command_of(const char *text)
{
    Request request;
    Error ignored;
    const bool is_good = request_parse(text, &request, &ignored) &&
                         request_expand_set(&request, &ignored) && request.name;
    return is_good ? command_find(request.name) : NULL;
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static void read_lines(Ui *ui, FILE *file, const char *const *skipped, size_t skipped_count)
{
    char *line = NULL;
    size_t capacity = 0;
    for (long number = 1; getline(&line, &capacity, file) >= 0; number++) {
        const char *text = text_trim(line + byte_order_mark_length(line, strlen(line)));
        if (!text[0] || text[0] == '#')
            continue;
        const Command *command = command_of(text);
        if (command && is_among(command->name, skipped, skipped_count))
            continue;
        /* A bad line is run too, so that it fails with the usual message. */
        if (!command || command->flags & COMMAND_NO_WORLD)
            run_line(ui, number, text);
        else
            postpone_line(ui, number, text);
    }
    free(line);
}

void ui_read_config(Ui *ui, const char *const *skipped, size_t skipped_count)
{
    Path path;
    Error error;
    if (!path_in_user_folder(&path, FOLDER_CONFIG, "config", &error))
        return;
    FILE *file = fopen(path.text, "r");
    if (file)
        read_lines(ui, file, skipped, skipped_count);
    if (file ? ferror(file) : errno != ENOENT && errno != ENOTDIR) {
        error_from_errno(&error, "cannot read %s", path_abbreviated(path.text).text);
        message_add_error(editor_mutable_messages(ui->editor), &error);
    }
    if (file)
        fclose(file);
}

void config_run_postponed(Ui *ui)
{
    for (size_t i = 0; i < ui->postponed_count; i++)
        run_line(ui, ui->postponed[i].number, ui->postponed[i].text);
    config_free_postponed(ui);
}

void config_free_postponed(Ui *ui)
{
    for (size_t i = 0; i < ui->postponed_count; i++)
        free(ui->postponed[i].text);
    free(ui->postponed);
    ui->postponed = NULL;
    ui->postponed_count = ui->postponed_capacity = 0;
}
