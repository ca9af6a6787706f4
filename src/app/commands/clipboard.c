/* Copying, cutting and lifting cells, and setting the clipboard afloat. */
#include "commands.h"

#include <stdlib.h>

/* Terminals ignore or choke on more. */
enum { LARGEST_SYSTEM_COPY = 1 << 20 };

typedef struct {
    Task task;
    Clip clip;
    bool erases;
    /* As RLE, for the system's clipboard. */
    Buffer text;
} Copy;

static void release(Task *task)
{
    clip_free(&((Copy *)task)->clip);
    buffer_free(&((Copy *)task)->text);
}

static bool lift(Task *task, World *world, Error *error)
{
    Clip *clip = &((Copy *)task)->clip;
    Engine *engine = universe_engine(world_universe(world));
    clip->area = rect_is_empty(clip->area) ? engine_box(engine) : clip->area;
    if (rect_is_empty(clip->area))
        return error_set(error, "there are no cells to copy");
    clip->cells = engine_get_cells(engine, clip->area, error);
    return clip->cells;
}

static bool copy(Task *task, World *world, Error *error)
{
    Copy *request = (Copy *)task;
    if (!lift(task, world, error))
        return false;
    /* Without the text the copy still works inside tlife, and the message says so. */
    Error ignored;
    const Document document = {request->clip.cells, universe_metadata(world_universe(world))->rule,
                               .has_rule = true};
    if (pattern_population(document.cells) > LARGEST_SYSTEM_COPY ||
        !format_write_buffer(&request->text, FORMAT_RLE, &document, (Report){.error = &ignored}) ||
        request->text.length > LARGEST_SYSTEM_COPY)
        buffer_free(&request->text);
    return !request->erases || edit_erase(world, request->clip.area, error);
}

/* Held where the cursor is, a clip that is put straight back lands where it was. */
static Point grip_on(const App *app, Rect area)
{
    return rect_has(area, app->cursor) ? app->cursor : rect_centre(area);
}

static void copied(App *app, Task *task)
{
    Copy *request = (Copy *)task;
    const Population count = pattern_population(request->clip.cells);
    clip_free(&app->clipboard);
    app->clipboard = clip_take(&request->clip);
    app->clipboard_grip = grip_on(app, app->clipboard.area);
    selection_set(app, RECT_NONE);
    message_say(app, "%s %s %s%s. %s pastes.", request->erases ? "Cut" : "Copied",
                number_grouped(count).text, count == 1 ? "cell" : "cells",
                request->text.bytes ? ", also as RLE to the system clipboard"
                                    : ", too many for the system clipboard",
                board_key(app, "paste").text);
    free(app->outgoing_text);
    app->outgoing_text = request->text.bytes;
    request->text = (Buffer){0};
}

static bool copy_or_cut(App *app, bool erases, Error *error)
{
    Copy request = {{.work = copy, .done = copied, .release = release, .holds_input = true},
                    {NULL, app->selection},
                    .erases = erases};
    return task_submit(app, &request.task, sizeof request, error);
}

bool cmd_copy(App *app, const Call *call, Error *error)
{
    (void)call;
    return copy_or_cut(app, false, error);
}

bool cmd_cut(App *app, const Call *call, Error *error)
{
    (void)call;
    return selection_require(app, error) && copy_or_cut(app, true, error);
}

/* The cells stay where they are until they are placed, so Esc loses nothing. */
static void lifted(App *app, Task *task)
{
    const Clip clip = clip_take(&((Copy *)task)->clip);
    floating_begin(app, clip, grip_on(app, clip.area), clip.area);
    camera_move_cursor(app, app->floating.grip);
}

bool cmd_move(App *app, const Call *call, Error *error)
{
    (void)call;
    Copy request = {{.work = lift, .done = lifted, .release = release, .holds_input = true},
                    .clip = {NULL, app->selection}};
    return selection_require(app, error) && task_submit(app, &request.task, sizeof request, error);
}

bool cmd_paste(App *app, const Call *call, Error *error)
{
    (void)call;
    if (!app->clipboard.cells)
        return error_set(error,
                         "nothing has been copied; RLE can also be pasted into the terminal");
    floating_begin(app, (Clip){pattern_retain(app->clipboard.cells), app->clipboard.area},
                   app->clipboard_grip, RECT_NONE);
    return true;
}
