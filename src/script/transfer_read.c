/* Brings a script's workspace up to date with the editor. */
#include "algorithms.h"
#include "transfer.h"

#include "tlife/base/text.h"
#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/view.h"
#include "tlife/editor/tabs.h"

/* Without a screen, scripts see a viewport of this many characters. */
enum { ASSUMED_COLUMNS = 100, ASSUMED_ROWS = 38 };

typedef struct {
    Task task;
    Layer *layer;
    /* Whether the board is the one that the script starts on. */
    bool is_first;
    uint64_t random_key;
    UniverseSettings settings;
    /* The documents are read only if the board has changed. */
    bool has_documents;
    Document present, start;
} ReadTask;

static bool read_world(Task *task, World *world, Error *error)
{
    ReadTask *self = (ReadTask *)task;
    Layer *layer = self->layer;
    Universe *universe = world_universe(world);
    self->settings = (UniverseSettings){*universe_options(universe), universe_seed(universe),
                                        universe_rain(universe)};
    if (self->is_first) {
        world_pause(world);
        self->random_key = world_random_key(world, RANDOM_FOR_FILL);
    }
    if (layer->has_undo_mark)
        world_merge_changes(world, layer->undo_mark, "script");
    else
        layer->undo_mark = world_undo_mark(world);
    layer->has_undo_mark = true;

    if (layer->revision == world_revision(world) && layer->generation == world_generation(world))
        return true;
    layer->revision = world_revision(world);
    layer->generation = world_generation(world);
    self->has_documents = true;
    return world_document(world, false, &self->present, error) &&
           world_document(world, true, &self->start, error);
}

static void release_documents(Task *task)
{
    document_free(&((ReadTask *)task)->present);
    document_free(&((ReadTask *)task)->start);
}

static bool take_documents(ReadTask *task, Error *error)
{
    Layer *layer = task->layer;
    WorkingCopy *copy = layer->copy;
    /* The user did not choose such a grid, and a script that is written for Golly expects none. */
    copy->has_window_grid = board_has_window_grid(layer->board);
    if (copy->has_window_grid && pattern_is_empty(task->present.cells))
        task->present.boundary = (Boundary){0};
    if (!working_copy_load(copy, &task->present, error))
        return false;
    pattern_replace(&copy->unchanged_cells, pattern_retain(copy->document.cells));
    copy->source = *board_source_file(layer->board);
    text_copy(layer->name, sizeof layer->name, tab_title(layer->board));

    const Algorithm algorithm = algorithm_for_rule(copy->document.rule, copy->step.algorithm);
    if (algorithm != copy->step.algorithm)
        copy->step = algorithm_default_step(algorithm);
    document_free(&copy->start.document);
    copy->start = (StartingState){task->start, board_selection(layer->board).area, copy->step};
    task->start = document_blank();
    /* The layer's clones have yet to be given what a command has done to this one. */
    if (copy->references > 1)
        copy->changes |= UPDATE_EDITED;
    return true;
}

static void finish_reading(void *context, void *data, const Error *failure)
{
    Transfer *transfer = context;
    ReadTask *task = data;
    Error error;
    transfer->pending--;
    if (failure) {
        transfer_fail(transfer, failure);
        return;
    }
    task->layer->copy->settings = task->settings;
    if (task->is_first)
        transfer->workspace->random_key = task->random_key;
    if (task->has_documents && !take_documents(task, &error))
        transfer_fail(transfer, &error);
}

static bool read_layer(Transfer *transfer, Layer *layer, bool is_first, Error *error)
{
    layer->is_in_game = board_game(layer->board) != NULL;
    /* A guest has no world to read, so a host's board looks empty. */
    if (!board_permits(layer->board, PERMISSION_CONTROL))
        return true;
    ReadTask task = {{.work = read_world, .release = release_documents},
                     layer,
                     is_first,
                     .present = document_blank(),
                     .start = document_blank()};
    transfer->pending++;
    if (board_submit(layer->board, &task.task, sizeof task, (Completion){finish_reading, transfer},
                     error))
        return true;
    transfer->pending--;
    return false;
}

/* Puts the layer of `board` at `index`. The layers before that place are in order already. */
static bool place_layer(Workspace *workspace, size_t index, Board *board, bool is_first,
                        Error *error)
{
    for (size_t i = index; i < workspace->layer_count; i++) {
        if (workspace->layers[i].board == board) {
            const Layer moved = workspace_remove_layer(workspace, i);
            workspace_insert_layer(workspace, index, &moved);
            return true;
        }
    }
    const UniverseSettings not_yet_read = {.seed = 0};
    Layer layer = {working_copy_create(&not_yet_read, error), .board = board,
                   .had_unsaved_work = is_first && board_has_unsaved_work(board)};
    if (!layer.copy)
        return false;
    layer.copy->step = algorithm_default_step(ALGORITHM_QUICKLIFE);
    if (!board_has_screen(board))
        layer_adopt_viewport(
            &layer, &(Viewport){{0, 0, ASSUMED_COLUMNS, ASSUMED_ROWS}, .scale = SCALE_DEFAULT});
    workspace_insert_layer(workspace, index, &layer);
    return true;
}

static void read_clipboard(Transfer *transfer)
{
    const Clip *clip = &editor_clipboard(transfer->editor)->clip;
    ScriptClipboard *clipboard = &transfer->workspace->clipboard;
    if (clip->cells == transfer->clipboard_cells)
        return;
    pattern_replace(&transfer->clipboard_cells, pattern_retain(clip->cells));
    script_clipboard_clear(clipboard);
    *clipboard = (ScriptClipboard){.clip = clip_copy(clip)};
}

void transfer_read_layers(Transfer *transfer)
{
    Editor *editor = transfer->editor;
    Workspace *workspace = transfer->workspace;
    const bool is_first = workspace->layer_count == 0;
    for (size_t i = workspace->layer_count; i-- > 0;)
        if (!transfer_has_board(transfer, &workspace->layers[i]))
            working_copy_release(workspace_remove_layer(workspace, i).copy);

    Error error;
    bool is_read = true;
    for (size_t i = 0; is_read && i < editor_board_count(editor); i++)
        is_read = place_layer(workspace, i, editor_mutable_board_at(editor, i), is_first, &error);
    workspace->current = is_read ? editor_current_index(editor) : 0;
    for (size_t i = 0; is_read && i < workspace->layer_count; i++)
        is_read = read_layer(transfer, &workspace->layers[i], is_first && i == workspace->current,
                             &error);
    if (!is_read)
        transfer_fail(transfer, &error);
    read_clipboard(transfer);
}

void transfer_read_views(Transfer *transfer)
{
    Workspace *workspace = transfer->workspace;
    for (size_t i = 0; i < workspace->layer_count; i++) {
        Layer *layer = &workspace->layers[i];
        const Board *board = layer->board;
        if (!transfer_has_board(transfer, layer))
            continue;
        if (layer->copy->references == 1 || i == workspace->current)
            layer->copy->selection = board_selection(board).area;
        layer->draw_state = board_draw_state(board);
        if (board_has_screen(board)) {
            layer_adopt_viewport(layer, board_viewport(board));
            layer->keeps_fitting = board_keeps_fitting(board);
        }
    }
    workspace->shows_grid = editor_settings(transfer->editor)->shows_grid;
    workspace->is_split = editor_other_board(transfer->editor) ||
                          (workspace->is_split && workspace->layer_count == 1);
}
