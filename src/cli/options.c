/* The one table of options. Both parsing and --help come from it. */
#include "options.h"

#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/random.h"
#include "tlife/base/text.h"
#include "tlife/census/soup.h"
#include "tlife/format/archived.h"
#include "tlife/format/format_rules.h"
#include "tlife/view/viewport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_text(const Option *option, const char *text, void *field, Error *error)
{
    *(const char **)field = text;
    return text[0] || error_set(error, "%s must not be empty", option->value);
}

static bool read_count(const Option *option, const char *text, void *field, Error *error)
{
    uint64_t *count = field;
    return number_parse_count(text, option->most, count, error) &&
           (*count >= option->least || error_set(error, "'%s' is too small; it must be at least %s",
                                                 text, number_text(option->least).text));
}

static bool read_int(const Option *option, const char *text, void *field, Error *error)
{
    uint64_t count;
    if (!read_count(option, text, &count, error))
        return false;
    *(int *)field = (int)count;
    return true;
}

static bool read_megabytes(const Option *option, const char *text, void *field, Error *error)
{
    if (!read_count(option, text, field, error))
        return false;
    *(uint64_t *)field <<= 20;
    return true;
}

static bool parse_rule(const char *text, RuleOption *rule, Error *error)
{
    (void)error;
    rule->text = text;
    return true;
}

static bool parse_size(const char *text, Size *size, Error *error)
{
    return boundary_parse_size(text, &size->width, &size->height, error);
}

static bool add_command(const char *line, CommandLines *commands, Error *error)
{
    const char **lines =
        memory_grow(commands->lines, &commands->capacity, commands->count + 1, sizeof *lines);
    if (!lines)
        return error_no_memory(error);
    commands->lines = lines;
    lines[commands->count++] = line;
    return true;
}

static bool parse_format(const char *text, FormatOption *format, Error *error)
{
    format->is_none = strcasecmp(text, "none") == 0;
    return format->is_none || format_parse(text, &format->format, error);
}

static bool parse_theme(const char *text, const Theme **theme, Error *error)
{
    *theme = theme_find(text, error);
    return *theme != NULL;
}

static bool parse_root(const char *text, const char **root, Error *error)
{
    *root = text;
    return soup_check_root(text, error);
}

static bool parse_shard(const char *text, Shard *shard, Error *error)
{
    const char *slash = strchr(text, '/');
    char index[64];
    snprintf(index, sizeof index, "%.*s", (int)strcspn(text, "/"), text);
    return (slash && number_parse_count(index, SOUP_LIMIT, &shard->index, error) &&
            number_parse_count(slash + 1, SOUP_LIMIT, &shard->count, error) && shard->index >= 1 &&
            shard->index <= shard->count) ||
           error_set(error, "invalid shard '%.60s'; use I/K with I from 1 to K, such as 2/8", text);
}

static bool parse_name(const char *text, Nickname *name, Error *error)
{
    return nickname_check(text, error) && text_copy(name->text, sizeof name->text, text);
}

/* Wraps a parser that needs nothing from the table, so that it can be an Option's `read`. */
#define READER(name, parse)                                                             \
    static bool name(const Option *option, const char *text, void *field, Error *error) \
    {                                                                                   \
        (void)option;                                                                   \
        return parse(text, field, error);                                               \
    }

READER(read_rule, parse_rule)
READER(read_size, parse_size)
READER(read_boundary, boundary_parse_kind)
READER(read_fraction, number_parse_fraction)
READER(read_root, parse_root)
READER(read_symmetry, soup_symmetry_parse)
READER(read_shard, parse_shard)
READER(read_command, add_command)
READER(read_format, parse_format)
READER(read_theme, parse_theme)
READER(read_name, parse_name)
READER(read_scale, scale_parse)
READER(read_colouring, colouring_parse)
READER(read_graphics, graphics_mode_parse)
READER(read_engine, engine_parse_kind)
READER(read_kernel, kernel_parse)

#define INTO(field, reader) .read = (reader), .offset = offsetof(Options, field)
#define RANGE(low, high) .least = (low), .most = (high)
#define SWITCH .read = NULL
#define MOST_RANDOM_CELLS UINT64_C(1000000000000)

/* clang-format off */
static const Option table[OPTION_COUNT] = {
    [OPTION_RULE] = {"rule", 'r', GROUP_RULE, "RULE",
        "the rule, such as 23/3, B36/S23, highlife, 23/3:T40,20 or FILE.rule",
        INTO(rule, read_rule)},
    [OPTION_SIZE] = {"size", 's', GROUP_START, "WxH",
        "use a grid of this size, with the pattern in the middle",
        INTO(size, read_size)},
    [OPTION_BOUNDARY] = {"boundary", 'b', GROUP_START, "KIND",
        "the edges: dead, torus (they wrap around) or plane (there are none)",
        INTO(boundary, read_boundary)},
    [OPTION_COMMAND] = {"command", 'c', GROUP_COMMAND, "LINE",
        "run an editor command first, such as 'select all'; can be repeated",
        INTO(commands, read_command)},
    [OPTION_SCRIPT] = {"script", 0, GROUP_COMMAND, "FILE",
        "then run a Lua script for Golly; words after '--' are its arguments",
        INTO(script, read_text)},
    [OPTION_ANSWER] = {"answer", 0, GROUP_COMMAND, "TEXT",
        "the answer to the script's next question; can be repeated",
        INTO(answers, read_command)},
    [OPTION_GENERATIONS] = {"generations", 'g', GROUP_START, "N",
        "advance N generations, such as 1103, 1e6 or 2^30",
        INTO(generations, read_count), RANGE(0, GENERATION_LIMIT)},
    [OPTION_SEED] = {"seed", 0, GROUP_START, "NAME",
        "start with a pattern from the built-in library",
        INTO(seed, read_text)},
    [OPTION_RANDOM] = {"random", 0, GROUP_START, "DENSITY",
        "fill the grid with random cells, at a density such as 0.35 or 35%",
        INTO(density, read_fraction)},
    [OPTION_INIT] = {"init", 0, GROUP_START, "N",
        "add N random cells",
        INTO(init, read_count), RANGE(0, MOST_RANDOM_CELLS)},
    [OPTION_RNG] = {"rng", 0, GROUP_START, "N",
        "the random seed; the same N always gives the same cells",
        INTO(rng, read_count), RANGE(0, UINT64_MAX)},
    [OPTION_RAIN] = {"rain", 0, GROUP_RAIN, "N",
        "keep adding N random cells while running",
        INTO(rain, read_count), RANGE(0, MOST_RANDOM_CELLS)},
    [OPTION_INTERVAL] = {"interval", 0, GROUP_RAIN, "K",
        "rain every K generations, or never if K is 0 (default: 1)",
        INTO(interval, read_count), RANGE(0, GENERATION_LIMIT)},

    [OPTION_ROOT] = {"root", 0, GROUP_CENSUS, "TEXT",
        "the text from which the soups are generated (default: random)",
        INTO(root, read_root)},
    [OPTION_SYMMETRY] = {"symmetry", 0, GROUP_CENSUS, "NAME",
        "the symmetry of the soups, such as C2_4, D2_+1 or D8_1 (default: C1, none)",
        INTO(symmetry, read_symmetry)},
    [OPTION_SOUPS] = {"soups", 0, GROUP_CENSUS, "N",
        "the number of soups, in all shards together (default: 10000)",
        INTO(soups, read_count), RANGE(0, SOUP_LIMIT)},
    [OPTION_SHARD] = {"shard", 0, GROUP_CENSUS, "I/K",
        "split the soups into K parts, and run only part I",
        INTO(shard, read_shard)},
    [OPTION_RESUME] = {"resume", 0, GROUP_CENSUS, NULL,
        "continue from the log in the --output file, if it exists",
        SWITCH},
    [OPTION_MERGE] = {"merge", 0, GROUP_CENSUS, NULL,
        "merge the LOG files instead of running soups",
        SWITCH},

    [OPTION_EACH] = {"each", 0, GROUP_IDENTIFY, NULL,
        "read a list of apgcodes or RLEs from PATTERN or standard input, and print a line for each",
        SWITCH},
    [OPTION_JSON] = {"json", 0, GROUP_IDENTIFY, NULL,
        "print the result as one line of JSON",
        SWITCH},
    [OPTION_OUTPUT] = {"output", 'o', GROUP_FILE, "FILE",
        "write to FILE; for a pattern, the extension chooses the format",
        INTO(output, read_text)},
    [OPTION_FORMAT] = {"format", 'f', GROUP_OUTPUT, "FORMAT",
        "rle (the default), grd, cells, life105, life106, mc, matrix, neighbours, png, gif, "
        "kitty, sixel or none",
        INTO(format, read_format)},
    [OPTION_STATS] = {"stats", 0, GROUP_OUTPUT, NULL,
        "print statistics as JSON instead of the pattern",
        SWITCH},
    [OPTION_EVERY] = {"every", 0, GROUP_OUTPUT, "K",
        "print --stats, or add a GIF frame, every K generations",
        INTO(every, read_count), RANGE(1, GENERATION_LIMIT)},
    [OPTION_CELL_SIZE] = {"cell-size", 0, GROUP_OUTPUT, "PIXELS",
        "the size of a cell in a PNG or GIF",
        INTO(cell_size, read_int), RANGE(1, IMAGE_MAX_CELL_SIZE)},

    [OPTION_THEME] = {"theme", 0, GROUP_DISPLAY, "NAME",
        "the colour theme: default, dark, light, amber or mono",
        INTO(theme, read_theme)},
    [OPTION_DELAY] = {"delay", 0, GROUP_DISPLAY, "MS",
        "milliseconds between frames, or 0 for full speed (default: 100)",
        INTO(delay, read_count), RANGE(0, 3600000)},
    [OPTION_SCALE] = {"scale", 0, GROUP_SCREEN, "SCALE",
        "the zoom level: macro, large, default, small, micro, or such as 4px or 1:8",
        INTO(scale, read_scale)},
    [OPTION_SHARP] = {"sharp", 0, GROUP_SCREEN, NULL,
        "hide live cells with fewer than two neighbours",
        SWITCH},
    [OPTION_COLOURING] = {"colouring", 0, GROUP_SCREEN, "NAME",
        "how to colour the cells: plain, age, trails, colorize, activity or period",
        INTO(colouring, read_colouring), .alias = "coloring"},
    [OPTION_GRAPHICS] = {"graphics", 0, GROUP_SCREEN, "KIND",
        "how to draw pixels: auto, kitty, sixel or off (default: auto)",
        INTO(graphics, read_graphics)},
    [OPTION_PLAY] = {"play", 0, GROUP_PLAY, NULL,
        "start playing at once",
        SWITCH},

    [OPTION_SOUND] = {"sound", 0, GROUP_SOUND, NULL,
        "play notes as the cells change",
        SWITCH},
    [OPTION_MUSIC] = {"music", 0, GROUP_SOUND, "FILE",
        "play a song: .mid, .midi, .mod, .it, .s3m or .xm",
        INTO(music, read_text)},

    [OPTION_ENGINE] = {"engine", 0, GROUP_ENGINE, "NAME",
        "the algorithm: auto, dense, tiles or hashlife (default: auto)",
        INTO(engine.kind, read_engine)},
    [OPTION_MEMORY] = {"memory", 0, GROUP_ENGINE, "MB",
        "the memory limit in megabytes (default: half of the available memory)",
        INTO(engine.memory, read_megabytes), RANGE(1, UINT64_C(1) << 40)},
    [OPTION_KERNEL] = {"kernel", 0, GROUP_PROCESSOR, "NAME",
        "the instruction set: portable, sse2, neon, avx2 or avx512 (default: the fastest available)",
        INTO(engine.kernel, read_kernel)},
    [OPTION_THREADS] = {"threads", 0, GROUP_PROCESSOR, "N",
        "the number of threads (default: one per core)",
        INTO(engine.threads, read_int), RANGE(1, 1024)},

    [OPTION_PORT] = {"port", 0, GROUP_GAME, "N",
        "the port; a host can use 0 to pick any free port (default: 2333)",
        INTO(port, read_int), RANGE(0, UINT16_MAX)},
    [OPTION_LISTEN] = {"listen", 0, GROUP_HOST, "ADDR",
        "the address to listen on, or 'all' (default: localhost)",
        INTO(listen, read_text)},
    [OPTION_ANNOUNCE] = {"announce", 0, GROUP_HOST, NULL,
        "list the game on the local network; the default for --listen is then 'all'",
        SWITCH},
    [OPTION_ASK] = {"ask", 0, GROUP_HOST, NULL,
        "use no invitation code, and have each guest wait until you let them in",
        SWITCH},
    [OPTION_PUBLIC] = {"public", 0, GROUP_HOST, NULL,
        "let anyone join without an invitation code",
        SWITCH},
    [OPTION_INVITE] = {"invite", 0, GROUP_GAME, "CODE",
        "the invitation code (default: random when hosting)",
        INTO(invite, read_text)},
    [OPTION_NAME] = {"name", 0, GROUP_GAME, "NAME",
        "the name that other players see (default: your user name)",
        INTO(name, read_name)},

    [OPTION_ALL] = {"all", 'a', GROUP_LIST, NULL,
        "also list the pattern files in this folder, in TLIFE_PATH and in Golly's collection",
        SWITCH},
    [OPTION_HELP] = {"help", 'h', GROUP_GENERAL, NULL,
        "show this help",
        SWITCH},
    [OPTION_VERSION] = {"version", 0, GROUP_GENERAL, NULL,
        "show the version",
        SWITCH},
};
/* clang-format on */

const Option *option_at(OptionId id)
{
    return &table[id];
}

const char *option_group_title(OptionGroup group)
{
    static const struct {
        unsigned groups;
        const char *title;
    } titles[] = {
        {GROUP_RULE | GROUP_START | GROUP_RAIN | GROUP_COMMAND, "Universe"},
        {GROUP_CENSUS, "Soups"},
        {GROUP_OUTPUT | GROUP_FILE | GROUP_IDENTIFY, "Output"},
        {GROUP_DISPLAY | GROUP_SCREEN | GROUP_PLAY, "Display"},
        {GROUP_SOUND, "Sound"},
        {GROUP_ENGINE | GROUP_PROCESSOR, "Speed"},
        {GROUP_GAME | GROUP_HOST, "Hosted games"},
    };
    for (size_t i = 0; i < LENGTH(titles); i++)
        if (titles[i].groups & group)
            return titles[i].title;
    return "General";
}

Options options_default(void)
{
    return (Options){
        .rule.rule = rule_life(),
        .rng = random_fresh_seed(),
        .interval = 1,
        .soups = 10000,
        .shard = {1, 1},
        .checkpoint_interval = 60 * SECOND,
        .format.format = FORMAT_RLE,
        .theme = theme_at(0),
        .delay = 100,
        .scale = SCALE_DEFAULT,
        .port = DEFAULT_PORT,
    };
}

void options_free(Options *options)
{
    rule_replace(&options->rule.rule, NULL);
    free(options->commands.lines);
    free(options->answers.lines);
    options->commands = options->answers = (CommandLines){0};
}

ScriptInput options_script_input(const Options *options)
{
    return (ScriptInput){options->script_arguments,
                         {options->answers.lines, options->answers.count}};
}

static bool fail_as_usage(OptionId id, Error *error)
{
    if (error->kind != ERROR_NO_MEMORY)
        error->kind = ERROR_USAGE;
    return error_prefix(error, "--%s: ", table[id].name);
}

bool options_set(Options *options, OptionId id, const char *text, Error *error)
{
    const Option *option = &table[id];
    options->given[id] = true;
    return !option->read || option->read(option, text, (char *)options + option->offset, error) ||
           fail_as_usage(id, error);
}

bool options_find_rule(Options *options, bool has_pattern, Error *error)
{
    RuleOption *option = &options->rule;
    if (!option->text)
        return true;
    const char *path = has_pattern ? options->operands[0] : NULL;
    const bool has_file = path && (path_is_file(path) || archived_has_path(path));
    const char *suffix = strchr(path_basename(option->text), ':');
    option->has_suffix = suffix != NULL;
    Rule *rule =
        format_find_rule(option->text, (RuleSearch){.pattern_path = has_file ? path : NULL},
                         &option->boundary, error);
    if (rule)
        return rule_replace(&option->rule, rule);
    option->is_unknown = has_pattern && error->kind == ERROR_NOT_FOUND;
    fail_as_usage(OPTION_RULE, error);
    option->failure = *error;
    return option->is_unknown &&
           (!suffix || boundary_parse_rule_ending(suffix, &option->boundary, error) ||
            fail_as_usage(OPTION_RULE, error));
}
