/* A line of text being typed in a dialog, with editing keys, history and Tab completion. */
#pragma once

#include "dialog.h"

#include "tlife/commands/command.h"

/* Start it zeroed, except for the first two fields. */
typedef struct {
    /* A string literal that names this prompt in the input history. */
    const char *prompt;
    /* The command whose argument is being typed, or NULL for a whole command line. */
    const Command *command;

    char text[LINE_SIZE];
    /* The byte of `text` before which typing goes. */
    size_t caret;
    /* How many lines back in the history the text is from, or 0 if it was typed. */
    size_t history_age;
    /* The choices that Tab cycles through, and which is shown, from 1. It is 0 before the first. */
    Completions completions;
    size_t shown_completion;
} LineEdit;

/*
 * Returns whether the event is one that edits the line, even if it changed nothing. Enter is not.
 */
bool line_edit_handle(LineEdit *edit, Dialog *dialog, const Event *event);
void line_edit_set(LineEdit *edit, const char *text);
/* Adds the text to the history of its prompt. */
void line_edit_remember(const LineEdit *edit, Dialog *dialog);
/* Frees the completions. The line can still be used afterwards. */
void line_edit_free(LineEdit *edit);

/* Scrolls sideways to keep the caret in sight. With `has_caret`, it shows the terminal's cursor. */
void line_edit_draw(const LineEdit *edit, const Screen *screen, Area line, bool has_caret);
/* Draws `label` in at most half of `line`, and the text after it. */
void line_edit_draw_labelled(const LineEdit *edit, const Screen *screen, Area line,
                             const char *label, bool has_caret);
/* Draws the choices that Tab found, and returns false if there are none to show. */
bool line_edit_draw_completions(const LineEdit *edit, const Screen *screen, Area line);
