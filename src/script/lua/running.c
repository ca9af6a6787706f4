/* The functions that run the current layer, go back to its start, and set its step. */
#include "api.h"

/* Golly's steps below 0 are delays, of which it has this many. */
enum { LONGEST_DELAY = 4, LARGEST_BASE = 2000000000 };

/* As in Golly, no generations pass in an empty universe. */
static int run_for(lua_State *lua, int64_t generations)
{
    Interpreter *self = interpreter_of(lua);
    if (generations > 0 && api_population(lua) > 0)
        api_check(lua, working_copy_run(copy_of(self), (uint64_t)generations,
                                        &self->channel->cancel, &self->error));
    return 0;
}

static int g_run(lua_State *lua)
{
    api_begin(lua);
    return run_for(lua, luaL_checkinteger(lua, 1));
}

/* Returns the size of the step, and lowers its exponent if that would pass the generation limit. */
static int64_t clamp_step(StepSettings *step)
{
    int64_t size = 1, exponent = 0;
    for (; exponent < step->exponent && size <= (int64_t)GENERATION_LIMIT / step->base; exponent++)
        size *= step->base;
    step->exponent = CLAMP(step->exponent, -LONGEST_DELAY, exponent);
    return size;
}

static int g_step(lua_State *lua)
{
    return run_for(lua, clamp_step(&copy_of(api_begin(lua))->step));
}

static int g_setstep(lua_State *lua)
{
    StepSettings *step = &copy_of(api_begin(lua))->step;
    step->exponent = luaL_checkinteger(lua, 1);
    clamp_step(step);
    return 0;
}

static int g_getstep(lua_State *lua)
{
    lua_pushinteger(lua, copy_of(api_begin(lua))->step.exponent);
    return 1;
}

static int g_setbase(lua_State *lua)
{
    StepSettings *step = &copy_of(api_begin(lua))->step;
    const lua_Integer base = luaL_checkinteger(lua, 1);
    step->base = CLAMP(base, 2, LARGEST_BASE);
    clamp_step(step);
    return 0;
}

static int g_getbase(lua_State *lua)
{
    lua_pushinteger(lua, copy_of(api_begin(lua))->step.base);
    return 1;
}

static int g_reset(lua_State *lua)
{
    Interpreter *self = api_begin(lua);
    api_check(lua, working_copy_reset(copy_of(self), &self->error));
    return 0;
}

static int g_setgen(lua_State *lua)
{
    WorkingCopy *copy = copy_of(api_begin(lua));
    int128 generation = check_big_number(lua, 1);
    const char sign = lua_tostring(lua, 1)[0];
    if (sign == '+' || sign == '-')
        generation += copy->document.generation;
    if (generation > GENERATION_LIMIT)
        api_fail(lua, "the generation can be at most %s", number_grouped(GENERATION_LIMIT).text);
    working_copy_set_generation(copy, (uint64_t)MAX(generation, 0));
    return 0;
}

static int g_getgen(lua_State *lua)
{
    const WorkingCopy *copy = copy_of(api_begin(lua));
    push_big_number(lua, copy->document.generation, check_separator(lua, 1));
    return 1;
}

const luaL_Reg running_functions[] = {{"run", g_run},         {"step", g_step},
                                      {"setstep", g_setstep}, {"getstep", g_getstep},
                                      {"setbase", g_setbase}, {"getbase", g_getbase},
                                      {"reset", g_reset},     {"setgen", g_setgen},
                                      {"getgen", g_getgen},   {NULL, NULL}};
