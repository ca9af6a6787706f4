/*
 * Makes relative paths start from the script's folder, as they do in Golly. Golly changes its
 * current folder for that. tlife cannot, since its other threads and its own options depend on it.
 */
#include "api.h"

#include "tlife/library/scripts.h"

#include <lualib.h>

const char *check_path(lua_State *lua, int index, bool is_input)
{
    const char *given = luaL_checkstring(lua, index);
    if (given[0] == '/' || !given[0])
        return given;
    Interpreter *self = interpreter_of(lua);
    Path path;
    api_check(lua, path_format(&path, &self->error, "%s%s", self->folder.text, given));
    if (is_input && !path_exists(path.text) && path_exists(given))
        api_check(lua, path_resolve(&path, given, &self->error));
    lua_pushstring(lua, path.text);
    lua_replace(lua, index);
    return lua_tostring(lua, index);
}

static int call_with_path(lua_State *lua, bool is_input)
{
    if (lua_type(lua, 1) == LUA_TSTRING)
        check_path(lua, 1, is_input);
    return call_wrapped(lua);
}

static int with_input_path(lua_State *lua)
{
    return call_with_path(lua, true);
}

static int with_output_path(lua_State *lua)
{
    return call_with_path(lua, false);
}

static int io_open(lua_State *lua)
{
    luaL_checkstring(lua, 1);
    return call_with_path(lua, luaL_optstring(lua, 2, "r")[0] == 'r');
}

static int os_rename(lua_State *lua)
{
    check_path(lua, 2, false);
    return call_with_path(lua, false);
}

/* The program would inherit this thread's blocked signals, and Ctrl-C could not stop it. */
static int with_shell_command(lua_State *lua)
{
    if (lua_isstring(lua, 1)) {
        const char *folder = luaL_gsub(lua, interpreter_of(lua)->folder.text, "'", "'\\''");
        lua_pushfstring(lua, "cd '%s' || exit; %s", folder, lua_tostring(lua, 1));
        lua_replace(lua, 1);
        lua_pop(lua, 1);
    }
    sigset_t none, before;
    sigemptyset(&none);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    pthread_sigmask(SIG_SETMASK, &none, &before);
    const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

static void add_package_folder(void *buffer, const char *folder)
{
    luaL_addstring(buffer, folder);
    luaL_addstring(buffer, "?.lua;");
    luaL_addstring(buffer, folder);
    luaL_addstring(buffer, "?/init.lua;");
}

static void set_package_path(lua_State *lua)
{
    lua_getglobal(lua, LUA_LOADLIBNAME);
    lua_getfield(lua, -1, "path");
    const char *usual = lua_tostring(lua, -1);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    add_package_folder(&buffer, interpreter_of(lua)->folder.text);
    scripts_each_folder(add_package_folder, &buffer);
    luaL_addstring(&buffer, usual);
    luaL_pushresult(&buffer);
    lua_setfield(lua, -3, "path");
    lua_pop(lua, 2);
}

void paths_adapt_libraries(lua_State *lua)
{
    wrap_function(lua, LUA_GNAME, "dofile", with_input_path);
    wrap_function(lua, LUA_GNAME, "loadfile", with_input_path);
    wrap_function(lua, LUA_IOLIBNAME, "open", io_open);
    wrap_function(lua, LUA_IOLIBNAME, "lines", with_input_path);
    wrap_function(lua, LUA_IOLIBNAME, "input", with_input_path);
    wrap_function(lua, LUA_IOLIBNAME, "output", with_output_path);
    wrap_function(lua, LUA_IOLIBNAME, "popen", with_shell_command);
    wrap_function(lua, LUA_OSLIBNAME, "execute", with_shell_command);
    wrap_function(lua, LUA_OSLIBNAME, "remove", with_output_path);
    wrap_function(lua, LUA_OSLIBNAME, "rename", os_rename);
    set_package_path(lua);
}
