/*
 * The editor: the open boards, and what they share, which is the settings, the key bindings, the
 * clipboard, the messages and the sound. It needs no screen. Commands act on it, and ui/ shows it.
 *
 * It always has a current board, and it does not know whether a board is local or remote. Each part
 * has a getter for reading, and an editor_mutable_ one where it can be changed.
 */
#pragma once

#include "tlife/audio/audio.h"
#include "tlife/board/tools.h"
#include "tlife/image/terminal_image.h"
#include "tlife/input/keymap.h"
#include "tlife/view/theme.h"
#include "tlife/world/edit.h"

typedef struct Editor Editor;

enum {
    EDITOR_MAX_BOARDS = 16,
    EDITOR_MAX_DESCRIPTORS = EDITOR_MAX_BOARDS * BOARD_MAX_DESCRIPTORS + 2,
};

/* The new editor binds no keys. Its board is an empty placeholder, until another one is opened. */
Editor *editor_create(Error *error);
/* Closes all the boards, without asking about unsaved work. Takes NULL. */
void editor_destroy(Editor *editor);

/*
 * These two add a board and make it the current one. It starts with the view settings of the board
 * that was current. Each takes over `universe` or `guest`, even if it fails.
 */
bool editor_open_local_board(Editor *editor, Universe *universe, const BoardStart *start,
                             Error *error);
bool editor_open_remote_board(Editor *editor, Guest *guest, Error *error);
/* Boards are numbered from 0, in the order of their tabs. tabs.h has more about those. */
size_t editor_board_count(const Editor *editor);
const Board *editor_board_at(const Editor *editor, size_t index);
Board *editor_mutable_board_at(Editor *editor, size_t index);
void editor_switch_board(Editor *editor, size_t index);
/*
 * Closes a board without asking about unsaved work. There must be another one left. It may be
 * called from one of the board's own completions, and a later editor_update() then frees the board.
 */
void editor_close_board(Editor *editor, size_t index);
/* The current board. */
const Board *editor_board(const Editor *editor);
Board *editor_mutable_board(Editor *editor);

/*
 * These three do for all the boards what the board_ functions of the same names do for one. The
 * descriptors include the audio's, whose events the caller must collect.
 */
size_t editor_descriptors(const Editor *editor, struct pollfd descriptors[EDITOR_MAX_DESCRIPTORS]);
Nanoseconds editor_deadline(const Editor *editor);
void editor_update(Editor *editor, Nanoseconds now);

/* Marks the editor as finished. Whoever runs it checks editor_has_quit() and then destroys it. */
void editor_quit(Editor *editor);
bool editor_has_quit(const Editor *editor);
/* Calls board_forget_file() for every board but `except`, which may be NULL. */
bool editor_forget_file(Editor *editor, uint64_t file_id, const Board *except, Error *error);
/* Calls board_keep_unsaved_work() for every board. The error is that of the last one to fail. */
bool editor_keep_unsaved_work(Editor *editor, Error *error);

/* The settings that apply to all boards. */
typedef struct {
    const Theme *theme;
    bool shows_grid, shows_neighbours, shows_graph, shows_minimap, hides_labels;
    /* Whether the message line leaves out the name of the object that is pointed at. */
    bool hides_object_names;
    GraphicsMode graphics;
    /* Whether the status line, the message line and the hints have rows below the board. */
    bool shows_bars;
    /* Whether the status line names the engine. It does once the user has asked about it. */
    bool shows_engine;
    /* Whether to hide live cells that have fewer than two neighbours. */
    bool sharp;
    /* The fraction of cells that `random` and `fill` bring to life. */
    double density;
    PasteMode paste_mode;
    /* Whether the outcome of a floating paste is worked out only when it is asked for. */
    bool hides_outcome;
    /* Whether guests may draw as soon as they join a game that is hosted here. */
    bool allows_new_guests;
} Settings;

const Settings *editor_settings(const Editor *editor);
Settings *editor_mutable_settings(Editor *editor);

/* The graphics that the screen has. Until they are set, there are none. */
typedef struct {
    GraphicsMode protocol;
    CharacterSize character;
} EditorGraphics;

EditorGraphics editor_graphics(const Editor *editor);
void editor_set_graphics(Editor *editor, EditorGraphics graphics);

const MessageLog *editor_messages(const Editor *editor);
MessageLog *editor_mutable_messages(Editor *editor);

const Keymap *editor_keymap(const Editor *editor);
Keymap *editor_mutable_keymap(Editor *editor);
/* Which bindings apply now, which depends on whether cells are selected or floating. */
KeyContext editor_key_context(const Editor *editor);
/* The command line that `key` runs now, or NULL if it is not bound. */
const char *editor_line_for(const Editor *editor, Key key);
/* How the user can run a command line now, for messages: the name of its key, or else ":line". */
KeyText editor_key_for(const Editor *editor, const char *line);

AudioStatus editor_audio_status(const Editor *editor);
Audio *editor_mutable_audio(Editor *editor);

typedef struct {
    /* It has no cells until something has been copied. */
    Clip clip;
    /* The cell of the clip that goes under the cursor when it is pasted. */
    Point handle;
    /* The pattern's name and comments, if all of it was copied. */
    Credit credit;
} Clipboard;

const Clipboard *editor_clipboard(const Editor *editor);
/* Takes over the cells of the clip, and the credit. */
void editor_set_clipboard(Editor *editor, Clipboard clipboard);
/* The latest stamp, as it was last turned and run. Its clip has no cells until there is one. */
const FloatingPaste *editor_last_stamp(const Editor *editor);
/* Takes over the paste's cells. */
void editor_set_last_stamp(Editor *editor, FloatingPaste paste);
/* More cells than this would take long to write, only to be too much for a terminal. */
enum { MOST_EXPORTED_CELLS = 1 << 20 };
/* The most bytes that the terminal takes for the system clipboard. It is 0 until it is set. */
size_t editor_export_limit(const Editor *editor);
void editor_set_export_limit(Editor *editor, size_t bytes);
/* Takes over `text`, from malloc(), to be sent to the system clipboard. NULL sends nothing. */
void editor_export_text(Editor *editor, char *text);
/* Returns that text once, for the caller to send and free(). Otherwise it returns NULL. */
char *editor_take_exported_text(Editor *editor);
