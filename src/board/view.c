/* A board's viewport and cursor: scrolling, zooming and fitting. */
#include "view_internal.h"

/* When zoomed far out, random cells go in a square of this side, since the view would not fit. */
enum { LARGEST_RANDOM_SIDE = 8192 };

void view_init(Board *board, const Board *model)
{
    BoardView *view = &board->view;
    view->viewport.scale = view->preferred_scale = SCALE_DEFAULT;
    if (!model)
        return;
    view->has_screen = model->view.has_screen;
    view->viewport.area = model->view.viewport.area;
    view->viewport.scale = model->view.viewport.scale;
    view->viewport.dot_size = model->view.viewport.dot_size;
    view->viewport.character = model->view.viewport.character;
    view->preferred_scale = model->view.preferred_scale;
    view->keeps_fitting = model->view.keeps_fitting;
    view->colouring.kind = model->view.colouring.kind;
    view->has_own_colouring = model->view.has_own_colouring;
}

void view_keep_cursor_in_sight(Board *board)
{
    const Viewport *viewport = &board->view.viewport;
    if (!viewport_shows(viewport, board->cursor) && !board->tools.selection.follows_cursor)
        board->cursor = rect_nearest(boundary_rect(&viewport->boundary), viewport->centre);
}

static void fit_cells(Board *board)
{
    const Snapshot *snapshot = &board->snapshot;
    if (!board->view.has_screen)
        return;
    Rect box = snapshot->box;
    if (rect_is_empty(box))
        box = boundary_is_finite(&snapshot->boundary) ? boundary_rect(&snapshot->boundary)
                                                      : rect_at(board->cursor, 1, 1);
    Viewport *viewport = &board->view.viewport;
    viewport_fit(viewport, box, board->view.preferred_scale);
    /* An image fits exactly, so without a margin a growing pattern would shrink in every frame. */
    if (board->view.keeps_fitting && viewport_uses_pixels(viewport))
        viewport_frame(viewport, rect_grown(box, (int64_t)(rect_longer_side(box) / 12)));
    view_keep_cursor_in_sight(board);
}

/*
 * Whether keep-fitting should move the view now. It moves only when cells have left the view, or
 * when it can zoom in and still leave a margin, because a picture that jitters is hard to watch.
 */
static bool needs_fitting(const Board *board)
{
    const Viewport *viewport = &board->view.viewport;
    const Rect box = board->snapshot.box;
    if (rect_is_empty(box))
        return false;
    const int64_t margin = (int64_t)(MIN(rect_width(box), rect_height(box)) / 4);
    Viewport with_margin = *viewport;
    viewport_fit(&with_margin, rect_grown(box, margin), board->view.preferred_scale);
    return !rect_contains(viewport_visible(viewport), box) ||
           viewport_cell_size(&with_margin) > 1.5 * viewport_cell_size(viewport);
}

static bool follows_spaceship(const Board *board)
{
    const Point period = viewport_wrap_period(&board->view.viewport);
    return board->view.spaceship_revision && !board->view.tracking.period &&
           !rain_is_on(board->snapshot.rain) && !period.x && !period.y &&
           board->view.spaceship_revision == board->snapshot.revision;
}

bool view_follows_cells(const Board *board)
{
    return follows_spaceship(board) ||
           (board->view.keeps_fitting && board->snapshot.boundary.kind == BOUNDARY_PLANE);
}

/* The view stays still until the ship nears its edge, or else nothing would seem to move. */
static void catch_up_with_spaceship(Board *board)
{
    Viewport *viewport = &board->view.viewport;
    const Rect box = board->snapshot.box;
    if (rect_is_empty(box) || rect_contains(viewport_visible(viewport), rect_grown(box, 1)))
        return;
    viewport_frame(viewport, box);
    /* After a step or a jump the cursor stays put, because the next key may be meant for there. */
    if (board->snapshot.playing)
        view_keep_cursor_in_sight(board);
}

void view_refresh(Board *board)
{
    viewport_clamp(&board->view.viewport);
    if (board->view.keeps_fitting && needs_fitting(board))
        fit_cells(board);
    view_refresh_minimap(board);
    board->type->view_changed(board);
}

static bool has_same_scale(const Viewport *a, const Viewport *b)
{
    return a->scale == b->scale && a->dot_size == b->dot_size;
}

/* Whether a change of view shows that the user wants to look at something other than the cells. */
static bool looks_away(const Viewport *before, const Viewport *after, Rect box)
{
    const Rect visible = viewport_visible(after);
    if (has_same_scale(before, after))
        return !rect_contains(visible, box);
    return rect_width(box) + 2 > rect_width(visible) || rect_height(box) + 2 > rect_height(visible);
}

/* Ends a change that the user asked for. If it moved the view, that may end following. */
static void end_user_change(Board *board, const Viewport *before)
{
    const Viewport *after = &board->view.viewport;
    if (!has_same_scale(before, after) || !point_equal(after->centre, before->centre) ||
        !point_equal(after->scroll_remainder, before->scroll_remainder)) {
        board->view.follows_host = false;
        board->view.origin = VIEW_CHOSEN_BY_USER;
        if (looks_away(before, after, board->snapshot.box))
            board->view.spaceship_revision = 0;
    }
    view_refresh(board);
}

void view_take_snapshot(Board *board, bool has_new_generation)
{
    const Snapshot *snapshot = &board->snapshot;
    BoardView *view = &board->view;
    view_record_history(board);
    view->viewport.boundary = snapshot->boundary;
    viewport_set_rule(&view->viewport, snapshot->rule);
    board->cursor = rect_nearest(boundary_rect(&snapshot->boundary), board->cursor);
    view_track(board);
    if (has_new_generation && follows_spaceship(board))
        catch_up_with_spaceship(board);
    view_refresh(board);
}

void view_go_to_pattern(Board *board, bool fit)
{
    Viewport *viewport = &board->view.viewport;
    const Rect box = board->snapshot.box;
    board->cursor = viewport->centre = (Point){0, 0};
    board->view.tracking = (Velocity){0};
    board->view.origin = VIEW_CHOSEN_BY_USER;
    if (fit)
        viewport_set_scale(viewport, board->view.preferred_scale);
    viewport_clamp(viewport);

    const bool shows_grid_with_cells = boundary_is_finite(&board->snapshot.boundary) &&
                                       rect_contains(viewport_visible(viewport), box);
    if (board->view.has_screen && !rect_is_empty(box) && !shows_grid_with_cells) {
        board->cursor = viewport->centre = rect_centre(box);
        if (fit)
            fit_cells(board);
        board->view.origin = fit ? VIEW_FITTED : VIEW_CHOSEN_BY_USER;
    }
    if (fit && view_show_as_script_asks(board))
        board->view.origin = VIEW_FROM_PATTERN;
    view_take_stride_of_pattern(board);
    const bool is_spaceship = board->view.has_screen && board_source_file(board)->is_spaceship;
    board->view.spaceship_revision = is_spaceship ? board->snapshot.revision : 0;
    if (follows_spaceship(board))
        catch_up_with_spaceship(board);
    view_refresh(board);
}

void board_set_area(Board *board, Area area)
{
    board->view.has_screen = true;
    board->view.viewport.area = area;
    /* Keep-fitting may move the cursor, so it is applied before the cursor is revealed. */
    view_refresh(board);
    if (follows_spaceship(board))
        catch_up_with_spaceship(board);
    else
        viewport_reveal(&board->view.viewport, board->cursor);
    view_refresh(board);
}

void board_move_to_pane(Board *board, Area area)
{
    Viewport *viewport = &board->view.viewport;
    const Rect box = board->snapshot.box;
    const bool showed_all = !rect_is_empty(box) && rect_contains(viewport_visible(viewport), box);
    const bool showed_cursor = viewport_shows(viewport, board->cursor);
    const bool is_wider = area.width > viewport->area.width + 1;
    viewport->area = area;
    viewport_clamp(viewport);
    if (showed_all && !board->view.follows_host &&
        (!rect_contains(viewport_visible(viewport), box) ||
         (is_wider && board->view.origin == VIEW_FITTED))) {
        fit_cells(board);
        board->view.origin = VIEW_FITTED;
    } else if (showed_cursor && !viewport_shows(viewport, board->cursor)) {
        viewport_reveal(viewport, board->cursor);
    }
    view_refresh(board);
}

void board_copy_view(Board *board, const Board *model)
{
    board->view.viewport = model->view.viewport;
    board->view.viewport.boundary = board->snapshot.boundary;
    viewport_set_rule(&board->view.viewport, board->snapshot.rule);
    board->view.origin = VIEW_CHOSEN_BY_USER;
    board_set_cursor(board, model->cursor);
    view_refresh(board);
}

void board_set_character_size(Board *board, CharacterSize size)
{
    Viewport *viewport = &board->view.viewport;
    if (character_size_equal(viewport->character, size))
        return;
    viewport->character = size;
    viewport->scroll_remainder = (Point){0, 0};
    if (board->view.origin != VIEW_CHOSEN_BY_USER)
        fit_cells(board);
    if (board->view.origin == VIEW_FROM_PATTERN)
        view_show_as_script_asks(board);
    view_refresh(board);
}

bool board_has_screen(const Board *board)
{
    return board->view.has_screen;
}

const Viewport *board_viewport(const Board *board)
{
    return &board->view.viewport;
}

void board_capacity(const Board *board, int64_t *width, int64_t *height)
{
    Viewport viewport = board->view.viewport;
    if (viewport.scale > SCALE_MICRO)
        viewport_set_scale(&viewport, SCALE_MICRO);
    viewport_capacity(&viewport, width, height);
}

bool board_random_area(const Board *board, Rect *area, Error *error)
{
    const Viewport *viewport = &board->view.viewport;
    const Boundary *boundary = &board->snapshot.boundary;
    Rect wanted = board->snapshot.rain.area;
    if (board->view.has_screen) {
        const Rect limit = rect_grown(rect_at(viewport->centre, 1, 1), LARGEST_RANDOM_SIDE / 2);
        wanted = rect_intersection(viewport_visible(viewport), limit);
    } else if (!boundary_is_finite(boundary) && rect_is_empty(wanted)) {
        return error_set(
            error, "random cells need a size; add --size WxH, or select an area and use 'fill'");
    }
    *area = rect_intersection(boundary_rect(boundary), boundary_rect_over(boundary, wanted));
    return true;
}

Point board_cursor(const Board *board)
{
    return board->cursor;
}

void board_set_cursor(Board *board, Point cell)
{
    Selection *selection = &board->tools.selection;
    board->cursor = rect_nearest(boundary_rect(&board->snapshot.boundary), cell);
    if (selection->follows_cursor)
        selection->area = rect_spanning(selection->anchor, board->cursor);
}

void board_move_cursor(Board *board, Point cell)
{
    board_set_cursor(board, cell);
    /* Otherwise keep-fitting would bring the view straight back from where the user went. */
    if (!viewport_shows(&board->view.viewport, board->cursor))
        board->view.keeps_fitting = false;
    if (!board->view.keeps_fitting)
        board_reveal_cursor(board);
}

void board_reveal_cursor(Board *board)
{
    const Viewport before = board->view.viewport;
    viewport_reveal(&board->view.viewport, board->cursor);
    end_user_change(board, &before);
}

void board_reveal_area(Board *board, Rect area)
{
    Viewport *viewport = &board->view.viewport;
    const Viewport before = *viewport;
    const Rect grid = boundary_rect(&viewport->boundary);
    const Point first = rect_nearest(grid, rect_corner(area));
    const Point last = rect_nearest(grid, (Point){area.right - 1, area.bottom - 1});
    if (viewport_shows(viewport, first) && viewport_shows(viewport, last))
        return;
    board->view.keeps_fitting = false;
    viewport_reveal(viewport, first);
    viewport_reveal(viewport, last);
    if (!viewport_shows(viewport, first) || !viewport_shows(viewport, board->cursor))
        viewport->centre = board->cursor;
    end_user_change(board, &before);
}

void board_centre_on_cursor(Board *board)
{
    const Viewport before = board->view.viewport;
    board->view.keeps_fitting = false;
    board->view.viewport.centre = board->cursor;
    end_user_change(board, &before);
}

void board_pan(Board *board, int columns, int rows)
{
    const Viewport before = board->view.viewport;
    board->view.keeps_fitting = false;
    viewport_drag(&board->view.viewport, columns, rows);
    end_user_change(board, &before);
}

void board_pan_pixels(Board *board, int across, int down)
{
    const Viewport before = board->view.viewport;
    board->view.keeps_fitting = false;
    viewport_drag_pixels(&board->view.viewport, across, down);
    end_user_change(board, &before);
}

void board_zoom(Board *board, int scale, Point anchor)
{
    const Viewport before = board->view.viewport;
    board->view.keeps_fitting = false;
    viewport_zoom(&board->view.viewport, scale, anchor);
    end_user_change(board, &before);
}

void board_choose_scale(Board *board, int scale)
{
    const Viewport before = board->view.viewport;
    board->view.preferred_scale = scale > SCALE_PIXELS ? scale : MIN(scale, SCALE_MICRO);
    board->view.origin = VIEW_CHOSEN_BY_USER;
    viewport_zoom(&board->view.viewport, scale, board->cursor);
    viewport_reveal(&board->view.viewport, board->cursor);
    end_user_change(board, &before);
}

int board_preferred_scale(const Board *board)
{
    return board->view.preferred_scale;
}

void board_set_preferred_scale(Board *board, int scale)
{
    board->view.preferred_scale = scale;
}

void board_fit(Board *board)
{
    const Viewport before = board->view.viewport;
    fit_cells(board);
    end_user_change(board, &before);
    board->view.origin = VIEW_FITTED;
}

void board_fit_area(Board *board, Rect area)
{
    const Viewport before = board->view.viewport;
    viewport_fit(&board->view.viewport, area, SCALE_DEFAULT);
    end_user_change(board, &before);
}

void board_fit_if_lost(Board *board)
{
    const Rect box = board->snapshot.box;
    if (!boundary_is_finite(&board->snapshot.boundary) && !rect_is_empty(box) &&
        rect_is_empty(rect_intersection(box, viewport_visible(&board->view.viewport))))
        board_fit(board);
}

bool board_keeps_fitting(const Board *board)
{
    return board->view.keeps_fitting;
}

void board_set_keep_fitting(Board *board, bool is_on)
{
    board->view.keeps_fitting = is_on;
    if (is_on) {
        board->view.follows_host = false;
        board->view.tracking = (Velocity){0};
    }
    view_refresh(board);
}
