/* Commands that change what a key does. */
#include "handlers.h"

#include "../call.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

bool cmd_bind(Call *call, Error *error)
{
    const size_t key_length = strcspn(call->argument, " \t");
    char key[BINDING_LINE_SIZE], line[LINE_SIZE + BINDING_LINE_SIZE];
    Request bound;
    text_copy_part(key, sizeof key, call->argument, key_length);
    if (!request_parse(call->argument + key_length, &bound, error))
        return false;
    if (!bound.name)
        return error_set(error, "usage: bind KEY COMMAND");
    /* The line is stored in its standard spelling, by which the hints and the help find its key. */
    snprintf(line, sizeof line, "%s%s%s%s", bound.name, bound.force ? "!" : "",
             bound.argument[0] ? " " : "", bound.argument);
    return keymap_bind(editor_mutable_keymap(call->editor), key, line, error);
}

bool cmd_unbind(Call *call, Error *error)
{
    return keymap_bind(editor_mutable_keymap(call->editor), call->argument, "", error);
}
