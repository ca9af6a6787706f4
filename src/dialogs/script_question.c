/* Shows a script's text in a panel, above either a line to type in or a row of choices. */
#include "tlife/dialogs/script_question.h"

#include "line_edit.h"
#include "pager.h"

#include "tlife/base/text.h"
#include "tlife/input/key.h"
#include "tlife/view/panel.h"

#include <ctype.h>

/* Below the text there is an empty row, and then the row of the answer. */
enum { PANEL_WIDTH = 72, ANSWER_ROWS = 2, CHOICE_GAP = 2 };

typedef struct {
    Dialog dialog;
    Script *script;
    const ScriptQuestion *question;
    TextPage page;
    Scroll scroll;
    Area panel;

    LineEdit edit;
    /* Whether the line still has the default, which typing replaces as if it were selected. */
    bool has_default;
    size_t choice_count, chosen;
    /* It is NULL until the user has answered. */
    const char *answer;
} ScriptDialog;

static void handle_typing(ScriptDialog *self, const Event *event)
{
    const Key key = event_key(event);
    if (key == K_TAB && !self->question->is_path)
        return;
    const bool types = event->kind == EVENT_PASTE || key_is_text(key) || key == K_BACKSPACE;
    if (self->has_default && types && !self->question->is_path)
        line_edit_set(&self->edit, "");
    self->has_default = false;
    line_edit_handle(&self->edit, &self->dialog, event);
}

static void handle_choosing(ScriptDialog *self, Key key)
{
    if (key == K_RIGHT || key == K_TAB || key == K_LEFT)
        self->chosen =
            (self->chosen + (key == K_LEFT ? self->choice_count - 1 : 1)) % self->choice_count;
    else
        scroll_by(&self->scroll, list_key_distance(key, self->scroll.rows));
    for (size_t i = self->choice_count; i-- > 0;)
        if (key == (Key)tolower((unsigned char)self->question->choices[i][0]))
            self->chosen = i;
}

static void handle(Dialog *dialog, const Event *event)
{
    ScriptDialog *self = (ScriptDialog *)dialog;
    if (event_key(event) == K_ENTER) {
        self->answer = self->choice_count ? self->question->choices[self->chosen] : self->edit.text;
        if (!self->choice_count)
            line_edit_remember(&self->edit, dialog);
        dialog_close(dialog);
    } else if (self->choice_count) {
        handle_choosing(self, event_key(event));
    } else {
        handle_typing(self, event);
    }
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    ScriptDialog *self = (ScriptDialog *)dialog;
    const int width = panel_centred(layout->board, PANEL_WIDTH, 0).width;
    const int lines = text_page_lines(&self->page, width - PANEL_FRAME_COLUMNS);
    self->panel = panel_centred(layout->board, width, lines + ANSWER_ROWS + PANEL_FRAME_ROWS);
    scroll_limit(&self->scroll, lines, MAX(panel_inside(self->panel).height - ANSWER_ROWS, 0));
}

static void draw_choices(const ScriptDialog *self, const Screen *screen, Area row)
{
    for (size_t i = 0; i < self->choice_count; i++) {
        char label[80];
        snprintf(label, sizeof label, i == self->chosen ? "[%.70s]" : " %.70s ",
                 self->question->choices[i]);
        text_make_printable(label);
        const Style style = screen_style(screen, i == self->chosen ? ROLE_KEY : ROLE_TEXT);
        const int used = canvas_text(screen->canvas, row.x, row.y, row.width, style, label);
        row.x += used + CHOICE_GAP;
        row.width = MAX(row.width - used - CHOICE_GAP, 0);
    }
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const ScriptDialog *self = (const ScriptDialog *)dialog;
    char title[80];
    text_copy(title, sizeof title, self->question->title[0] ? self->question->title : "Script");
    text_make_printable(title);
    Area inside = panel_draw(screen->canvas, self->panel, screen_theme(screen), title);
    const Area row = {inside.x, inside.y + inside.height - 1, inside.width, 1};
    const Area text = panel_take_rows(&inside, self->scroll.rows);
    const int lines = text_page_draw(screen, &self->page, text, self->scroll.top);
    panel_scrollbar(screen->canvas, text, screen_theme(screen), (size_t)self->scroll.top,
                    (size_t)lines);

    const Hint hints[] = {{self->choice_count > 1 ? "choose" : "OK", NULL, K_ENTER},
                          {self->question->escape_label, NULL, K_ESCAPE},
                          {0}};
    hints_draw(screen, hints, 1);
    if (self->choice_count) {
        draw_choices(self, screen, row);
    } else {
        line_edit_draw_labelled(&self->edit, screen, row, "> ", true);
        line_edit_draw_completions(&self->edit, screen, screen->layout.hints);
    }
}

static void release(Dialog *dialog)
{
    ScriptDialog *self = (ScriptDialog *)dialog;
    text_page_free(&self->page);
    line_edit_free(&self->edit);
    script_answer(self->script, self->answer);
}

bool dialogs_ask_for_script(DialogStack *stack, Script *script, const ScriptQuestion *question,
                            Error *error)
{
    static const DialogType type = {
        .handle = handle, .lay_out = lay_out, .draw = draw, .release = release};
    TextPage page = {0};
    text_page_add_lines(&page, question->text);
    ScriptDialog *self = (!page.failed || error_no_memory(error))
                             ? dialog_push(stack, &type, sizeof *self, error)
                             : NULL;
    if (!self) {
        text_page_free(&page);
        return false;
    }
    self->script = script;
    self->question = question;
    self->page = page;
    while (self->choice_count < SCRIPT_MAX_CHOICES && question->choices[self->choice_count])
        self->choice_count++;
    self->edit.prompt = "Script's question";
    self->edit.command = command_find("open");
    self->has_default = true;
    line_edit_set(&self->edit, question->initial ? question->initial : "");
    text_make_printable(self->edit.text);
    return true;
}
