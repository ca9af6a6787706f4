/* Commands that set the engine, and the memory for undo. Neither changes the cells. */
#include "handlers.h"

#include "../call.h"

typedef struct {
    Task task;
    EngineKind kind;
} EngineTask;

static bool set_engine(Task *task, World *world, Error *error)
{
    return world_set_engine(world, ((EngineTask *)task)->kind, error);
}

static void warn_if_unsuitable(Call *call, void *data)
{
    const EngineKind wanted = ((EngineTask *)data)->kind, running = call->snapshot->engine;
    if (wanted != ENGINE_AUTO && wanted != running)
        warnings_add(&call->result.warnings,
                     "the %s engine cannot run this rule and boundary, so %s is in use",
                     engine_kind_name(wanted), engine_kind_name(running));
}

bool cmd_engine(Call *call, Error *error)
{
    EngineTask self = {.task = {.work = set_engine}};
    editor_mutable_settings(call->editor)->shows_engine = true;
    if (!call->argument[0])
        return call_say(call, "The %s engine is in use.", engine_kind_name(call->snapshot->engine));
    return engine_parse_kind(call->argument, &self.kind, error) &&
           call_submit(call, &self.task, sizeof self, warn_if_unsuitable, error);
}

typedef struct {
    Task task;
    uint64_t megabytes;
} HistoryTask;

static bool set_history(Task *task, World *world, Error *error)
{
    (void)error;
    world_set_history_budget(world, ((HistoryTask *)task)->megabytes << 20);
    return true;
}

bool cmd_history(Call *call, Error *error)
{
    HistoryTask self = {.task = {.work = set_history}};
    return number_parse_count(call->argument, UINT32_MAX, &self.megabytes, error) &&
           call_submit(call, &self.task, sizeof self, NULL, error);
}
