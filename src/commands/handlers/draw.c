/* Commands that draw at the cursor, and choose the state to draw. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/board/tools.h"
#include "tlife/board/view.h"

static bool draw_at_cursor(Call *call, StrokeKind kind, Error *error)
{
    const Point cursor = board_cursor(call->board);
    const Stroke stroke = {kind, cursor, .to = cursor};
    return board_draw_strokes(call->board, &stroke, 1, call_completion(call, NULL), error);
}

bool cmd_toggle(Call *call, Error *error)
{
    /* After a pan the cursor may be out of sight, where an edit would go unnoticed. */
    const Point cursor = board_cursor(call->board);
    if (!viewport_shows(board_viewport(call->board), cursor))
        board_move_cursor(call->board, cursor);
    return draw_at_cursor(call, STROKE_TOGGLE, error);
}

bool cmd_pen(Call *call, Error *error)
{
    bool is_down = board_pen_is_down(call->board);
    if (!argument_switch(call, &is_down, error))
        return false;
    board_set_pen(call->board, is_down);
    return !is_down || draw_at_cursor(call, STROKE_PEN_DOWN, error);
}

bool cmd_ink(Call *call, Error *error)
{
    const uint64_t highest = (uint64_t)rule_states(call->snapshot->rule) - 1;
    const uint64_t next = board_draw_state(call->board) % highest + 1;
    uint64_t state = call->request.count ? call->request.count : next;
    if (call->argument[0] && !number_parse_count(call->argument, UINT64_MAX, &state, error))
        return false;
    if (state < 1 || state > highest)
        return error_set(error, "the state must be from 1 to %d under this rule", (int)highest);
    board_set_draw_state(call->board, (uint8_t)state);
    if (highest == 1)
        call_say(call, "This rule has only one state to draw. Rules such as 345/2/4 have more.");
    return true;
}
