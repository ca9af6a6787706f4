/* Writes the help page from the command table and the keys as they are bound now. */
#include "open.h"

#include "tlife/base/memory.h"
#include "tlife/board/hosted_game.h"
#include "tlife/commands/command.h"

#include <string.h>

static void add_first_keys(TextPage *page, const Keymap *keymap)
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
    text_page_add_heading(page, "Ten keys to begin with");
    const KeyText left = keymap_key_for(keymap, CONTEXT_BOARD, "left");
    text_page_add_labelled(page, strcmp(left.text, "Left") == 0 ? "Arrows" : left.text,
                           "move the cursor");
    for (size_t i = 0; i < LENGTH(first); i++)
        text_page_add_labelled(page, keymap_key_for(keymap, CONTEXT_BOARD, first[i][0]).text, "%s",
                               first[i][1]);
    text_page_add_text(page, "");
    text_page_add_text(page, "New to Life? Close this and type :tour for a short guided walk.");
    text_page_add_text(
        page, "Every key and command follows. A number before a key repeats it, as in 30n. "
              "The wheel zooms and the right button pans. Esc leaves any mode.");
}

static void add_guest_note(TextPage *page)
{
    text_page_add_heading(page, "You are a guest");
    text_page_add_text(page,
                       "The host plays, pauses and edits; the view is your own. These are the keys "
                       "and commands that you have. Drawing needs the host's leave.");
}

/* What follows the command's name in a binding, or NULL if the binding runs another command. */
static const char *arguments_of(const Binding *binding, const Command *command)
{
    const size_t length = strcspn(binding->line, " !");
    const bool runs_it =
        length == strlen(command->name) && strncmp(binding->line, command->name, length) == 0;
    return runs_it ? binding->line + length : NULL;
}

/* Puts in `keys` the keys bound to `command` with exactly these arguments. False if none is. */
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

/* Whether no earlier binding runs the same line, so that each line is listed once. */
static bool is_first_of_its_line(const Keymap *keymap, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(keymap->bindings[i].line, keymap->bindings[index].line) == 0)
            return false;
    return true;
}

/* Adds a row for the command, and one more for each argument that keys run it with. */
static void add_command(TextPage *page, const Keymap *keymap, const Command *command)
{
    Buffer keys = {0};
    const bool has_keys = list_keys(&keys, keymap, command, "");
    if (!has_keys)
        buffer_printf(&keys, ":%s", command->name);
    if (!has_keys && !command->arguments[0])
        text_page_add_labelled(page, buffer_text(&keys), "%s", command->summary);
    else
        text_page_add_labelled(page, buffer_text(&keys), "%s  (:%s%s%s)", command->summary,
                               command->name, command->arguments[0] ? " " : "", command->arguments);
    for (size_t i = 0; i < keymap->count; i++) {
        const char *arguments = arguments_of(&keymap->bindings[i], command);
        if (arguments && arguments[0] && is_first_of_its_line(keymap, i) &&
            list_keys(&keys, keymap, command, arguments))
            text_page_add_labelled(page, buffer_text(&keys), "  (:%s)", keymap->bindings[i].line);
    }
    buffer_free(&keys);
}

static void add_topic(TextPage *page, const Editor *editor, Topic topic)
{
    bool has_heading = false;
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (command->topic != topic || !command_is_permitted(command, editor_board(editor)))
            continue;
        if (!has_heading)
            text_page_add_heading(page, topic_title(topic));
        has_heading = true;
        add_command(page, editor_keymap(editor), command);
    }
}

bool help_open(DialogStack *stack, Error *error)
{
    const Editor *editor = dialogs_editor(stack);
    const bool is_in_game = board_game(editor_board(editor)) != NULL;
    TextPage page = {.title = "Help"};
    if (board_permits(editor_board(editor), PERMISSION_CONTROL))
        add_first_keys(&page, editor_keymap(editor));
    else
        add_guest_note(&page);
    /* In a hosted game, the commands of hosted games are the likeliest to be looked for. */
    if (is_in_game)
        add_topic(&page, editor, TOPIC_HOSTING);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (!is_in_game || topic != TOPIC_HOSTING)
            add_topic(&page, editor, topic);
    const bool is_shown = dialogs_show_page(stack, &page, error);
    text_page_free(&page);
    return is_shown;
}
