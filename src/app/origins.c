/* Which file belongs to which board. */
#include "editor.h"

const SourceFile *origin_of(const App *app)
{
    static const SourceFile none = {0};
    const uint64_t load_id = app->snapshot.load_id, place = load_id % ORIGINS_KEPT;
    return app->origins.lineages[place] == load_id ? &app->origins.origins[place] : &none;
}

void origin_set(App *app, const SourceFile *origin)
{
    const uint64_t load_id = app->snapshot.load_id, place = load_id % ORIGINS_KEPT;
    app->origins.lineages[place] = load_id;
    app->origins.origins[place] = *origin;
}
