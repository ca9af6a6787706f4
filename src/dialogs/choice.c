/* A question in the message line that has two answers, each with a key of its own. */
#include "open.h"

#include "tlife/screen/message_text.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    Dialog dialog;
    char text[200];
    ChoiceQuestion question;
} ChoiceDialog;

static void handle(Dialog *dialog, const Event *event)
{
    /* For compatibility, y also picks the first choice, and n the second. */
    static const int yes_no_keys[CHOICE_COUNT] = {'y', 'n'};
    const ChoiceDialog *self = (ChoiceDialog *)dialog;
    const Key key = event_key(event);
    const int letter = key < 0x80 ? tolower((int)key) : 0;
    for (int i = 0; i < CHOICE_COUNT; i++) {
        if (letter == self->question.choices[i].key || letter == yes_no_keys[i]) {
            const Request answer = self->question.choices[i].request;
            dialog_close_and_run(dialog, &answer);
            return;
        }
    }
}

static int message_rows(const Dialog *dialog, const ScreenLayout *layout)
{
    return message_text_rows(layout->message, ((const ChoiceDialog *)dialog)->text);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const ChoiceDialog *self = (const ChoiceDialog *)dialog;
    const Choice *choices = self->question.choices;
    const Hint hints[] = {{choices[0].label, NULL, (Key)choices[0].key},
                          {choices[1].label, NULL, (Key)choices[1].key},
                          {"cancel", NULL, K_ESCAPE},
                          {0}};
    hints_draw(screen, hints, 0);
    message_text_draw(screen, screen->layout.message, ROLE_WARNING, self->text);
}

bool choice_open(DialogStack *stack, const ChoiceQuestion *question, Error *error)
{
    static const DialogType type = {
        .handle = handle, .draw = draw, .message_rows = message_rows, .expects_answer = true};
    ChoiceDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    const Choice *choices = question->choices;
    self->question = *question;
    snprintf(self->text, sizeof self->text, "%s (%c) %s, (%c) %s", question->text, choices[0].key,
             choices[0].label, choices[1].key, choices[1].label);
    return true;
}
