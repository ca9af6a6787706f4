/* Completes command lines from the command table. */
#include "completers.h"

#include "tlife/base/text.h"
#include "tlife/commands/command.h"

#include <string.h>

void command_complete_arguments(const Command *command, Completions *completions)
{
    if (command->complete) {
        command->complete(completions);
        return;
    }
    char words[128], *rest;
    text_copy(words, sizeof words, command->arguments);
    for (char *word = strtok_r(words, "[|]", &rest); word; word = strtok_r(NULL, "[|]", &rest))
        if (word[0] >= 'a' && word[0] <= 'z')
            completions_offer(completions, word);
}

void complete_command_line(Completions *completions)
{
    const char *typed = completions_typed(completions);
    const size_t length = strcspn(typed, " !");
    if (!typed[length]) {
        for (size_t i = 0; command_at(i); i++)
            completions_offer(completions, command_at(i)->name);
        return;
    }
    char name[64];
    text_copy_part(name, sizeof name, typed, length);
    completions->start += length + strspn(typed + length, " !");
    if (command_find(name))
        command_complete_arguments(command_find(name), completions);
}

void complete_setting(Completions *completions)
{
    if (strchr(completions_typed(completions), ' ')) {
        complete_command_line(completions);
        return;
    }
    for (size_t i = 0; command_at(i); i++)
        if (command_at(i)->flags & COMMAND_SETTING)
            completions_offer(completions, command_at(i)->name);
}

void complete_binding(Completions *completions)
{
    const char *typed = completions_typed(completions), *space = strchr(typed, ' ');
    if (space) {
        completions->start += (size_t)(space - typed) + strspn(space, " ");
        complete_command_line(completions);
    }
}
