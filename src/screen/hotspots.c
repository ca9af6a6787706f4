/* The list of places that can be clicked. */
#include "tlife/screen/hotspots.h"

void hotspots_add(Hotspots *hotspots, Hotspot hotspot)
{
    if (hotspots->count < MAX_HOTSPOTS)
        hotspots->spots[hotspots->count++] = hotspot;
}

const Hotspot *hotspots_find(const Hotspots *hotspots, int x, int y)
{
    for (size_t i = hotspots->count; i-- > 0;)
        if (area_has(hotspots->spots[i].area, x, y))
            return &hotspots->spots[i];
    return NULL;
}
