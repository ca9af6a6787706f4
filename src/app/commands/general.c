/* Commands about commands. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

bool cmd_command(App *app, const Call *call, Error *error)
{
    (void)call;
    return prompt_open(app, &(Prompt){.label = "", .describe = command_describe_line}, error);
}

/* Copies the first word, which `separators` end, and returns what follows them. */
static const char *split(const char *text, const char *separators, char word[COMMAND_LINE_SIZE])
{
    const size_t length = strcspn(text, separators);
    text_copy_part(word, COMMAND_LINE_SIZE, text, length);
    return text + length + strspn(text + length, separators);
}

bool cmd_set(App *app, const Call *call, Error *error)
{
    char name[COMMAND_LINE_SIZE], line[LINE_SIZE];
    const char *value = split(call->text, " \t=", name);
    const Command *setting = command_find(name);
    if (!setting || !(setting->flags & SETTING))
        return error_set(error, "there is no setting '%.40s'; Tab after ':set ' lists them", name);
    const bool is_switch = strcmp(setting->arguments, "[on|off]") == 0;
    if (!value[0] && !is_switch)
        return error_set(error, "usage: set %s %s", setting->name, setting->arguments);
    snprintf(line, sizeof line, "%s %s", setting->name, value[0] ? value : "on");
    return command_run(app, line, 0, error);
}

bool cmd_bind(App *app, const Call *call, Error *error)
{
    char key[COMMAND_LINE_SIZE], copy[LINE_SIZE], line[LINE_SIZE];
    Call bound;
    text_copy(copy, sizeof copy, split(call->text, " \t", key));
    if (!copy[0])
        return error_set(error, "usage: bind KEY COMMAND");
    if (!command_parse(copy, &bound, error))
        return false;
    /* In its usual spelling, by which hints and help find the key. */
    snprintf(line, sizeof line, "%s%s%s%s", bound.command->name, bound.force ? "!" : "",
             bound.text[0] ? " " : "", bound.text);
    return keymap_bind(&app->keymap, key, line, error);
}

bool cmd_unbind(App *app, const Call *call, Error *error)
{
    return keymap_bind(&app->keymap, call->text, "", error);
}

bool cmd_messages(App *app, const Call *call, Error *error)
{
    (void)call, (void)error;
    const Messages *messages = &app->messages;
    Page page = {0};
    for (size_t i = messages->count - MIN(messages->count, MESSAGES_KEPT); i < messages->count; i++)
        page_text(&page, messages->log[i % MESSAGES_KEPT].text);
    if (messages->count == 0)
        page_text(&page, "There have been none.");
    page_show(app, "Messages", &page);
    return true;
}
