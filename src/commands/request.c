/* Splits command lines into requests. */
#include "tlife/commands/request.h"

#include "tlife/base/suggest.h"
#include "tlife/base/text.h"
#include "tlife/commands/command.h"

#include <string.h>

Request request_make(const char *name, const char *argument)
{
    Request request = {.name = name};
    text_copy(request.argument, sizeof request.argument, argument);
    return request;
}

static bool refuse_unknown_name(const char *name, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; command_at(i); i++)
        suggestion_offer(&suggestion, command_at(i)->name);
    return error_set(error, "unknown command '%.40s'%s", name,
                     suggestion_text(&suggestion, "").text);
}

bool request_parse(const char *line, Request *request, Error *error)
{
    char copy[LINE_SIZE];
    *request = (Request){.name = NULL};
    if (!text_copy(copy, sizeof copy, line))
        return error_set(error, "the command is too long");
    char *name = text_trim(copy + strspn(copy, " \t:"));
    if (!name[0])
        return true;
    char *name_end = name + strcspn(name, " \t!");
    const bool force = *name_end == '!';
    const char *argument = text_trim(name_end + (*name_end != '\0'));
    *name_end = '\0';

    const Command *command = command_find(name);
    if (!command)
        return refuse_unknown_name(name, error);
    if (argument[0] && !command->arguments[0])
        return error_set(error, "'%s' takes no argument", command->name);
    if (!argument[0] && command->arguments[0] && command->arguments[0] != '[')
        return error_set(error, "usage: %s %s", command->name, command->arguments);
    *request = request_make(command->name, argument);
    request->force = force;
    return true;
}

bool request_expand_set(Request *request, Error *error)
{
    static const char separators[] = " \t=";
    if (!request->name || strcmp(request->name, "set") != 0)
        return true;
    char name[64], value[LINE_SIZE];
    const size_t length = strcspn(request->argument, separators);
    const char *rest = request->argument + length;
    text_copy_part(name, sizeof name, request->argument, length);
    text_copy(value, sizeof value, rest + strspn(rest, separators));

    const Command *setting = command_find(name);
    if (!setting || !(setting->flags & COMMAND_SETTING))
        return error_set(error, "unknown setting '%.40s'; 'man tlife-commands' lists them", name);
    if (!value[0] && strcmp(setting->arguments, "[on|off]") != 0)
        return error_set(error, "usage: set %s %s", setting->name, setting->arguments);
    request->name = setting->name;
    request->count = 0;
    text_copy(request->argument, sizeof request->argument, value[0] ? value : "on");
    return true;
}
