/* A line being typed, with editing, history and completion. */
#pragma once

#include "command.h"
#include "recall.h"

/* Start it zeroed, but for the first two fields. */
typedef struct {
    /* A string literal that tells this prompt's history from the others'. */
    const char *prompt;
    /* Whose arguments are typed; NULL for a whole command line. */
    const Command *command;

    char text[LINE_SIZE];
    size_t caret;
    /* How far back in the history the text is from; 0 if it was typed. */
    size_t recalled;
    /* While Tab goes round these, `turn` is 1 more than the one on show. */
    Completions completions;
    size_t turn;
} LineEdit;

/* Returns whether the event was an edit, of whatever effect. Enter is not. */
bool line_edit_handle(const App *app, LineEdit *edit, const Event *event);
void line_edit_set(LineEdit *edit, const char *text);
void line_edit_free(LineEdit *edit);

/* Scrolls sideways to keep the caret in sight, and with `has_caret` shows it. */
void line_edit_draw(const LineEdit *edit, Canvas *canvas, Area line, Style style, bool has_caret);
/* The choices that Tab found. False if there are none to show. */
bool line_edit_draw_choices(const App *app, const LineEdit *edit, Canvas *canvas, Area line);
