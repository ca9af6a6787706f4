/*
 * The table of commands. Keys, the ':' prompt, the config file, -c, completion, the help and the
 * manual all come from it.
 */
#pragma once

#include "tlife/commands/complete.h"
#include "tlife/editor/editor.h"

/* One run of a command. Only the handlers of commands see inside it. */
typedef struct Call Call;

/* Does a command, or starts it. On failure it sets the error, and leaves no work in progress. */
typedef bool CommandHandler(Call *call, Error *error);

typedef enum {
    /* It does not need the world. A guest may run it, and the config file runs it first. */
    COMMAND_NO_WORLD = 1 << 0,
    /* It needs the world, but a remote board can do it too, so a guest may run it. */
    COMMAND_FOR_GUESTS = 1 << 1,
    /* It acts on what the snapshot says, so it waits for the tasks before it to end. */
    COMMAND_WAITS = 1 << 2,
    /* It can also be written with `set`. */
    COMMAND_SETTING = 1 << 3,
    /* Without an argument, all that it does is ask for one. */
    COMMAND_PROMPTS = 1 << 4,
    /* It makes no sense without a screen, and is refused there. */
    COMMAND_NEEDS_SCREEN = 1 << 5,
    /* A number typed before its key changes what it does. */
    COMMAND_TAKES_COUNT = 1 << 6,
    /* A guest may run it if they have PERMISSION_STAMP. */
    COMMAND_FOR_STAMPING = 1 << 7,
} CommandFlag;

/* The headings under which the help and the manual list the commands. */
typedef enum {
    TOPIC_PLAY,
    TOPIC_DRAW,
    TOPIC_WORLD,
    TOPIC_FILES,
    TOPIC_TABS,
    TOPIC_SELECT,
    TOPIC_PASTE,
    TOPIC_VIEW,
    TOPIC_DISPLAY,
    TOPIC_SOUND,
    TOPIC_HOSTING,
    TOPIC_GENERAL,
    TOPIC_COUNT,
} Topic;

typedef struct {
    Topic topic;
    const char *name;
    /* As the help shows them, or "" if it takes none. They are required unless in brackets. */
    const char *arguments;
    /* The default keys, separated by spaces, each written as [CONTEXT:]KEY[=ARGUMENT]. */
    const char *keys;
    const char *summary;
    /* NULL for `set`, which is rewritten as the command that it names before it is run. */
    CommandHandler *run;
    /* A mask of CommandFlag. */
    unsigned flags;
    /* If this is NULL, Tab offers the lower-case words of `arguments`, such as "[on|off]". */
    Completer *complete;
} Command;

/* The commands in the order of the help. Returns NULL past the last one. */
const Command *command_at(size_t index);
/* Finds a command by its name or a synonym, in any case. Returns NULL if there is none. */
const Command *command_find(const char *name);
const char *topic_title(Topic topic);

/* Whether the user's permissions on `board` let them run the command at all. */
bool command_is_permitted(const Command *command, const Board *board);
/* Binds the default keys of all the commands. */
bool commands_bind_default_keys(Keymap *keymap, Error *error);
/* Offers what can follow the name of `command`. */
void command_complete_arguments(const Command *command, Completions *completions);
