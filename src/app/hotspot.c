/* The places that can be clicked. */
#include "editor.h"

void hotspot_add(App *app, Hotspot hotspot)
{
    if (app->hotspots.count < MAX_HOTSPOTS)
        app->hotspots.spots[app->hotspots.count++] = hotspot;
}

const Hotspot *hotspot_at(const App *app, int x, int y)
{
    for (size_t i = app->hotspots.count; i-- > 0;)
        if (area_has(app->hotspots.spots[i].area, x, y))
            return &app->hotspots.spots[i];
    return NULL;
}
