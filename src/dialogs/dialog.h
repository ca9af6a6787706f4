/* What each kind of dialog implements, and what it can ask of the stack that it is on. */
#pragma once

#include "input_history.h"
#include "list.h"

#include "tlife/dialogs/dialogs.h"
#include "tlife/screen/hints.h"

typedef struct Dialog Dialog;

/* Only `handle` and `draw` are required. */
typedef struct {
    /* Gets keys and pastes. Clicks and the wheel arrive as keys. Esc and Ctrl-C never arrive. */
    void (*handle)(Dialog *dialog, const Event *event);
    /* Does whatever depends on the size of the screen, so that `draw` need change nothing. */
    void (*lay_out)(Dialog *dialog, const ScreenLayout *layout);
    void (*draw)(const Dialog *dialog, const Screen *screen);
    /* Called on every turn of the main loop while the dialog is on top. */
    void (*update)(Dialog *dialog);
    /* Called after the dialog has left the stack, just before it is freed. */
    void (*release)(Dialog *dialog);
    /* For a dialog that takes over the message line: the rows that it needs from there up. */
    int (*message_rows)(const Dialog *dialog, const ScreenLayout *layout);
    /* For a dialog that leaves the top of the board in sight: the rows that it covers below. */
    int (*covered_rows)(const ScreenLayout *layout);
    const Hint *hints;
    bool hides_cursor, hides_chat, hides_edge;
    /* Whether its purpose is to end in dialog_close_and_run(), so that closing it is declining. */
    bool expects_answer;
    /* Whether it can exist only while the board is in a hosted game. */
    bool needs_game;
} DialogType;

/* The first member of each dialog's struct. */
struct Dialog {
    const DialogType *type;
    DialogStack *stack;
    Editor *editor;
    Dialog *below;
    /* Who waits for the answer, as in dialogs_ask(). Its `receive` is NULL if nobody does. */
    Requester asker;
    /* A descriptor for the main loop to wake up for, or -1. */
    int descriptor;
    /* A time for the main loop to wake up at, or NEVER. */
    Nanoseconds deadline;
};

Editor *dialogs_editor(DialogStack *stack);
/* Allocates `size` zeroed bytes that begin with a Dialog, and puts them on top of the stack. */
void *dialog_push(DialogStack *stack, const DialogType *type, size_t size, Error *error);
/* The top dialog if it is of this type, or else NULL. */
Dialog *dialog_on_top(DialogStack *stack, const DialogType *type);
/* Has `asker` wait for the answer of the top dialog. */
void dialog_set_asker(DialogStack *stack, Requester asker);
/* Closes and frees a dialog. */
void dialog_close(Dialog *dialog);

/* Runs a command, whose result may open a dialog above this one. False if it has failed already. */
bool dialog_run(Dialog *dialog, const Request *request);
/* Runs the command `name` with `argument`. */
bool dialog_run_command(Dialog *dialog, const char *name, const char *argument);
/*
 * Closes the dialog, and then runs the command that is its answer. A request that does nothing
 * counts as declining. The request must not be part of the dialog.
 */
void dialog_close_and_run(Dialog *dialog, const Request *request);

/* The time of the last update. */
Nanoseconds dialog_now(const Dialog *dialog);
InputHistory *dialog_history(Dialog *dialog);
MessageLog *dialog_messages(Dialog *dialog);
/* The current board, for reading. */
const Board *dialog_board(const Dialog *dialog);
