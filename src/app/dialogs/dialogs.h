/* The dialogs that commands open. */
#pragma once

#include "../editor.h"

/* prompt.c: asks for a command's argument in the message line, and runs the command with it. */
typedef struct {
    /* NULL asks for a whole command line. */
    const Command *command;
    /* A string literal. */
    const char *label;
    /* What a bare Enter accepts, or NULL. */
    const char *fallback;
    /* For the line below: a string literal, or else a function of what is typed. */
    const char *note;
    void (*describe)(const App *app, const char *typed, Buffer *note);
} Prompt;

bool prompt_open(App *app, const Prompt *prompt, Error *error);
/* A `describe` for command lines. */
void command_describe_line(const App *app, const char *typed, Buffer *note);

/* question.c: the command lines that y and n run; NULL for nothing. Esc runs neither. */
typedef struct {
    const char *yes, *no;
} Answers;

void question_ask(App *app, Answers answers, const char *format, ...) PRINTF_LIKE(3);

/* page.c: text to read and scroll. Start it zeroed. */
typedef struct {
    /* Each paragraph is a kind, a label, a NUL, its text and a NUL. */
    Buffer paragraphs;
    int label_width;
} Page;

void page_heading(Page *page, const char *text);
void page_text(Page *page, const char *text);
/* Text with a label in a column to its left. */
void page_add(Page *page, const char *label, const char *format, ...) PRINTF_LIKE(3);
/* Takes over the page. `title` is a string literal. */
void page_show(App *app, const char *title, Page *page);

/* rule_editor.c */
bool rule_editor_open(App *app, const char *text, Error *error);

/* browser.c: chooses a pattern, and runs `command` on it. */
bool browser_open(App *app, const Command *command, Error *error);

/* player.c: the music player, showing `folder`, or for NULL the song's or the current one. */
bool player_open(App *app, const char *folder, Error *error);
