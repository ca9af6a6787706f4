/* The text of the help: an overview that fits one screen, and the list of all commands. */
#include "help_pages.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/board/hosted_game.h"
#include "tlife/commands/command.h"
#include "tlife/commands/request.h"

#include <string.h>

/* A row of the overview. It shows the keys of up to three command lines. */
typedef struct {
    const char *lines[3];
    const char *text;
} OverviewRow;

typedef struct {
    const char *title;
    OverviewRow rows[5];
} OverviewGroup;

/* clang-format off */
static const OverviewGroup drawing = {"Draw", {
    {{"left"}, "move the cursor"},
    {{"toggle"}, "toggle a cell (or click)"},
    {{"undo", "redo"}, "undo, redo"},
    {{"clear"}, "clear the board"},
    {{"random"}, "fill it at random"}}};
static const OverviewGroup playing = {"Play", {
    {{"play-pause"}, "play or pause"},
    {{"step", "back"}, "step forwards, step back"},
    {{"faster", "slower"}, "faster, slower"},
    {{"revert"}, "revert to the start"},
    {{"goto"}, "go to a generation"}}};
static const OverviewGroup exploring = {"Explore", {
    {{"rule"}, "choose a rule, or type 23/3"},
    {{"boundary"}, "dead, wrapped or no edges"},
    {{"identify"}, "identify the pattern"},
    {{"tour"}, "take a guided tour"}}};
static const OverviewGroup files = {"Files", {
    {{"open"}, "open or delete a pattern"},
    {{"save"}, "save as"},
    {{"quick-save"}, "save"},
    {{"quit"}, "quit"}}};
static const OverviewGroup selecting = {"Select", {
    {{"select", "select all"}, "select, select all"},
    {{"copy", "cut", "paste"}, "copy, cut, paste"},
    {{"stamp"}, "add a library pattern"}}};
static const OverviewGroup hosting = {"Hosted game", {
    {{"chat"}, "chat"},
    {{"who"}, "see who is here"},
    {{"follow"}, "follow the host's view"},
    {{"tab-copy"}, "try things on your own copy"}}};
static const OverviewGroup viewing = {"View", {
    {{"zoom-in", "zoom-out"}, "zoom in, zoom out"},
    {{"fit"}, "show all the cells"},
    {{"colouring", "theme"}, "change colours, theme"}}};
/* clang-format on */

static bool is_permitted(const Editor *editor, const char *line)
{
    Request request;
    Error ignored;
    return request_parse(line, &request, &ignored) &&
           command_is_permitted(command_find(request.name), editor_board(editor));
}

static void add_group(TextPage *page, const Editor *editor, const OverviewGroup *group)
{
    bool has_heading = false;
    Buffer keys = {0};
    for (size_t i = 0; i < LENGTH(group->rows) && group->rows[i].text; i++) {
        const OverviewRow *row = &group->rows[i];
        if (!is_permitted(editor, row->lines[0]))
            continue;
        if (!has_heading)
            text_page_add_heading(page, group->title);
        has_heading = true;
        buffer_clear(&keys);
        for (size_t n = 0; n < LENGTH(row->lines) && row->lines[n]; n++) {
            const KeyText key = keymap_key_for(editor_keymap(editor), CONTEXT_BOARD, row->lines[n]);
            buffer_printf(&keys, "%s%s", n ? " " : "",
                          strcmp(key.text, "Left") ? key.text : "Arrows");
        }
        text_page_add_labelled(page, buffer_text(&keys), "%s", row->text);
    }
    page->failed |= keys.failed;
    buffer_free(&keys);
}

void help_add_overview(TextPage *page, const Editor *editor, int column)
{
    const OverviewGroup *const last = board_game(editor_board(editor)) ? &hosting : &selecting;
    const OverviewGroup *const columns[][3] = {{&drawing, &exploring, last},
                                               {&playing, &files, &viewing}};
    for (size_t i = 0; i < LENGTH(columns[0]); i++)
        add_group(page, editor, columns[column][i]);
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

/* Whether a key that runs the command is named `word`. A letter must have the same case. */
static bool has_key_named(const Keymap *keymap, const Command *command, const char *word)
{
    for (size_t i = 0; i < keymap->count; i++) {
        if (!arguments_of(&keymap->bindings[i], command))
            continue;
        const KeyText key = key_text(keymap->bindings[i].key);
        if (word[1] ? strcasestr(key.text, word) != NULL : strcmp(key.text, word) == 0)
            return true;
    }
    return false;
}

static bool matches(const Keymap *keymap, const Command *command, const char *query)
{
    for (query += strspn(query, " :"); *query; query += strspn(query, " ")) {
        char word[64];
        const size_t length = strcspn(query, " ");
        text_copy_part(word, sizeof word, query, length);
        if (!strcasestr(command->name, word) && !strcasestr(command->arguments, word) &&
            !strcasestr(command->summary, word) && !strcasestr(topic_title(command->topic), word) &&
            command_find(word) != command && !has_key_named(keymap, command, word))
            return false;
        query += length;
    }
    return true;
}

static void add_topic(TextPage *page, const Editor *editor, Topic topic, const char *query)
{
    bool has_heading = false;
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (command->topic != topic || !command_is_permitted(command, editor_board(editor)) ||
            !matches(editor_keymap(editor), command, query))
            continue;
        if (!has_heading)
            text_page_add_heading(page, topic_title(topic));
        has_heading = true;
        add_command(page, editor_keymap(editor), command);
    }
}

void help_add_commands(TextPage *page, const Editor *editor, const char *query)
{
    /* In a hosted game, the commands of hosted games are the likeliest to be looked for. */
    const bool is_in_game = board_game(editor_board(editor)) != NULL;
    if (is_in_game)
        add_topic(page, editor, TOPIC_HOSTING, query);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (!is_in_game || topic != TOPIC_HOSTING)
            add_topic(page, editor, topic, query);
}
