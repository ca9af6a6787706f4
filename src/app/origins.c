/* Which file belongs to which board. */
#include "editor.h"

const Origin *origin_of(const App *app)
{
    static const Origin none = {0};
    const uint64_t lineage = app->snapshot.lineage, place = lineage % ORIGINS_KEPT;
    return app->origins.lineages[place] == lineage ? &app->origins.origins[place] : &none;
}

void origin_set(App *app, const Origin *origin)
{
    const uint64_t lineage = app->snapshot.lineage, place = lineage % ORIGINS_KEPT;
    app->origins.lineages[place] = lineage;
    app->origins.origins[place] = *origin;
}

typedef struct {
    Task task;
    uint64_t lineage;
} Forgetting;

static bool forget_saves(Task *task, World *world, Error *error)
{
    (void)error;
    world_forget_saves(world, ((Forgetting *)task)->lineage);
    return true;
}

bool origins_check(App *app, Error *error)
{
    for (size_t i = 0; i < ORIGINS_KEPT; i++) {
        const Origin *origin = &app->origins.origins[i];
        if (!origin->path.text[0] || path_exists(origin->path.text))
            continue;
        Forgetting request = {{.work = forget_saves}, app->origins.lineages[i]};
        if (!task_submit(app, &request.task, sizeof request, error))
            return false;
    }
    return true;
}
