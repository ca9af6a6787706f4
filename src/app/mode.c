/* The stack of dialogs, and the keys that their lists share. */
#include "editor.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

void *mode_open(App *app, const ModeType *type, size_t size, Error *error)
{
    Mode *mode = memory_new(size, error);
    if (!mode)
        return NULL;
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
