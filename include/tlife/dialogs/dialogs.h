/*
 * The dialogs that are open. They form a stack, and the top one gets the input. No dialog runs a
 * loop of its own, so the board goes on playing behind them.
 *
 * A dialog changes the board by running commands, as a key does.
 */
#pragma once

#include "tlife/commands/run.h"
#include "tlife/screen/screen.h"

typedef struct DialogStack DialogStack;

/* `requester` gets the results of the commands that dialogs run. */
DialogStack *dialogs_create(Editor *editor, Requester requester, Error *error);
/* Takes NULL. Close the dialogs first, while the editor still exists. */
void dialogs_destroy(DialogStack *stack);

/*
 * Opens the dialog that asks `question`. If `asker` is not NULL and the dialog opens, the asker
 * gets exactly one result: that of the command which the user answers with, or ERROR_CANCELLED if
 * they decline. A dialog that has no answer to give, such as the help, counts as done when it
 * closes.
 */
bool dialogs_ask(DialogStack *stack, const Question *question, const Requester *asker,
                 Error *error);
/* Opens a page for reading. On success it takes the page over, and leaves *page zeroed. */
bool dialogs_show_page(DialogStack *stack, TextPage *page, Error *error);

bool dialogs_are_open(const DialogStack *stack);
/* Goes up each time that a dialog opens or closes. */
uint64_t dialogs_change_count(const DialogStack *stack);
/* These two need an open dialog, and act on the top one. The event is a key or a paste. */
void dialogs_handle(DialogStack *stack, const Event *event);
void dialogs_close_top(DialogStack *stack);

/* A descriptor that becomes readable when dialogs_update() has work to do, or -1. */
int dialogs_descriptor(const DialogStack *stack);
/* When dialogs_update() is due even if that descriptor is not ready, or NEVER. */
Nanoseconds dialogs_deadline(const DialogStack *stack);
void dialogs_update(DialogStack *stack, Nanoseconds now);

/*
 * Scrolls lists and sizes previews to suit the screen, and closes the dialogs of a hosted game that
 * has ended. Call it after every command, and before dialogs_draw().
 */
void dialogs_lay_out(DialogStack *stack, const ScreenLayout *layout);
/* What screen_draw() needs to know about the dialogs. The other fields are empty. */
InputState dialogs_input_state(const DialogStack *stack, const ScreenLayout *layout);
/* Draws them from the bottom up. Only the hotspots of the top one are left. */
void dialogs_draw(const DialogStack *stack, const Screen *screen);
