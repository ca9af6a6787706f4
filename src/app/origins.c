/* Which file belongs to which board. */
#include "editor.h"

const SourceFile *origin_of(const App *app)
{
    static const SourceFile none = {0};
    const uint64_t lineage = app->snapshot.lineage, place = lineage % ORIGINS_KEPT;
    return app->origins.lineages[place] == lineage ? &app->origins.origins[place] : &none;
}

void origin_set(App *app, const SourceFile *origin)
{
    const uint64_t lineage = app->snapshot.lineage, place = lineage % ORIGINS_KEPT;
    app->origins.lineages[place] = lineage;
    app->origins.origins[place] = *origin;
}
