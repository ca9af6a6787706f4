/*
 * Runs a Lua script that is written for Golly on an editor, with a screen or without one.
 *
 * The script has a thread of its own, and works there on its own copy of the tabs and the
 * clipboard. It therefore never waits for a world, and nothing that it does can hold up the screen
 * or a runner. The copy is written to the boards, by ordinary tasks, when the script asks for an
 * update, asks a question, runs a command or ends. All those writes are merged into one change for
 * undo. While a script runs, its owner must let nothing else change a world or the list of tabs.
 *
 * The functions here are called on the editor's thread. Only script_destroy() ever waits.
 */
#pragma once

#include "tlife/commands/run.h"

typedef struct Script Script;

/* Words from the command line. They are not copied, and must last as long as the program. */
typedef struct {
    const char *const *words;
    size_t count;
} WordList;

/* What a script is given: its `arg`, and the answers to its first questions. */
typedef struct {
    WordList arguments, answers;
} ScriptInput;

enum { SCRIPT_MAX_CHOICES = 3 };

/* The texts are borrowed until the question is answered. */
typedef struct {
    const char *title, *text;
    /* If this is not NULL, the answer is a line of text, and this is the default. */
    const char *initial;
    bool is_path;
    /* Otherwise the answer is one of these, which end at the first NULL. */
    const char *choices[SCRIPT_MAX_CHOICES];
    /* What Esc does, for the key bar. */
    const char *escape_label;
} ScriptQuestion;

/* What the owner does for a script. Either `ask` and `press_key` are set, or `print` is. */
typedef struct {
    /* Shows a question, which the owner later answers with script_answer(). */
    bool (*ask)(void *context, const ScriptQuestion *question, Error *error);
    /* Acts on a key that the script was given and has handed back. */
    void (*press_key)(void *context, Key key);
    void *context;
    /* Prints a message when there is no screen. It is called on the script's thread. */
    void (*print)(const char *text);
} ScriptOwner;

/* Starts the script in the file `path`. Without Lua it fails, naming the package to install. */
Script *script_start(Editor *editor, const char *path, const ScriptInput *input,
                     const ScriptOwner *owner, Error *error);
/*
 * Frees a script, and takes NULL. If the script has not ended, the editor must have been destroyed
 * first. It is then stopped, and what it has not written to the boards is dropped.
 */
void script_destroy(Script *script);

/* Call script_update() after editor_update(), when the descriptor is readable or at the deadline.
 */
int script_descriptor(const Script *script);
Nanoseconds script_deadline(const Script *script);
void script_update(Script *script, Nanoseconds now);

/*
 * Asks the script to stop. It gets an error, which it may catch in order to tidy up. Half a second
 * later, or at a second call, it gets errors that it cannot catch. If it is stuck in a library and
 * even those do not reach it, its thread is abandoned. What it has done until then stays.
 */
void script_stop(Script *script);
bool script_has_ended(const Script *script);
/*
 * Once it has ended: returns whether it succeeded. The error begins with the file and the line, or
 * is the text that it gave to g.exit(), or is ERROR_CANCELLED if it was stopped.
 */
bool script_succeeded(const Script *script, Error *error);
/* Once it has ended: the end of what it printed while it had a screen. */
const char *script_output(const Script *script);
/* Once it has ended: the status that it gave to os.exit(), or 0. */
int script_exit_status(const Script *script);
/* Once it has ended: the answers that are left for the next script. */
WordList script_unused_answers(const Script *script);

/* `answer` is the text that was typed or the choice that was made, or NULL for Esc. */
void script_answer(Script *script, const char *answer);

/* Whether the script takes the user's keys and clicks, which these functions then hand to it. */
bool script_wants_events(const Script *script);
void script_send_key(Script *script, Key key);
/* `cell` is the cell under the pointer. */
void script_send_mouse(Script *script, const Mouse *mouse, Point cell);
