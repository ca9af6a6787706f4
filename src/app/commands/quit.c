/* Leaving without losing anything. */
#include "commands.h"

#include "../dialogs/dialogs.h"

bool cmd_quit(App *app, const Call *call, Error *error)
{
    /* A jump is not worth waiting for, but an edit on its way decides whether to ask. */
    if (!call->force && app->tasks && !call->has_waited) {
        if (tasks_slow(app))
            tasks_cancel(app);
        else
            tasks_cancel_runs(app);
        return command_wait_in_line(app, call, error);
    }
    if (!call->force && visiting_is_saving(app))
        question_ask(app, (Answers){"quit!", NULL}, "The copy is not saved yet. Quit without it?");
    else if (!call->force && party_has_guests(app))
        question_ask(app, (Answers){"quit!", NULL}, "%s",
                     app->snapshot.unsaved
                         ? "There are unsaved edits, and guests. End the game without saving?"
                         : "There are guests. End the game for everyone?");
    else if (call->force || !app->snapshot.unsaved)
        app->is_finished = true;
    else
        question_ask(app, (Answers){"quit!", NULL},
                     "There are unsaved edits. Quit without saving?");
    return true;
}
