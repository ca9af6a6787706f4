/* Creates and destroys the editor, and gives access to what its boards share. */
#include "editor_internal.h"

#include "tlife/base/memory.h"
#include "tlife/base/random.h"
#include "tlife/board/floating_paste.h"
#include "tlife/board/tools.h"

#include <stdlib.h>

#define DEFAULT_DENSITY 0.35

Editor *editor_create(Error *error)
{
    Editor *editor = memory_new(sizeof *editor, error);
    if (!editor)
        return NULL;
    editor->settings =
        (Settings){.theme = theme_at(0), .shows_bars = true, .density = DEFAULT_DENSITY};
    editor->id = random_fresh_seed() | 1;
    editor->audio = audio_create(AUDIO_DEFAULTS, error);
    if (editor->audio && editor_open_placeholder(editor, error))
        return editor;
    editor_destroy(editor);
    return NULL;
}

void editor_destroy(Editor *editor)
{
    if (!editor)
        return;
    editor_set_announcer(editor, NULL);
    editor_close_all_boards(editor);
    live_census_destroy(editor->census);
    audio_destroy(editor->audio);
    keymap_free(&editor->keymap);
    editor_set_clipboard(editor, (Clipboard){0});
    floating_paste_free(&editor->last_stamp);
    free(editor->exported_text);
    free(editor);
}

void editor_quit(Editor *editor)
{
    editor->has_quit = true;
}

bool editor_has_quit(const Editor *editor)
{
    return editor->has_quit;
}

const Settings *editor_settings(const Editor *editor)
{
    return &editor->settings;
}

Settings *editor_mutable_settings(Editor *editor)
{
    return &editor->settings;
}

const MessageLog *editor_messages(const Editor *editor)
{
    return &editor->messages;
}

MessageLog *editor_mutable_messages(Editor *editor)
{
    return &editor->messages;
}

const Keymap *editor_keymap(const Editor *editor)
{
    return &editor->keymap;
}

Keymap *editor_mutable_keymap(Editor *editor)
{
    return &editor->keymap;
}

KeyContext editor_key_context(const Editor *editor)
{
    const Board *board = editor_board(editor);
    if (board_floating(board))
        return CONTEXT_PASTE;
    return board_has_selection(board) ? CONTEXT_SELECT : CONTEXT_BOARD;
}

const char *editor_line_for(const Editor *editor, Key key)
{
    return keymap_lookup(&editor->keymap, editor_key_context(editor), key);
}

KeyText editor_key_for(const Editor *editor, const char *line)
{
    return keymap_key_for(&editor->keymap, editor_key_context(editor), line);
}

AudioStatus editor_audio_status(const Editor *editor)
{
    return audio_status(editor->audio);
}

Audio *editor_mutable_audio(Editor *editor)
{
    return editor->audio;
}

const Clipboard *editor_clipboard(const Editor *editor)
{
    return &editor->clipboard;
}

void editor_set_clipboard(Editor *editor, Clipboard clipboard)
{
    clip_free(&editor->clipboard.clip);
    credit_free(&editor->clipboard.credit);
    editor->clipboard = clipboard;
}

const FloatingPaste *editor_last_stamp(const Editor *editor)
{
    return &editor->last_stamp;
}

void editor_set_last_stamp(Editor *editor, FloatingPaste paste)
{
    floating_paste_free(&editor->last_stamp);
    editor->last_stamp = paste;
}

EditorGraphics editor_graphics(const Editor *editor)
{
    return editor->graphics.character.width ? editor->graphics
                                            : (EditorGraphics){.protocol = GRAPHICS_OFF};
}

void editor_set_graphics(Editor *editor, EditorGraphics graphics)
{
    editor->graphics = graphics;
}

size_t editor_export_limit(const Editor *editor)
{
    return editor->export_limit;
}

void editor_set_export_limit(Editor *editor, size_t bytes)
{
    editor->export_limit = bytes;
}

void editor_export_text(Editor *editor, char *text)
{
    free(editor->exported_text);
    editor->exported_text = text;
}

char *editor_take_exported_text(Editor *editor)
{
    char *text = editor->exported_text;
    editor->exported_text = NULL;
    return text;
}
