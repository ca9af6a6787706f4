/*
 * Each released key still runs the same command. This is the only file of the suite that calls
 * tlife's code, because the program has no stable way to print its bindings.
 */
#include "tlife/commands/command.h"

#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

TEST(each_released_key_runs_the_same_command)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/test/compat/fixtures/keys", source_root());
    char *text = read_file(path), *rest;
    Keymap keymap = {0};
    Error error;
    assert_ok(commands_bind_default_keys(&keymap, &error), error);
    int count = 0;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char place[16], name[32], released[64];
        Key key;
        ck_assert_int_eq(sscanf(line, "%15s %31s %63[^\n]", place, name, released), 3);
        assert_ok(key_parse(name, &key, &error), error);
        const KeyContext context = strcmp(place, "select") == 0  ? CONTEXT_SELECT
                                   : strcmp(place, "paste") == 0 ? CONTEXT_PASTE
                                                                 : CONTEXT_BOARD;
        const char *bound = keymap_lookup(&keymap, context, key);
        ck_assert_msg(bound && strcmp(bound, released) == 0, "%s %s ran '%s', and now runs '%s'",
                      place, name, released, bound ? bound : "");
        count++;
    }
    ck_assert_int_gt(count, 0);
    keymap_free(&keymap);
    free(text);
}
