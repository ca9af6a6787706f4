/*
 * What the functions that scripts call have in common. All of it runs on the script's thread.
 *
 * A Lua error leaves a C function at once, by longjmp(). So no function holds memory in a local
 * variable across a call that can raise one. It keeps it in the Interpreter instead.
 */
#pragma once

#include "../channel.h"

#include "tlife/identify/identify.h"

#include <lauxlib.h>
#include <lua.h>

/* The error with which Golly stops a script. Scripts that catch errors look for this text. */
#define STOP_MESSAGE "GOLLY: ABORT SCRIPT"

/* The table in the registry that gives the name of each function of golly() and of `tlife`. */
#define FUNCTION_NAMES "tlife.names"

enum { MOST_OPTIONS = 48, MOST_NAMED_COLOURS = 16 };

typedef enum { DIR_RULES, DIR_FILES, DIR_DOWNLOAD, DIR_TEMP, DIR_COUNT } ScriptDir;

typedef struct {
    Channel *channel;
    Workspace *workspace;
    /* The absolute path of the folder that the script is in, with a slash at its end. */
    Path folder;

    /* What the function in progress is working on. The next user of each replaces it. */
    Error error;
    Pattern *cells;
    Document document;
    Buffer text;
    Json json;
    /* Where evolve() and advance() run cells. Its engine is kept from one call to the next. */
    WorkingCopy *scratch;
    IdentifyCache identify_cache;

    /* Whether check(false) has put off stopping. */
    bool defers_stop;
    /* Whether the latest STOP_MESSAGE was raised by the hook, and not by a function. */
    bool was_stopped_by_hook;
    /* Whether an update has been put off, and when the next one may be made. */
    bool wants_update, updates_by_itself;
    Nanoseconds next_update;
    Nanoseconds began;
    uint64_t random_fills;

    /* Golly's settings that change nothing here, which scripts can still set and get. */
    int options[MOST_OPTIONS];
    uint32_t named_colours[MOST_NAMED_COLOURS];
    int cursor_mode;
    bool saves_position;
    /* Each is empty until it is set or, for the temporary folder, made. */
    Path dirs[DIR_COUNT];
} Interpreter;

/* The functions of golly(), by topic. Each list ends with a NULL name. */
extern const luaL_Reg array_functions[], cell_functions[], selection_functions[],
    clipboard_functions[], running_functions[], rule_functions[], view_functions[],
    layer_functions[], colour_functions[], file_functions[], folder_functions[], option_functions[],
    prompt_functions[], event_functions[], stop_functions[];

static inline Interpreter *interpreter_of(lua_State *lua)
{
    return *(Interpreter **)lua_getextraspace(lua);
}

static inline Layer *layer_of(const Interpreter *self)
{
    return workspace_layer(self->workspace);
}

static inline WorkingCopy *copy_of(const Interpreter *self)
{
    return layer_of(self)->copy;
}

static inline bool has_screen(const Interpreter *self)
{
    return !self->channel->print;
}

/* From api.c. */

/* Each function begins with this. It stops the script if that is due, or updates the screen. */
Interpreter *api_begin(lua_State *lua);
/* Raises an error whose message is that of `format`, after the name of the function. */
_Noreturn void api_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* Raises the interpreter's `error`. */
_Noreturn void api_raise(lua_State *lua);

static inline void api_check(lua_State *lua, bool succeeded)
{
    if (!succeeded)
        api_raise(lua);
}

/* Takes over `cells` as the interpreter's, and returns them. NULL raises "out of memory". */
Pattern *api_hold(lua_State *lua, Pattern *cells);
/* Holds and returns the cells that the current layer has in `area`. */
Pattern *api_read_cells(lua_State *lua, Rect area);
/* Replaces `area` of the current layer by the cells that are held. */
void api_write_cells(lua_State *lua, Rect area);
/* The number of cells in the current layer, with marks counted. */
Population api_population(lua_State *lua);
/* Returns the scratch copy, holding `cells` at `generation` in the current layer's universe. */
WorkingCopy *api_scratch(lua_State *lua, const Pattern *cells, uint64_t generation);
/* Gets the workspace ready for the editor, and makes the request. It raises no Lua error. */
bool api_request(Interpreter *self, ScriptRequest *request);
/* Brings the screen up to date, if there is one. */
void api_update(lua_State *lua);
/* Shows a message in the message line, or prints it. */
void api_show(Interpreter *self, MessageLevel level, const char *text);

/* From stopping.c. */

/* Lets STOP_SIGNAL interrupt `lua`, or with NULL nothing. */
void stop_watch(lua_State *lua);
/* Makes coroutines and error handlers stoppable too, and os.exit() end only the script. */
void stop_adapt_libraries(lua_State *lua);
_Noreturn void stop_raise(lua_State *lua);
/* Whether an error is STOP_MESSAGE, before which coroutine.wrap() or error() may put a position. */
bool stop_is_cause_of(const char *message);
/* Records `message`, without its traceback, as the reason why the script has failed. */
void stop_record_failure(Interpreter *self, const char *message);

/* From arguments.c. Each `check_` function raises an error for a bad argument. */

bool check_boolean(lua_State *lua, int index);
/* Returns `value` if it is from `low` to `high`. */
int64_t check_range(lua_State *lua, const char *what, lua_Integer value, int64_t low, int64_t high);
/* Returns the cell if it is inside the current layer's grid. */
Point check_cell(lua_State *lua, lua_Integer x, lua_Integer y);
uint8_t check_state(lua_State *lua, lua_Integer state);
/* Reads {x, y, width, height}, or with `may_be_empty` also {}, which gives RECT_NONE. */
Rect check_rect(lua_State *lua, int index, bool may_be_empty);
/* Does the same, and the rectangle must be inside the grid. */
Rect check_rect_in_grid(lua_State *lua, int index, bool may_be_empty);
/* Returns the selection, which must exist. */
Rect check_selection(lua_State *lua);
/* Finds a word in a list that ends with NULL, in any case. `fallback` may be NULL. */
int check_word(lua_State *lua, int index, const char *fallback, const char *what,
               const char *const words[]);
/* Reads a number in a string, such as "-1,000". As in Golly, punctuation is ignored. */
int128 check_big_number(lua_State *lua, int index);
/* Returns the character that is to separate thousands, or NUL. */
char check_separator(lua_State *lua, int index);
void push_big_number(lua_State *lua, int128 value, char separator);
void push_rect(lua_State *lua, Rect rect);

/* From paths.c. */

/*
 * Reads a path that is relative to the script's folder. With `is_input`, a file that exists only
 * relative to the current folder is found too. The result replaces the argument.
 */
const char *check_path(lua_State *lua, int index, bool is_input);
/* Makes Lua's own functions treat paths in that way, and `require` find Golly's packages. */
void paths_adapt_libraries(lua_State *lua);

/* From wrappers.c. */

/* Replaces a function of Lua's library by `wrapper`, which has the original as its upvalue. */
void wrap_function(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper);
/* Calls that original with the wrapper's arguments, and returns the number of its results. */
int call_wrapped(lua_State *lua);

/* From the files of the same names. */

/* Keeps print() and the standard streams off the screen. */
void output_adapt_libraries(lua_State *lua);
void options_set_defaults(Interpreter *self);
/* Deletes the folder that getdir("temp") has made, if any, and all that is in it. */
void folders_remove_temporary(Interpreter *self);
/* A rule table is also looked for beside the script, or in the folder that setdir() has named. */
RuleSearch rules_search(const Interpreter *self);
/* Gives the current layer the rule that `text` names, and an algorithm that has it. */
void rules_set_by_name(lua_State *lua, const char *text);
/* Makes the interpreter's `document` the current layer's new pattern. `source` may be NULL. */
void layers_start_pattern(lua_State *lua, const SourceFile *source);
/*
 * Asks the user, who must have a screen, and returns the answer, or NULL for Esc. With
 * `stops_if_declined`, Esc stops the script instead.
 */
const char *prompts_ask(lua_State *lua, const ScriptQuestion *question, bool stops_if_declined);
/* Returns the next --answer without using it up, or NULL if there are no more. */
const char *prompts_next_answer(const Interpreter *self);
/* Adds functions to the table on top of the stack, and records their names for messages. */
void interpreter_add_functions(lua_State *lua, const luaL_Reg *functions);
/* Sets the global `tlife`. */
void tlife_table_open(lua_State *lua);
/* Pushes the value of JSON that json.h has written. A null becomes nil. */
void push_json(lua_State *lua, const char *text);
