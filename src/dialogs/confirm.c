/* A question in the message line that is answered with y or n. */
#include "open.h"

#include "tlife/screen/message_text.h"

#include <stdio.h>

typedef struct {
    Dialog dialog;
    char text[600];
    Request yes;
} ConfirmDialog;

static void handle(Dialog *dialog, const Event *event)
{
    const ConfirmDialog *self = (ConfirmDialog *)dialog;
    const Key key = event_key(event);
    const bool is_yes = key == 'y' || key == 'Y';
    if (!is_yes && key != 'n' && key != 'N')
        return;
    const Request answer = is_yes ? self->yes : (Request){.name = NULL};
    dialog_close_and_run(dialog, &answer);
}

static int message_rows(const Dialog *dialog, const ScreenLayout *layout)
{
    return message_text_rows(layout->message, ((const ConfirmDialog *)dialog)->text);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    message_text_draw(screen, screen->layout.message, ROLE_WARNING,
                      ((const ConfirmDialog *)dialog)->text);
}

bool confirm_open(DialogStack *stack, const Confirmation *confirmation, Error *error)
{
    static const Hint hints[] = {
        {"yes", NULL, 'y'}, {"no", NULL, 'n'}, {"cancel", NULL, K_ESCAPE}, {0}};
    static const DialogType type = {.handle = handle,
                                    .draw = draw,
                                    .message_rows = message_rows,
                                    .hints = hints,
                                    .expects_answer = true};
    ConfirmDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    snprintf(self->text, sizeof self->text, "%s (y/n)", confirmation->text);
    self->yes = confirmation->yes;
    return true;
}
