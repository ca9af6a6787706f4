/* The message line, and the log behind it. A message stays until the next key. */
#pragma once

#include "tlife/app/app.h"
#include "tlife/view/theme.h"

enum { MESSAGES_KEPT = 40 };

typedef struct {
    char text[600];
    Role role;
} Message;

typedef struct {
    Message log[MESSAGES_KEPT];
    /* How many there have been, and how many of them a key has dismissed. */
    size_t count, dismissed;
    /* Put before each failure, such as the file and line of a command. */
    char context[200];
} Messages;

/* These add to what is on show. Each takes the place of a plain message before it. */
void message_say(App *app, const char *format, ...) PRINTF_LIKE(2);
void message_warn(App *app, const char *format, ...) PRINTF_LIKE(2);
void message_fail(App *app, const Error *error);
void message_warnings(App *app, const Warnings *warnings);
void message_dismiss(App *app);
/* Takes back a plain message on show, for commands that the user did not just give. */
void message_dismiss_plain(App *app);

/* The rows that message_draw_text() takes. */
int message_rows(Area line, const char *text);
/* Draws `text` so that it ends in `line`, reaching upwards if it is long. Returns its rows. */
int message_draw_text(const App *app, Canvas *canvas, Area line, Role role, const char *text);
/* The same for whatever is on show; 0 if nothing is. */
int message_draw(const App *app, Canvas *canvas, Area line);
