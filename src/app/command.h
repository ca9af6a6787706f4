/* Commands. Keys, ':', the config file, completion, help and the manual all read one table. */
#pragma once

#include "complete.h"

#include "tlife/app/app.h"

typedef struct Command Command;

typedef struct {
    const Command *command;
    /* What follows the name, trimmed; "" if nothing does. */
    const char *text;
    /* The count typed before the key, or 0. */
    uint64_t count;
    /* A '!' after the name: do it without asking. */
    bool force;
    /* Whether it comes from command_wait_in_line(). */
    bool has_waited;
} Call;

typedef bool Handler(App *app, const Call *call, Error *error);

typedef enum {
    /* It touches only this screen and needs no world, so a guest may run it. */
    PERSONAL = 1 << 0,
    /* It acts on what the snapshot says, so it waits for the tasks before it. */
    PATIENT = 1 << 1,
    /* `set` takes it. */
    SETTING = 1 << 2,
    /* Without an argument it only opens a dialog. */
    ASKS = 1 << 3,
    /* It needs a world, but for a guest its handler turns to the host. */
    FOR_GUESTS = 1 << 4,
} CommandFlag;

typedef enum {
    TOPIC_PLAY,
    TOPIC_DRAW,
    TOPIC_WORLD,
    TOPIC_FILES,
    TOPIC_SELECT,
    TOPIC_PASTE,
    TOPIC_VIEW,
    TOPIC_LOOK,
    TOPIC_SOUND,
    TOPIC_PARTY,
    TOPIC_GENERAL,
    TOPIC_COUNT,
} Topic;

struct Command {
    Topic topic;
    const char *name;
    /* As help shows them, or "" for none. Without brackets they are required. */
    const char *arguments;
    /* Default keys, parted by spaces, each as [CONTEXT:]KEY[=ARGUMENT]. */
    const char *keys;
    const char *summary;
    Handler *run;
    unsigned flags;
    /* NULL offers the words of `arguments`, where that is a list such as "[on|off]". */
    Completer *complete;
};

/* command_table.c: in the order of help. NULL past the last. */
const Command *command_at(size_t index);
const char *topic_title(Topic topic);

/* The longest line that can be typed or run: a name and a path. */
enum { LINE_SIZE = 4200 };

/* Splits `line` in place. Fails for an unknown name, and for missing or unwanted arguments. */
bool command_parse(char *line, Call *call, Error *error);
const Command *command_find(const char *name);
bool command_is_for_guests(const Command *command);
/* An empty line does nothing. */
bool command_run(App *app, const char *line, uint64_t count, Error *error);
/* Makes the call again once the tasks in flight are done, holding back input till then. */
bool command_wait_in_line(App *app, const Call *call, Error *error);
/* Offers command names, and after a name its arguments. */
Completer complete_command_line;
void command_complete_arguments(const Command *command, Completions *completions);

/* The argument, or 1, times the count, or 1. */
bool call_amount(const Call *call, uint64_t *amount, Error *error);
/* Fails, naming the arguments that the command takes. */
bool call_refuse(const Call *call, Error *error);
/* Reads "on" or "off" into *value; no argument flips it. */
bool call_switch(const Call *call, bool *value, Error *error);
