/* The stack of dialogs, and the places that can be clicked. */
#include "editor.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

void *mode_open(App *app, const ModeType *type, size_t size, Error *error)
{
    Mode *mode = memory_zeroed(1, size);
    if (!mode) {
        error_no_memory(error);
        return NULL;
    }
    *mode = (Mode){.type = type, .below = app->mode, .descriptor = -1};
    app->mode = mode;
    app->hotspots.count = 0;
    app->drag.kind = DRAG_NONE;
    return mode;
}

void mode_close(App *app)
{
    Mode *mode = app->mode;
    app->mode = mode->below;
    app->hotspots.count = 0;
    if (mode->type->release)
        mode->type->release(app, mode);
    free(mode);
}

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

int64_t list_key_distance(Key key, int rows)
{
    switch (key) {
    case K_UP:
        return -1;
    case K_DOWN:
        return 1;
    case K_PAGE_UP:
        return -MAX(rows - 1, 1);
    case K_PAGE_DOWN:
        return MAX(rows - 1, 1);
    default:
        return 0;
    }
}
