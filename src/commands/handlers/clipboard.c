/* Commands that copy, cut and pick up cells, and paste from the clipboard. */
#include "handlers.h"

#include "../call.h"
#include "select.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/life/marks.h"

typedef struct {
    Task task;
    /* If its area is empty at first, all the cells are taken. */
    Clip clip;
    bool erases;
    /* The number of cells that were copied, without the marks. */
    Population population;
    /* The pattern's name and comments, if the clip has all its cells. */
    Credit credit;
    /* The cells as RLE for the system clipboard, or empty if that is over `export_limit` bytes. */
    size_t export_limit;
    Buffer rle;
} CopyTask;

static void release_copy(Task *task)
{
    clip_free(&((CopyTask *)task)->clip);
    credit_free(&((CopyTask *)task)->credit);
    buffer_free(&((CopyTask *)task)->rle);
}

static bool read_cells(Task *task, World *world, Error *error)
{
    Clip *clip = &((CopyTask *)task)->clip;
    Engine *engine = universe_engine(world_universe(world));
    if (rect_is_empty(clip->area))
        clip->area = engine_box(engine);
    if (rect_is_empty(clip->area))
        return error_set(error, "there are no cells to copy");
    clip->rule = rule_retain(engine_rule(engine));
    clip->cells = engine_get_cells(engine, clip->area, error);
    return clip->cells != NULL;
}

static bool copy_cells(Task *task, World *world, Error *error)
{
    CopyTask *copy = (CopyTask *)task;
    if (!read_cells(task, world, error))
        return false;

    const Universe *universe = world_universe(world);
    const Document *metadata = universe_metadata(universe);
    const Population count = pattern_population(copy->clip.cells);
    copy->population = cells_live_population(copy->clip.cells, metadata->rule);
    if (count == engine_population(universe_engine(universe)) &&
        !credit_copy(
            &copy->credit,
            &(Credit){metadata->name, metadata->comments, false, rect_corner(copy->clip.area)},
            error))
        return false;

    /* Without the RLE the copy still works inside tlife, and the message says so. */
    Error ignored;
    const Document document = {copy->clip.cells, metadata->rule, .name = copy->credit.name,
                               .comments = copy->credit.comments, .has_rule = true};
    if (copy->export_limit == 0 || count > MOST_EXPORTED_CELLS ||
        !format_write_buffer(&copy->rle, FORMAT_RLE, &document, (Report){.error = &ignored}) ||
        copy->rle.length > copy->export_limit)
        buffer_free(&copy->rle);
    return !copy->erases || edit_erase(world, copy->clip.area, error);
}

/* If the cursor is on the clip, it is the handle, so that pasting at once puts the cells back. */
static Point choose_handle(const Board *board, Rect area)
{
    return rect_has(area, board_cursor(board)) ? board_cursor(board) : rect_centre(area);
}

static void fill_clipboard(Call *call, void *data)
{
    CopyTask *copy = data;
    const Population count = copy->population;
    const Point handle = choose_handle(call->board, copy->clip.area);
    editor_set_clipboard(call->editor, (Clipboard){clip_take(&copy->clip), handle, copy->credit});
    copy->credit = (Credit){0};
    board_select(call->board, RECT_NONE);
    /* A terminal never confirms that it took the text, so the message says only "sent". */
    const char *export = copy->rle.bytes      ? ", and sent the RLE to the terminal's clipboard"
                         : copy->export_limit ? " (too large for the terminal's clipboard)"
                                              : " within tlife";
    call_say(call, "%s %s %s%s. Press %s to paste%s.", copy->erases ? "Cut" : "Copied",
             number_grouped(count).text, count == 1 ? "cell" : "cells", export,
             call_key_for(call, "paste").text,
             board_permits(call->board, PERMISSION_STAMP) ? "" : " in a tab of your own");
    editor_export_text(call->editor, copy->rle.bytes);
    copy->rle = (Buffer){0};
}

static bool submit_copy(Call *call, CopyTask copy, CallDone *done, Error *error)
{
    copy.task.release = release_copy;
    copy.task.blocks_input = true;
    copy.export_limit = editor_export_limit(call->editor);
    copy.clip.area = board_selection(call->board).area;
    return call_submit(call, &copy.task, sizeof copy, done, error);
}

bool cmd_copy(Call *call, Error *error)
{
    return submit_copy(call, (CopyTask){.task = {.work = copy_cells, .needs = TASK_NEEDS_COPY}},
                       fill_clipboard, error);
}

bool cmd_cut(Call *call, Error *error)
{
    return require_selection(call, error) &&
           submit_copy(call, (CopyTask){.task.work = copy_cells, .erases = true}, fill_clipboard,
                       error);
}

/* The cells stay where they are until they are placed, so that Esc loses nothing. */
static void float_moved_cells(Call *call, void *data)
{
    const Clip clip = clip_take(&((CopyTask *)data)->clip);
    const Point handle = choose_handle(call->board, clip.area);
    board_set_floating(call->board, (FloatingPaste){clip, handle, .moved_from = clip.area});
    board_move_cursor(call->board, handle);
}

bool cmd_move(Call *call, Error *error)
{
    return require_selection(call, error) &&
           submit_copy(call, (CopyTask){.task.work = read_cells}, float_moved_cells, error);
}

bool cmd_paste(Call *call, Error *error)
{
    const Clipboard *clipboard = editor_clipboard(call->editor);
    if (!clipboard->clip.cells)
        return error_set(error, "nothing has been copied; to paste RLE, use the terminal's Paste");
    Credit credit;
    if (!board_check_stamp(call->board, &clipboard->clip, error) ||
        !credit_copy(&credit, &clipboard->credit, error))
        return false;
    const Clip clip = clip_copy(&clipboard->clip);
    board_set_floating(call->board, (FloatingPaste){clip, .handle = clipboard->handle});
    board_set_floating_credit(call->board, &credit);
    return true;
}
