/* Converts between keys and their names. */
#include "tlife/input/key.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    Key key;
} KeyName;

/* If a key has several names, the first is the one that is shown. */
static const KeyName names[] = {
    {"Space", ' '},
    {"Enter", K_ENTER},
    {"Return", K_ENTER},
    {"Esc", K_ESCAPE},
    {"Escape", K_ESCAPE},
    {"Tab", K_TAB},
    {"Backspace", K_BACKSPACE},
    {"Delete", K_DELETE},
    {"Del", K_DELETE},
    {"Insert", K_INSERT},
    {"Up", K_UP},
    {"Down", K_DOWN},
    {"Left", K_LEFT},
    {"Right", K_RIGHT},
    {"Home", K_HOME},
    {"End", K_END},
    {"PageUp", K_PAGE_UP},
    {"PgUp", K_PAGE_UP},
    {"PageDown", K_PAGE_DOWN},
    {"PgDn", K_PAGE_DOWN},
};

static const KeyName modifiers[] = {{"Ctrl", KEY_WITH_CTRL},
                                    {"C", KEY_WITH_CTRL},
                                    {"Shift", KEY_WITH_SHIFT},
                                    {"S", KEY_WITH_SHIFT}};

bool key_is_text(Key key)
{
    return text_is_printable(key);
}

static KeyText bare_text(Key key)
{
    KeyText result = {""};
    for (size_t i = LENGTH(names); i-- > 0;)
        if (names[i].key == key)
            text_copy(result.text, sizeof result.text, names[i].name);
    if (key >= K_F1 && key <= K_LAST)
        snprintf(result.text, sizeof result.text, "F%d", (int)(key - K_F1 + 1));
    else if (!result.text[0] && key_is_text(key))
        utf8_encode(key, result.text);
    return result;
}

KeyText key_text(Key key)
{
    Key bare = key & ~(Key)KEY_MODIFIERS;
    if (key & KEY_WITH_CTRL && bare >= 'a' && bare <= 'z')
        bare -= 'a' - 'A';
    KeyText result;
    snprintf(result.text, sizeof result.text, "%s%s%.16s", key & KEY_WITH_CTRL ? "Ctrl-" : "",
             key & KEY_WITH_SHIFT ? "Shift-" : "", bare_text(bare).text);
    return result;
}

static Key read_modifiers(const char **text)
{
    for (size_t i = 0; i < LENGTH(modifiers); i++) {
        const size_t length = strlen(modifiers[i].name);
        if (strncasecmp(*text, modifiers[i].name, length) != 0)
            continue;
        const char *after = *text + length;
        if ((after[0] == '-' || after[0] == '+') && after[1]) {
            *text = after + 1;
            return modifiers[i].key | read_modifiers(text);
        }
    }
    return 0;
}

/* Reads the name of a key that has no modifiers. Returns 0 if it is not one. */
static Key read_bare(const char *text)
{
    for (size_t i = 0; i < LENGTH(names); i++)
        if (strcasecmp(text, names[i].name) == 0)
            return names[i].key;
    for (Key key = K_F1; key <= K_LAST; key++)
        if (strcasecmp(text, bare_text(key).text) == 0)
            return key;
    const Key character = *text ? utf8_next(&text) : 0;
    return key_is_text(character) && !*text ? character : 0;
}

bool key_parse(const char *text, Key *key, Error *error)
{
    const char *rest = text;
    Key with = read_modifiers(&rest);
    Key bare = read_bare(rest);
    if (!bare)
        return error_set(error, "'%.40s' is not a key such as x, Space, Ctrl-R, Shift-Left or F5",
                         text);
    /*
     * A terminal sends Ctrl with a letter in one case only, and Shift with a letter as its capital.
     */
    const Key lower = bare | ('a' - 'A');
    if (with && lower >= 'a' && lower <= 'z') {
        bare = with & KEY_WITH_CTRL ? lower : lower - ('a' - 'A');
        with &= KEY_WITH_CTRL;
    }
    *key = with | bare;
    return true;
}
