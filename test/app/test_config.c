/* The config file, key bindings, and the help that follows them. */
#include "support/driver.h"

#include "app/editor.h"

#include <stdlib.h>

#define CONFIG ".config/tlife/config"

TEST(the_first_released_config_still_applies)
{
    Path fixture;
    Error error;
    assert_ok(path_format(&fixture, &error, "%s/test/app/fixtures/config", source_root()), error);
    char *text = read_file(fixture.text);
    write_file(CONFIG, text);
    free(text);

    App *app = editor_open(NULL);
    assert_hides(app, "config:");
    assert_shows(app, "23/36 B36/S23  torus 78x38  20/s  dense  small");
    ck_assert(app->look.grid && app->look.colouring.kind == COLOURING_AGE && app->density == 0.5);
    ck_assert_str_eq(theme_name(app->look.theme), "amber");
    editor_type(app, " 3l <Ctrl-N>q");
    assert_shows(app, "Gen 10 ");
    assert_shows(app, "The key q does nothing");
    app_destroy(app);
}

TEST(a_bad_line_is_reported_and_the_rest_apply)
{
    write_file(CONFIG, "\xEF\xBB\xBF# mine\r\nset delay 500\r\n\r\nfrobnicate\r\nrule 9/9\r\n"
                       "  bind z nonsense\r\nset scale large");
    App *app = editor_open(NULL);
    assert_shows(app, "config:4: unknown command 'frobnicate'");
    assert_shows(app, "config:5: ");
    assert_shows(app, "config:6: unknown command 'nonsense'");
    assert_shows(app, " 2/s  dense  large");
    app_destroy(app);
}

TEST(help_and_hints_show_the_keys_as_bound)
{
    App *app = editor_open(NULL);
    editor_type(app, "?");
    assert_shows(app, "Ten keys to begin with");
    editor_type(app, "<Esc>:unbind s\n:bind F2 save\n");
    assert_shows(app, "F2 save");
    editor_type(app, "?");
    assert_shows(app, "F2              save");
    app_resize(app, 100, 300);
    for (size_t i = 0; command_at(i); i++)
        assert_shows(app, command_at(i)->name);
    assert_shows(app, "Shift-Left H      (:left 8)");
    app_destroy(app);
}

TEST(no_default_key_or_name_is_claimed_twice)
{
    Keymap keymap;
    Error error;
    assert_ok(keymap_create(&keymap, &error), error);
    size_t keys = 0;
    for (size_t i = 0; command_at(i); i++) {
        ck_assert_ptr_eq(command_find(command_at(i)->name), command_at(i));
        for (const char *at = command_at(i)->keys; *at; at++)
            keys += at[1] == ' ' || at[1] == '\0';
    }
    ck_assert_uint_eq(keymap.count, keys);
    for (size_t i = 0; i < keymap.count; i++) {
        Key key;
        assert_ok(key_parse(key_text(keymap.bindings[i].key).text, &key, &error), error);
        ck_assert_uint_eq(key, keymap.bindings[i].key);
    }
    keymap_free(&keymap);
}
