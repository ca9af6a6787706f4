/*
 * The options of all the subcommands. To add one, give it an id and a field here, and a row in the
 * table in options.c.
 */
#pragma once

#include "tlife/census/soup.h"
#include "tlife/engine/engine.h"
#include "tlife/format/format.h"
#include "tlife/image/terminal_image.h"
#include "tlife/net/game.h"
#include "tlife/script/script.h"
#include "tlife/view/colouring.h"
#include "tlife/view/theme.h"

/* The options, in the order in which --help lists them. */
typedef enum {
    OPTION_RULE,
    OPTION_SIZE,
    OPTION_BOUNDARY,
    OPTION_COMMAND,
    OPTION_SCRIPT,
    OPTION_ANSWER,
    OPTION_GENERATIONS,
    OPTION_SEED,
    OPTION_RANDOM,
    OPTION_INIT,
    OPTION_RNG,
    OPTION_RAIN,
    OPTION_INTERVAL,
    OPTION_ROOT,
    OPTION_SYMMETRY,
    OPTION_SOUPS,
    OPTION_SHARD,
    OPTION_RESUME,
    OPTION_MERGE,
    OPTION_EACH,
    OPTION_JSON,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_STATS,
    OPTION_EVERY,
    OPTION_CELL_SIZE,
    OPTION_THEME,
    OPTION_DELAY,
    OPTION_SCALE,
    OPTION_SHARP,
    OPTION_COLOURING,
    OPTION_GRAPHICS,
    OPTION_PLAY,
    OPTION_SOUND,
    OPTION_MUSIC,
    OPTION_ENGINE,
    OPTION_MEMORY,
    OPTION_KERNEL,
    OPTION_THREADS,
    OPTION_PORT,
    OPTION_LISTEN,
    OPTION_ANNOUNCE,
    OPTION_ASK,
    OPTION_PUBLIC,
    OPTION_INVITE,
    OPTION_NAME,
    OPTION_ALL,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

/* Each option is in one group. A subcommand takes whole groups, and always GROUP_GENERAL. */
typedef enum {
    GROUP_RULE = 1 << 0,
    GROUP_START = 1 << 1,
    GROUP_RAIN = 1 << 2,
    GROUP_OUTPUT = 1 << 3,
    /* The options that apply both to the screen and to images. */
    GROUP_DISPLAY = 1 << 4,
    GROUP_SCREEN = 1 << 5,
    GROUP_ENGINE = 1 << 6,
    GROUP_PROCESSOR = 1 << 7,
    GROUP_LIST = 1 << 8,
    GROUP_GENERAL = 1 << 9,
    GROUP_IDENTIFY = 1 << 10,
    GROUP_CENSUS = 1 << 11,
    /* Only --output, which the census takes without the other output options. */
    GROUP_FILE = 1 << 12,
    GROUP_SOUND = 1 << 13,
    /* GROUP_GAME is for both the host and a guest, and GROUP_HOST is for the host only. */
    GROUP_GAME = 1 << 14,
    GROUP_HOST = 1 << 15,
    GROUP_COMMAND = 1 << 16,
    /* Only --play, which a guest does not take. */
    GROUP_PLAY = 1 << 17,

    /* The groups that start.h reads, except for rain, which `identify` does not take. */
    GROUPS_UNIVERSE = GROUP_RULE | GROUP_START | GROUP_ENGINE | GROUP_PROCESSOR,
    GROUPS_EDITOR = GROUPS_UNIVERSE | GROUP_RAIN | GROUP_COMMAND | GROUP_DISPLAY | GROUP_SCREEN |
                    GROUP_PLAY | GROUP_SOUND,
} OptionGroup;

typedef struct {
    int64_t width, height;
} Size;

typedef struct {
    /* The value as it was typed, or NULL. options_find_rule() fills in the other fields from it. */
    const char *text;
    Rule *rule;
    bool has_suffix;
    Boundary boundary;
    /* Whether nothing has that name so far. Unless the pattern brings the table, this is why. */
    bool is_unknown;
    Error failure;
} RuleOption;

typedef struct {
    uint64_t index, count;
} Shard;

/* The values of a repeated option, such as --command, in order. They point into argv. */
typedef struct {
    const char **lines;
    size_t count, capacity;
} CommandLines;

/* The value of --format. */
typedef struct {
    /* Whether it is "none", which means to write no pattern. */
    bool is_none;
    Format format;
} FormatOption;

/* The parsed options. If an option was not given, its field holds the default, or zero. */
typedef struct {
    bool given[OPTION_COUNT];
    /* The words that are neither options nor the subcommand. They point into argv. */
    char **operands;
    int operand_count;

    RuleOption rule;
    Size size;
    BoundaryKind boundary;
    CommandLines commands;
    const char *script;
    /* The values of --answer, and with --script the words after "--". */
    CommandLines answers;
    WordList script_arguments;
    uint64_t generations;
    const char *seed;
    double density;
    uint64_t init;
    /* The seed for random choices. If none was given, it is a fresh one. */
    uint64_t rng;
    uint64_t rain, interval;

    const char *root;
    SoupSymmetry symmetry;
    uint64_t soups;
    Shard shard;
    /* How often a census rewrites its log. No option sets this, but tests shorten it. */
    Nanoseconds checkpoint_interval;

    const char *output;
    FormatOption format;
    uint64_t every;
    int cell_size;
    const Theme *theme;

    /* The pause between frames, in milliseconds. */
    uint64_t delay;
    int scale;
    ColouringKind colouring;
    GraphicsMode graphics;
    const char *music;

    EngineOptions engine;

    int port;
    const char *listen, *invite;
    Nickname name;
} Options;

typedef struct Option Option;

struct Option {
    const char *name;
    char letter;
    OptionGroup group;
    /* What --help calls the value. It is NULL for a switch, which only sets `given`. */
    const char *value;
    const char *summary;
    /* Reads `text` into the field at `offset`. */
    bool (*read)(const Option *option, const char *text, void *field, Error *error);
    size_t offset;
    /* The range that is allowed, for an option whose value is a count. */
    uint64_t least, most;
    /* Another spelling of the name, which --help does not show, or NULL. */
    const char *alias;
};

const Option *option_at(OptionId id);
/* The heading under which --help shows a group. */
const char *option_group_title(OptionGroup group);

/* The result owns a rule, so end with options_free(). */
Options options_default(void);
void options_free(Options *options);
ScriptInput options_script_input(const Options *options);
/* Records one option. `text` is NULL for a switch. A bad value gives ERROR_USAGE. */
bool options_set(Options *options, OptionId id, const char *text, Error *error);
/*
 * Finds the rule of --rule. If the first operand is a pattern, its folder or archive may hold the
 * table. So may its own file, and an unknown name is therefore left for start_load() to refuse.
 */
bool options_find_rule(Options *options, bool has_pattern, Error *error);
