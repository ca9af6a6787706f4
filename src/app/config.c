/* The config file: a command on each line. */
#include "editor.h"

#include "tlife/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line that takes longer goes on behind the first picture. */
#define PATIENCE SECOND

static void set_context(App *app, long number)
{
    Path path = {"config"};
    Error ignored;
    path_in_user_folder(&path, FOLDER_CONFIG, "config", &ignored);
    snprintf(app->messages.context, sizeof app->messages.context,
             "%.150s:%ld: ", path_abbreviated(path.text).text, number);
}

/* The command that a line runs in the end, seeing through `set`. */
static const Command *command_of(const char *line, Error *error)
{
    char copy[LINE_SIZE], setting[LINE_SIZE];
    Call call;
    text_copy(copy, sizeof copy, line);
    if (!command_parse(copy, &call, error))
        return NULL;
    if (strcmp(call.command->name, "set") != 0)
        return call.command;
    text_copy(setting, strcspn(call.text, " \t=") + 1, call.text);
    return command_find(setting) ? command_find(setting) : call.command;
}

static bool is_listed(const char *names, const char *name)
{
    for (; *names; names += strcspn(names, " ") + 1)
        if (text_starts_with(names, name) && names[strlen(name)] == ' ')
            return true;
    return false;
}

static void take_line(App *app, const char *line, long number, const char *overridden)
{
    Error error;
    set_context(app, number);
    const Command *command = command_of(line, &error);
    if (!command) {
        message_fail(app, &error);
    } else if (is_listed(overridden, command->name)) {
        return;
    } else if (command->flags & PERSONAL) {
        app_command(app, "%s", line);
    } else {
        buffer_printf(&app->postponed, "%ld %s", number, line);
        buffer_add_char(&app->postponed, '\0');
    }
}

static void read_lines(App *app, FILE *file, const char *overridden)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = NULL;
    size_t capacity = 0;
    for (long number = 1; getline(&text, &capacity, file) >= 0; number++) {
        const size_t mark = text_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
        const char *line = text_trim(text + mark);
        if (line[0] && line[0] != '#')
            take_line(app, line, number, overridden);
    }
    free(text);
    app->messages.context[0] = '\0';
}

void app_configure(App *app, const char *overridden)
{
    Path path;
    Error error;
    if (!path_in_user_folder(&path, FOLDER_CONFIG, "config", &error))
        return;
    FILE *file = fopen(path.text, "r");
    if (file)
        read_lines(app, file, overridden);
    if (file ? ferror(file) : errno != ENOENT && errno != ENOTDIR) {
        error_from_errno(&error, "cannot read %s", path_abbreviated(path.text).text);
        message_fail(app, &error);
    }
    if (file)
        fclose(file);
}

void config_run_postponed(App *app)
{
    const char *end = buffer_text(&app->postponed) + app->postponed.length;
    for (const char *at = buffer_text(&app->postponed); at < end; at += strlen(at) + 1) {
        char *line;
        set_context(app, strtol(at, &line, 10));
        app_command(app, "%s", line);
        app_settle(app, PATIENCE);
    }
    app->messages.context[0] = '\0';
    buffer_free(&app->postponed);
    message_dismiss_plain(app);
}
