/* Raises errors, holds cells for the function in progress, and makes requests of the editor. */
#include "api.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Updates take no more than this share of a script's time. */
enum { WORK_TO_UPDATE_RATIO = 4 };
/*
 * An update that was put off is made this much later than it could be, in the hope that the script
 * asks for another first. At any other moment its drawing may be half done.
 */
#define WAIT_FOR_NEXT_UPDATE (60 * MILLISECOND)

Interpreter *api_begin(lua_State *lua)
{
    Interpreter *self = interpreter_of(lua);
    const Channel *channel = self->channel;
    if (cancel_requested(&channel->cancel) &&
        (!self->defers_stop || cancel_requested(&channel->is_forced)))
        stop_raise(lua);
    if (self->wants_update && clock_now() >= self->next_update + WAIT_FOR_NEXT_UPDATE)
        api_update(lua);
    self->wants_update |= self->updates_by_itself;
    return self;
}

/* Lua knows only the name by which a function was called, and a tail call has none. */
static const char *function_name(lua_State *lua)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 0, &frame) || !lua_getinfo(lua, "fn", &frame))
        return "?";
    lua_getfield(lua, LUA_REGISTRYINDEX, FUNCTION_NAMES);
    lua_insert(lua, -2);
    if (lua_rawget(lua, -2) == LUA_TSTRING)
        return lua_tostring(lua, -1);
    return frame.name ? frame.name : "?";
}

void api_fail(lua_State *lua, const char *format, ...)
{
    char message[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s: %s", function_name(lua), message);
    abort();
}

void api_raise(lua_State *lua)
{
    const Error *error = &interpreter_of(lua)->error;
    if (error->kind == ERROR_CANCELLED)
        stop_raise(lua);
    api_fail(lua, "%s", error->message);
}

Pattern *api_hold(lua_State *lua, Pattern *cells)
{
    Interpreter *self = interpreter_of(lua);
    api_check(lua, pattern_replace(&self->cells, cells) || error_no_memory(&self->error));
    return cells;
}

Pattern *api_read_cells(lua_State *lua, Rect area)
{
    Interpreter *self = interpreter_of(lua);
    Pattern *cells = working_copy_get_cells(copy_of(self), area, &self->error);
    api_check(lua, cells != NULL);
    return api_hold(lua, cells);
}

void api_write_cells(lua_State *lua, Rect area)
{
    Interpreter *self = interpreter_of(lua);
    api_check(lua, working_copy_set_cells(copy_of(self), self->cells, area, &self->error));
}

Population api_population(lua_State *lua)
{
    Interpreter *self = interpreter_of(lua);
    Population population = 0;
    api_check(lua, working_copy_population(copy_of(self), &population, &self->error));
    return population;
}

WorkingCopy *api_scratch(lua_State *lua, const Pattern *cells, uint64_t generation)
{
    Interpreter *self = interpreter_of(lua);
    const WorkingCopy *model = copy_of(self);
    const UniverseSettings settings = {.engine = model->settings.engine};
    if (!self->scratch)
        self->scratch = working_copy_create(&settings, &self->error);
    const Document document = {(Pattern *)cells, model->document.rule, model->document.boundary,
                               .generation = generation};
    api_check(lua, self->scratch && working_copy_load(self->scratch, &document, &self->error));
    return self->scratch;
}

/* The editor takes the cells, and sends the text to the terminal. Either may be lacking. */
static void prepare_clipboard(Interpreter *self)
{
    ScriptClipboard *clipboard = &self->workspace->clipboard;
    Error ignored;
    if (clipboard->is_changed &&
        script_clipboard_make_cells(clipboard, rules_search(self), &ignored) &&
        self->channel->export_limit > 0 &&
        pattern_population(clipboard->clip.cells) <= MOST_EXPORTED_CELLS)
        script_clipboard_make_text(clipboard, NULL, &ignored);
}

bool api_request(Interpreter *self, ScriptRequest *request)
{
    const Nanoseconds began = clock_now();
    Workspace *workspace = self->workspace;
    for (size_t i = 0; i < workspace->layer_count; i++) {
        const Layer *layer = &workspace->layers[i];
        if ((layer->copy->changes || !layer->board) &&
            !working_copy_document(layer->copy, &self->error))
            return false;
    }
    if (request->kind != REQUEST_UPDATE && request->kind != REQUEST_KEY)
        prepare_clipboard(self);
    if (has_screen(self))
        workspace_stack_layers(workspace);
    buffer_clear(&self->text);
    request->text = &self->text;
    const bool succeeded = channel_request(self->channel, request) &&
                           (!self->text.failed || error_no_memory(&request->error));
    if (!succeeded)
        self->error = request->error;

    const Nanoseconds now = clock_now();
    const Nanoseconds cost = request->kind == REQUEST_UPDATE ? now - began : 0;
    self->wants_update = false;
    self->next_update = now + MAX(FRAME_TIME, WORK_TO_UPDATE_RATIO * cost);
    return succeeded;
}

void api_update(lua_State *lua)
{
    Interpreter *self = interpreter_of(lua);
    if (has_screen(self))
        api_check(lua, api_request(self, &(ScriptRequest){.kind = REQUEST_UPDATE}));
}

void api_show(Interpreter *self, MessageLevel level, const char *text)
{
    if (has_screen(self))
        channel_post_message(self->channel, level, text);
    else if (text[strspn(text, " ")])
        self->channel->print(text);
}
