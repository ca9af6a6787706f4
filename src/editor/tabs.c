/* Opens new tabs, names and orders them, and keeps track of the two that stand side by side. */
#include "tlife/editor/tabs.h"

#include "editor_internal.h"

#include "tlife/base/random.h"
#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/view.h"

bool editor_check_room_for_tab(const Editor *editor, Error *error)
{
    return editor->board_count < EDITOR_MAX_BOARDS ||
           error_set(error, "at most %d tabs can be open", EDITOR_MAX_BOARDS);
}

bool editor_open_tab(Editor *editor, const Document *document, Error *error)
{
    if (!editor_check_room_for_tab(editor, error))
        return false;
    const Board *model = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(model);
    const Document empty = {.cells = pattern_empty(),
                            .rule = snapshot->rule,
                            .boundary = snapshot->boundary,
                            .has_rule = true,
                            .has_boundary = true};
    const BoardStart start = {
        .fit = true, .autosaves = board_has_screen(model), .copy_settings_from = model};
    const Pace pace = board_pace(model);
    /* Each tab has random cells of its own, which still follow from --rng. */
    const uint64_t seed = random_at(editor->first_seed, editor->boards_opened);
    Universe *universe = universe_create_with_fallback(document ? document : &empty,
                                                       &snapshot->engine_options, seed, error);
    if (!universe || !editor_open_local_board(editor, universe, &start, error))
        return false;
    board_set_pace(editor_mutable_board(editor), pace);
    return true;
}

size_t editor_current_index(const Editor *editor)
{
    return editor->current_board;
}

bool editor_find_board(const Editor *editor, const Board *board, size_t *index)
{
    for (*index = 0; *index < editor->board_count; (*index)++)
        if (editor->boards[*index] == board)
            return true;
    return false;
}

bool editor_find_game(const Editor *editor, size_t *index)
{
    for (*index = 0; *index < editor->board_count; (*index)++)
        if (board_game(editor->boards[*index]))
            return true;
    return false;
}

Board *editor_hosted_board(const Editor *editor)
{
    size_t index;
    return editor_find_game(editor, &index) && board_host(editor->boards[index])
               ? editor->boards[index]
               : NULL;
}

void editor_move_board(Editor *editor, size_t from, size_t to)
{
    const Board *current = editor_board(editor);
    Board *moved = editor->boards[from];
    for (size_t i = from; i < to; i++)
        editor->boards[i] = editor->boards[i + 1];
    for (size_t i = from; i > to; i--)
        editor->boards[i] = editor->boards[i - 1];
    editor->boards[to] = moved;
    editor_find_board(editor, current, &editor->current_board);
}

const char *tab_title(const Board *board)
{
    const char *path = board_source_file(board)->path.text, *name = board_snapshot(board)->name;
    if (path[0])
        return path_basename(path);
    return name[0] ? name : "untitled";
}

void editor_split(Editor *editor, size_t other)
{
    editor->other_board = editor->boards[other];
    editor->is_on_right = other < editor->current_board;
}

void editor_end_split(Editor *editor)
{
    editor->other_board = NULL;
}

const Board *editor_other_board(const Editor *editor)
{
    return editor->other_board;
}

Board *editor_mutable_other_board(Editor *editor)
{
    return editor->other_board;
}

bool editor_is_on_right(const Editor *editor)
{
    return editor->is_on_right;
}
