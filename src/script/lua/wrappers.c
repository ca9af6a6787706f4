/* Replaces functions of Lua's libraries by wrappers that can call the originals. */
#include "api.h"

void wrap_function(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper)
{
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static int count_results(lua_State *lua, int status, lua_KContext context)
{
    (void)status, (void)context;
    return lua_gettop(lua);
}

/* The continuation lets a coroutine yield from inside the call. */
int call_wrapped(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, count_results);
    return lua_gettop(lua);
}
