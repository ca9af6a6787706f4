/* Reads command lines and runs them. */
#include "command.h"

#include "editor.h"

#include "tlife/base/memory.h"
#include "tlife/base/suggest.h"
#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const Command *command_find(const char *name)
{
    static const char *const synonyms[][2] = {
        {"q", "quit"},
        {"exit", "quit"},
        {"w", "save"},
        {"e", "open"},
        {"load", "open"},
        {"coloring", "colouring"},
        {"center", "centre"},
        {"neighbors", "neighbours"},
        {"colourize", "colorize"},
    };
    for (size_t i = 0; i < LENGTH(synonyms); i++)
        if (strcasecmp(name, synonyms[i][0]) == 0)
            name = synonyms[i][1];
    for (size_t i = 0; command_at(i); i++)
        if (strcasecmp(command_at(i)->name, name) == 0)
            return command_at(i);
    return NULL;
}

bool command_is_for_guests(const Command *command)
{
    return command->flags & (PERSONAL | FOR_GUESTS);
}

static bool refuse_name(const char *name, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; command_at(i); i++)
        suggestion_offer(&suggestion, command_at(i)->name);
    return error_set(error, "unknown command '%.40s'%s", name,
                     suggestion_text(&suggestion, "").text);
}

bool command_parse(char *line, Call *call, Error *error)
{
    char *name = text_trim(line + strspn(line, " \t:"));
    char *end = name + strcspn(name, " \t!");
    *call = (Call){.force = *end == '!', .text = text_trim(end + (*end != '\0'))};
    *end = '\0';
    const Command *command = call->command = command_find(name);
    if (!command)
        return refuse_name(name, error);
    if (call->text[0] && !command->arguments[0])
        return error_set(error, "'%s' takes no argument", command->name);
    if (!call->text[0] && command->arguments[0] && command->arguments[0] != '[')
        return error_set(error, "usage: %s %s", command->name, command->arguments);
    return true;
}

/* A call that waits its turn behind the tasks in flight. */
typedef struct {
    Task task;
    Call call;
    char text[LINE_SIZE];
} Waiting;

static bool nothing(Task *task, World *world, Error *error)
{
    (void)task, (void)world, (void)error;
    return true;
}

static void call_at_last(App *app, Task *task)
{
    Waiting *waiting = (Waiting *)task;
    Error error;
    waiting->call.text = waiting->text;
    waiting->call.has_waited = true;
    if (!waiting->call.command->run(app, &waiting->call, &error))
        message_fail(app, &error);
}

bool command_wait_in_line(App *app, const Call *call, Error *error)
{
    Waiting waiting = {{.work = nothing, .done = call_at_last, .holds_input = true}, *call, ""};
    text_copy(waiting.text, sizeof waiting.text, call->text);
    return task_submit(app, &waiting.task, sizeof waiting, error);
}

bool command_run(App *app, const char *line, uint64_t count, Error *error)
{
    char copy[LINE_SIZE];
    Call call;
    if (!text_copy(copy, sizeof copy, line))
        return error_set(error, "the command is too long");
    if (!copy[strspn(copy, " \t:")])
        return true;
    if (!command_parse(copy, &call, error))
        return false;
    call.count = count;

    const unsigned flags = call.command->flags;
    if (party_is_guest(app) && !command_is_for_guests(call.command))
        return error_set(error, "only the host can do that (%s)", call.command->name);
    if (!app->runner && !app->party && !(flags & PERSONAL))
        return error_set(error, "'%s' needs a board", call.command->name);
    /* What only looks does not wait for a long run to end. */
    const bool only_looks = flags & PERSONAL || (flags & ASKS && !call.text[0]);
    if (flags & PATIENT && app->tasks && !(only_looks && tasks_slow(app)))
        return command_wait_in_line(app, &call, error);
    return call.command->run(app, &call, error);
}

void app_command(App *app, const char *format, ...)
{
    char line[LINE_SIZE + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Error error;
    if (!command_run(app, line, 0, &error))
        message_fail(app, &error);
}

void command_complete_arguments(const Command *command, Completions *completions)
{
    if (command->complete) {
        command->complete(completions);
        return;
    }
    char words[COMMAND_LINE_SIZE], *rest;
    text_copy(words, sizeof words, command->arguments);
    for (char *word = strtok_r(words, "[|]", &rest); word; word = strtok_r(NULL, "[|]", &rest))
        if (word[0] >= 'a' && word[0] <= 'z')
            completions_offer(completions, word);
}

void complete_command_line(Completions *completions)
{
    const char *word = completions_word(completions);
    const size_t length = strcspn(word, " !");
    if (!word[length]) {
        for (size_t i = 0; command_at(i); i++)
            completions_offer(completions, command_at(i)->name);
        return;
    }
    char name[COMMAND_LINE_SIZE];
    text_copy_part(name, sizeof name, word, length);
    completions->start += length + strspn(word + length, " !");
    if (command_find(name))
        command_complete_arguments(command_find(name), completions);
}

bool call_amount(const Call *call, uint64_t *amount, Error *error)
{
    uint64_t each = 1;
    if (call->text[0] && !number_parse_count(call->text, GENERATION_LIMIT, &each, error))
        return false;
    *amount = (uint64_t)MIN((uint128)each * MAX(call->count, 1), GENERATION_LIMIT);
    return true;
}

bool call_refuse(const Call *call, Error *error)
{
    return error_set(error, "'%s' takes %s, not '%.40s'", call->command->name,
                     call->command->arguments, call->text);
}

bool call_switch(const Call *call, bool *value, Error *error)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    if (!call->text[0]) {
        *value = !*value;
        return true;
    }
    for (size_t i = 0; i < LENGTH(words); i++) {
        if (strcasecmp(call->text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return call_refuse(call, error);
}
