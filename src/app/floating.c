/* The paste that follows the cursor. */
#include "editor.h"

void floating_changed(App *app)
{
    pattern_replace(&app->floating.preview, NULL);
}

void floating_end(App *app)
{
    floating_changed(app);
    clip_free(&app->floating.clip);
    app->floating.vacated = RECT_NONE;
}

void floating_begin(App *app, Clip clip, Point grip, Rect vacated)
{
    floating_end(app);
    app->floating.clip = clip;
    app->floating.age = 0;
    app->floating.grip = grip;
    app->floating.vacated = vacated;
    app->selection = RECT_NONE;
    app->is_selecting = app->pen_is_down = false;
}

bool floating_placed(const App *app, Clip *placed, Error *error)
{
    const Floating *floating = &app->floating;
    const Rect area = floating->clip.area;
    const int128 left = (int128)app->cursor.x - floating->grip.x + area.left;
    const int128 top = (int128)app->cursor.y - floating->grip.y + area.top;
    *placed = (Clip){pattern_retain(floating->clip.cells), area};
    const Point corner = {(int64_t)CLAMP(left, INT64_MIN, INT64_MAX),
                          (int64_t)CLAMP(top, INT64_MIN, INT64_MAX)};
    if (clip_move_to(placed, corner, error))
        return true;
    clip_free(placed);
    return false;
}

const Pattern *floating_preview(App *app)
{
    Floating *floating = &app->floating;
    if (!is_floating(app) ||
        (floating->preview && point_equal(floating->preview_cursor, app->cursor)))
        return floating->preview;
    Clip placed;
    Error ignored;
    floating_placed(app, &placed, &ignored);
    pattern_replace(&floating->preview,
                    cells_within_boundary(placed.cells, &app->snapshot.boundary));
    floating->preview_cursor = app->cursor;
    clip_free(&placed);
    return floating->preview;
}
