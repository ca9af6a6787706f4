/* The functions that make cell arrays out of text and out of other arrays. */
#include "cell_array.h"

#include "tlife/base/ascii.h"
#include "tlife/format/format.h"

#include <string.h>

static int g_transform(lua_State *lua)
{
    api_begin(lua);
    ArrayReader reader = check_cell_array(lua, 1);
    /* Unlike the rest, the offset is not optional. */
    luaL_checkinteger(lua, 2);
    luaL_checkinteger(lua, 3);
    const Affine affine = check_affine(lua, 2);
    ArrayWriter writer = array_begin(lua, reader.has_states, (Population)reader.count);
    for (ArrayCell cell; array_read(&reader, &cell);)
        array_write(&writer, affine_apply(&affine, cell));
    array_end(&writer);
    return 1;
}

static int g_join(lua_State *lua)
{
    api_begin(lua);
    ArrayReader first = check_cell_array(lua, 1), second = check_cell_array(lua, 2);
    ArrayWriter writer = array_begin(lua, first.has_states || second.has_states,
                                     (Population)first.count + (Population)second.count);
    for (ArrayCell cell; array_read(&first, &cell) || array_read(&second, &cell);)
        array_write(&writer, cell);
    array_end(&writer);
    return 1;
}

static int g_evolve(lua_State *lua)
{
    Interpreter *self = api_begin(lua);
    const int64_t generations = check_range(lua, "the number of generations",
                                            luaL_checkinteger(lua, 2), 0, GENERATION_LIMIT);
    const Pattern *cells = check_array_as_pattern(lua, 1);
    if (generations > 0 && !pattern_is_empty(cells)) {
        WorkingCopy *scratch = api_scratch(lua, cells, 0);
        api_check(lua, working_copy_run(scratch, (uint64_t)generations, &self->channel->cancel,
                                        &self->error) &&
                           working_copy_document(scratch, &self->error));
        cells = scratch->document.cells;
    }
    push_cell_array(lua, cells, copy_of(self)->document.rule, (Point){0, 0});
    return 1;
}

/* Rows of '.' and '*'. Any other character is ignored, and so is a line that has neither. */
static void parse_picture(const char *text, const Affine *affine, ArrayWriter *writer)
{
    for (ArrayCell cell = {.state = 1}; *text; text++) {
        if (*text == '*')
            array_write(writer, affine_apply(affine, cell));
        if (*text == '*' || *text == '.')
            cell.x++;
        else if (*text == '\n' && cell.x > 0)
            cell = (ArrayCell){0, cell.y + 1, 1};
    }
}

static bool is_state_letter(char c)
{
    return c >= 'A' && c <= 'X';
}

static bool is_state_prefix(char c)
{
    return c >= 'p' && c <= 'y';
}

static bool runs_have_states(const char *text)
{
    for (; *text; text++)
        if (*text == '.' || is_state_letter(*text) || is_state_prefix(*text))
            return true;
    return false;
}

/* Reads the symbol at *text, and leaves that at its last character. Returns -1 if it is no state.
 */
static int read_state(const char **text)
{
    const char c = **text;
    if (is_state_prefix(c) && is_state_letter((*text)[1]))
        return (c - 'p' + 1) * STATES_PER_PREFIX + *++*text - 'A' + 1;
    if (is_state_letter(c))
        return c - 'A' + 1;
    if (c == 'o' || is_state_prefix(c))
        return 1;
    return c == 'b' || c == '.' ? 0 : -1;
}

/*
 * RLE with no header. This is not the reader of files, because scripts rely on its cells starting
 * at 0,0 and on its never failing. An unknown character, even a space, cancels the count before it.
 */
static void parse_runs(const char *text, const Affine *affine, ArrayWriter *writer)
{
    ArrayCell cell = {0};
    for (lua_Integer count = 0; *text && *text != '!'; text++) {
        if (is_digit(*text)) {
            count = MIN(10 * count + (*text - '0'), INT32_MAX);
            continue;
        }
        const lua_Integer length = MAX(count, 1);
        count = 0;
        cell.state = read_state(&text);
        if (*text == '$')
            cell = (ArrayCell){.y = cell.y + length};
        else if (cell.state == 0)
            cell.x += length;
        for (lua_Integer i = 0; cell.state > 0 && i < length; i++, cell.x++)
            array_write(writer, affine_apply(affine, cell));
    }
}

static int g_parse(lua_State *lua)
{
    api_begin(lua);
    const char *text = luaL_checkstring(lua, 1);
    const Affine affine = check_affine(lua, 2);
    const bool is_picture = strchr(text, '*') != NULL;
    ArrayWriter writer = array_begin(lua, !is_picture && runs_have_states(text), 0);
    (is_picture ? parse_picture : parse_runs)(text, &affine, &writer);
    array_end(&writer);
    return 1;
}

const luaL_Reg array_functions[] = {{"transform", g_transform},
                                    {"join", g_join},
                                    {"evolve", g_evolve},
                                    {"parse", g_parse},
                                    {NULL, NULL}};
