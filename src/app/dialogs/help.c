/* The help page, made from the command table and the keys as they are bound. */
#include "dialogs.h"

#include "../commands/commands.h"

#include "tlife/base/memory.h"

#include <string.h>

static void add_first_keys(Page *page, const Keymap *keymap)
{
    static const char *const first[][2] = {
        {"toggle", "bring a cell to life or kill it; or click, or drag"},
        {"play-pause", "play, or pause"},
        {"step", "advance one generation"},
        {"revert", "revert to the starting position"},
        {"undo", "undo"},
        {"rule", "change the rule; or just type one, such as 23/3"},
        {"save", "save"},
        {"open", "open a saved grid, or a pattern from the library"},
        {"quit", "quit"},
    };
    page_heading(page, "Ten keys to begin with");
    const KeyText left = keymap_name(keymap, CONTEXT_BOARD, "left");
    page_add(page, strcmp(left.text, "Left") == 0 ? "Arrows" : left.text, "move the cursor");
    for (size_t i = 0; i < LENGTH(first); i++)
        page_add(page, keymap_name(keymap, CONTEXT_BOARD, first[i][0]).text, "%s", first[i][1]);
    page_text(page, "");
    page_text(page, "New to Life? Close this and type :tour for a short guided walk.");
    page_text(page, "Every key and command follows. A number before a key repeats it, as in 30n. "
                    "The wheel zooms and the right button pans. Esc leaves any mode.");
}

static void add_guest_note(Page *page)
{
    page_heading(page, "You are a guest");
    page_text(page, "The host plays, pauses and edits; the view is your own. These are the keys "
                    "and commands that you have. Drawing needs the host's leave.");
}

/* What follows the command's name in a binding, or NULL if it runs another. */
static const char *arguments_of(const Binding *binding, const Command *command)
{
    const size_t length = strcspn(binding->line, " !");
    const bool runs_it =
        length == strlen(command->name) && strncmp(binding->line, command->name, length) == 0;
    return runs_it ? binding->line + length : NULL;
}

/* Lists the keys bound to `command` with just these arguments. False if there are none. */
static bool list_keys(Buffer *keys, const Keymap *keymap, const Command *command,
                      const char *arguments)
{
    buffer_clear(keys);
    for (size_t i = 0; i < keymap->count; i++) {
        const Binding *binding = &keymap->bindings[i];
        const char *bound = arguments_of(binding, command);
        if (bound && strcmp(bound, arguments) == 0)
            buffer_printf(keys, "%s%s%s", keys->length ? " " : "",
                          keymap_context_prefix(binding->context), key_text(binding->key).text);
    }
    return keys->length > 0;
}

static bool is_first_of_its_line(const Keymap *keymap, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(keymap->bindings[i].line, keymap->bindings[index].line) == 0)
            return false;
    return true;
}

static void add_command(Page *page, const Keymap *keymap, const Command *command)
{
    Buffer keys = {0};
    const bool has_keys = list_keys(&keys, keymap, command, "");
    if (!has_keys)
        buffer_printf(&keys, ":%s", command->name);
    if (!has_keys && !command->arguments[0])
        page_add(page, buffer_text(&keys), "%s", command->summary);
    else
        page_add(page, buffer_text(&keys), "%s  (:%s%s%s)", command->summary, command->name,
                 command->arguments[0] ? " " : "", command->arguments);
    for (size_t i = 0; i < keymap->count; i++) {
        const char *arguments = arguments_of(&keymap->bindings[i], command);
        if (arguments && arguments[0] && is_first_of_its_line(keymap, i) &&
            list_keys(&keys, keymap, command, arguments))
            page_add(page, buffer_text(&keys), "  (:%s)", keymap->bindings[i].line);
    }
    buffer_free(&keys);
}

static void add_topic(Page *page, const App *app, Topic topic)
{
    bool has_heading = false;
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (command->topic != topic || (party_is_guest(app) && !command_is_for_guests(command)))
            continue;
        if (!has_heading)
            page_heading(page, topic_title(topic));
        has_heading = true;
        add_command(page, &app->keymap, command);
    }
}

bool cmd_help(App *app, const Call *call, Error *error)
{
    (void)call, (void)error;
    Page page = {0};
    if (party_is_guest(app))
        add_guest_note(&page);
    else
        add_first_keys(&page, &app->keymap);
    /* In a hosted game, its own commands are the likeliest to be looked for. */
    if (app->party)
        add_topic(&page, app, TOPIC_PARTY);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (!app->party || topic != TOPIC_PARTY)
            add_topic(&page, app, topic);
    page_show(app, "Help", &page);
    return true;
}
