/* The editor's list of boards: opening, switching and closing them, and keeping them updated. */
#include "editor_internal.h"

#include "tlife/board/files.h"
#include "tlife/board/view.h"
#include "tlife/editor/tabs.h"

#include <stdio.h>

static bool touches_dead_edge(const Snapshot *snapshot)
{
    const Rect reach = rect_grown(snapshot->box, rule_range(snapshot->rule));
    return snapshot->boundary.kind == BOUNDARY_DEAD &&
           !rect_contains(boundary_rect(&snapshot->boundary), reach);
}

/* The warning is for someone who drew a pattern, is watching it, and can change the boundary. */
static void warn_once_of_edge(Editor *editor, const Board *board)
{
    const Snapshot *snapshot = board_snapshot(board);
    if (editor->has_warned_of_edge || board_expects_cells_at_edge(board) || snapshot->rain.count ||
        !board_has_screen(board) || !board_permits(board, PERMISSION_CONTROL) ||
        !touches_dead_edge(snapshot))
        return;
    editor->has_warned_of_edge = true;
    message_add(&editor->messages, MESSAGE_WARNING,
                "The pattern has reached the edge, where cells die. Press %s to wrap the edges.",
                editor_key_for(editor, "boundary").text);
}

static void on_snapshot(void *context, const Board *board, bool has_advanced)
{
    Editor *editor = context;
    if (board != editor_board(editor))
        return;
    if (has_advanced)
        warn_once_of_edge(editor, board);
    audio_observe(editor->audio, board_snapshot(board));
}

static BoardOptions options_for_board(Editor *editor)
{
    return (BoardOptions){
        &editor->messages,    on_snapshot,     editor,
        editor_board(editor), &editor->memory, {editor->id, editor->boards_opened}};
}

/* Takes over `board`, which is NULL if opening it failed. */
static bool add_board(Editor *editor, Board *board, Error *error)
{
    if (!board)
        return false;
    if (!editor_check_room_for_tab(editor, error)) {
        board_close(board);
        return false;
    }
    editor->boards_opened++;
    editor->boards[editor->board_count++] = board;
    editor_switch_board(editor, editor->board_count - 1);
    if (editor->has_placeholder)
        editor_close_board(editor, 0);
    editor->has_placeholder = false;
    return true;
}

bool editor_open_local_board(Editor *editor, Universe *universe, const BoardStart *start,
                             Error *error)
{
    const BoardOptions options = options_for_board(editor);
    if (editor->has_placeholder)
        editor->first_seed = universe_seed(universe);
    return add_board(editor, board_open_local(universe, start, &options, error), error);
}

bool editor_open_remote_board(Editor *editor, Guest *guest, Error *error)
{
    const BoardOptions options = options_for_board(editor);
    return add_board(editor, board_open_remote(guest, &options, error), error);
}

bool editor_open_placeholder(Editor *editor, Error *error)
{
    /* The tiles engine is the cheapest to create for an empty plane. */
    const EngineOptions engine = {.kind = ENGINE_TILES, .threads = 1};
    const Document blank = document_blank();
    Universe *universe = universe_create(&blank, &engine, 0, error);
    editor->has_placeholder =
        universe && editor_open_local_board(editor, universe, &(BoardStart){.fit = false}, error);
    return editor->has_placeholder;
}

size_t editor_board_count(const Editor *editor)
{
    return editor->board_count;
}

const Board *editor_board_at(const Editor *editor, size_t index)
{
    return editor->boards[index];
}

Board *editor_mutable_board_at(Editor *editor, size_t index)
{
    return editor->boards[index];
}

void editor_switch_board(Editor *editor, size_t index)
{
    if (editor->boards[index] == editor->other_board) {
        editor->other_board = editor_mutable_board(editor);
        editor->is_on_right = !editor->is_on_right;
    }
    editor->current_board = index;
    audio_observe(editor->audio, board_snapshot(editor_board(editor)));
}

static void free_closed_boards(Editor *editor)
{
    for (size_t i = editor->closed_count; i-- > 0;) {
        Board *board = editor->closed[i];
        if (board_is_updating(board))
            continue;
        editor->closed[i] = editor->closed[--editor->closed_count];
        board_close(board);
    }
}

void editor_close_board(Editor *editor, size_t index)
{
    Board *board = editor->boards[index];
    size_t other;
    if (index == editor->current_board && editor_find_board(editor, editor->other_board, &other))
        editor_switch_board(editor, other);
    if (board == editor->other_board)
        editor_end_split(editor);
    editor->board_count--;
    for (size_t i = index; i < editor->board_count; i++)
        editor->boards[i] = editor->boards[i + 1];
    if (editor->current_board > index || editor->current_board == editor->board_count)
        editor->current_board--;
    editor->closed[editor->closed_count++] = board;
    free_closed_boards(editor);
}

/* The list is emptied first, so that a command which is cancelled here finds no tab to close. */
void editor_close_all_boards(Editor *editor)
{
    const size_t count = editor->board_count;
    editor->board_count = 0;
    free_closed_boards(editor);
    for (size_t i = 0; i < count; i++)
        board_close(editor->boards[i]);
}

const Board *editor_board(const Editor *editor)
{
    return editor->boards[editor->current_board];
}

Board *editor_mutable_board(Editor *editor)
{
    return editor->boards[editor->current_board];
}

size_t editor_descriptors(const Editor *editor, struct pollfd descriptors[EDITOR_MAX_DESCRIPTORS])
{
    size_t count = 0;
    for (size_t i = 0; i < editor->board_count; i++)
        count += board_descriptors(editor->boards[i], descriptors + count);
    if (audio_descriptor(editor->audio) >= 0)
        descriptors[count++] = (struct pollfd){audio_descriptor(editor->audio), POLLIN, 0};
    const Announcer *announcer = editor->announcement.announcer;
    if (announcer)
        descriptors[count++] = (struct pollfd){announcer_descriptor(announcer), POLLIN, 0};
    return count;
}

Nanoseconds editor_deadline(const Editor *editor)
{
    Nanoseconds earliest = editor->closed_count || editor_announcement_is_stale(editor) ? 0 : NEVER;
    for (size_t i = 0; i < editor->board_count; i++) {
        const Nanoseconds deadline = board_deadline(editor->boards[i]);
        earliest = MIN(earliest, deadline);
    }
    return earliest;
}

/* HashLife keeps results until its memory is full, which a tab that is not in use must not do. */
static void limit_cache(const Editor *editor, Board *board)
{
    const Snapshot *snapshot = board_snapshot(board);
    if (board != editor_board(editor) &&
        snapshot->engine_bytes > snapshot->engine_limit / (2 * editor->board_count))
        board_free_cache(board);
}

void editor_update(Editor *editor, Nanoseconds now)
{
    for (size_t i = 0; i < editor->board_count; i++) {
        /* Whatever another board reports says which tab it is about. */
        char tab[24];
        snprintf(tab, sizeof tab, "Tab %d: ", (int)i + 1);
        editor->messages.prefix = i == editor->current_board ? NULL : tab;
        board_update(editor->boards[i], now);
        editor->messages.prefix = NULL;
    }
    for (size_t i = 0; i < editor->board_count; i++)
        limit_cache(editor, editor->boards[i]);
    free_closed_boards(editor);
    editor_update_announcement(editor);
}

bool editor_forget_file(Editor *editor, uint64_t file_id, const Board *except, Error *error)
{
    for (size_t i = 0; i < editor->board_count; i++)
        if (editor->boards[i] != except && !board_forget_file(editor->boards[i], file_id, error))
            return false;
    return true;
}

bool editor_keep_unsaved_work(Editor *editor, Error *error)
{
    bool kept_all = editor_keep_census(editor, error);
    for (size_t i = 0; i < editor->board_count; i++) {
        Error failure;
        if (!board_keep_unsaved_work(editor->boards[i], &failure)) {
            *error = failure;
            kept_all = false;
        }
    }
    return kept_all;
}
