/*
 * The pattern's comments as a list of lines, of which the chosen one is being edited. Leaving a
 * line runs the command that changes it. The last row is always a blank one, for adding a line.
 */
#include "line_edit.h"
#include "open.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/view/panel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL_WIDTH = 100, LEAST_ROWS = 5, ROOM_FOR_NUMBER = 24 };

typedef struct {
    Dialog dialog;
    /* A copy of the comments, which is changed along with the board's. */
    Buffer text;
    ListCursor list;
    LineEdit edit;
} CommentsDialog;

static const char *line_at(const CommentsDialog *self, size_t index)
{
    const char *line = buffer_text(&self->text);
    for (; index > 0 && strchr(line, '\n'); index--)
        line = strchr(line, '\n') + 1;
    return line;
}

static size_t length_of(const char *line)
{
    return strcspn(line, "\n");
}

static bool is_on_blank_row(const CommentsDialog *self)
{
    return self->list.chosen + 1 == self->list.count;
}

static void begin_line(CommentsDialog *self)
{
    char text[LINE_SIZE];
    const char *line = line_at(self, self->list.chosen);
    text_copy_part(text, sizeof text, line, length_of(line));
    line_edit_set(&self->edit, text);
    self->edit.caret = 0;
}

/* Takes `removed` lines out at `index`, and puts `text` there unless it is NULL. */
static bool splice(CommentsDialog *self, const char *command, size_t index, size_t removed,
                   const char *text)
{
    const char *all = buffer_text(&self->text);
    Buffer changed = {0};
    buffer_add(&changed, all, (size_t)(line_at(self, index) - all));
    if (text)
        buffer_printf(&changed, "%s\n", text);
    buffer_add_text(&changed, line_at(self, index + removed));
    Request request = request_make(command, "");
    const int length = snprintf(request.argument, sizeof request.argument, "%zu%s%s", index + 1,
                                text ? " " : "", text ? text : "");
    const bool is_possible = !changed.failed && (size_t)length < sizeof request.argument;
    if (!is_possible)
        message_add(dialog_messages(&self->dialog), MESSAGE_ERROR, "%s",
                    changed.failed ? "out of memory" : "the line is too long to change here");
    if (!is_possible || !dialog_run(&self->dialog, &request)) {
        buffer_free(&changed);
        return false;
    }
    buffer_free(&self->text);
    self->text = changed;
    self->list.count += (text != NULL) - removed;
    return true;
}

/* Gives the board the line as it has been edited. A line too long to edit is left as it was. */
static bool end_line(CommentsDialog *self)
{
    const char *line = line_at(self, self->list.chosen), *typed = self->edit.text;
    const size_t length = length_of(line);
    if (length >= LINE_SIZE - ROOM_FOR_NUMBER ||
        (length == strlen(typed) && memcmp(line, typed, length) == 0))
        return true;
    return is_on_blank_row(self) ? splice(self, "insert-comment", self->list.chosen, 0, typed)
                                 : splice(self, "edit-comment", self->list.chosen, 1, typed);
}

static void move_by(CommentsDialog *self, int64_t lines)
{
    if (!end_line(self))
        return;
    list_move(&self->list, lines);
    begin_line(self);
}

static void add_line_below(CommentsDialog *self)
{
    if (end_line(self) &&
        splice(self, "insert-comment", self->list.chosen + !is_on_blank_row(self), 0, ""))
        move_by(self, 1);
}

static void remove_line(CommentsDialog *self)
{
    if (is_on_blank_row(self) || splice(self, "remove-comment", self->list.chosen, 1, NULL))
        begin_line(self);
}

static void handle(Dialog *dialog, const Event *event)
{
    CommentsDialog *self = (CommentsDialog *)dialog;
    const Key key = event_key(event);
    const size_t chosen = self->list.chosen;
    if (key == K_ENTER) {
        if (end_line(self))
            dialog_close(dialog);
    } else if (key_is_click(key)) {
        move_by(self, (int64_t)(self->list.top + (key - K_ITEM)) - (int64_t)chosen);
    } else if (key == K_UP || key == K_DOWN || key == K_PAGE_UP || key == K_PAGE_DOWN) {
        move_by(self, list_key_distance(key, self->list.rows));
    } else if (key == (KEY_WITH_CTRL | 'o')) {
        add_line_below(self);
    } else if (key == (KEY_WITH_CTRL | 'x')) {
        remove_line(self);
    } else if (length_of(line_at(self, chosen)) >= LINE_SIZE - ROOM_FOR_NUMBER) {
        message_add(dialog_messages(dialog), MESSAGE_ERROR, "the line is too long to change here");
    } else if (key != K_TAB && key != (KEY_WITH_CTRL | 'p')) {
        line_edit_handle(&self->edit, dialog, event);
    }
}

static Area panel_area(const CommentsDialog *self, const ScreenLayout *layout)
{
    const size_t rows =
        CLAMP(self->list.count, LEAST_ROWS, (size_t)layout->board.height + LEAST_ROWS);
    return panel_centred(layout->board, PANEL_WIDTH, (int)rows + PANEL_FRAME_ROWS);
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    CommentsDialog *self = (CommentsDialog *)dialog;
    self->list.rows = panel_inside(panel_area(self, layout)).height;
    list_move(&self->list, 0);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const CommentsDialog *self = (const CommentsDialog *)dialog;
    const ListCursor *list = &self->list;
    Area rows = panel_draw(screen->canvas, panel_area(self, &screen->layout), screen_theme(screen),
                           "Comments");
    panel_scrollbar(screen->canvas, rows, screen_theme(screen), list->top, list->count);
    const char *line = line_at(self, list->top);
    for (size_t i = list->top; i < list->count && rows.height > 0; i++) {
        char text[LINE_SIZE];
        const Area row = panel_take_rows(&rows, 1);
        text_copy_part(text, sizeof text, line, length_of(line));
        if (i == list->chosen)
            line_edit_draw(&self->edit, screen, row, true);
        else
            list_draw_row(screen, row, ROLE_FAINT, text, K_ITEM + (Key)(i - list->top));
        line += length_of(line) + (*line != '\0');
    }
}

static void release(Dialog *dialog)
{
    buffer_free(&((CommentsDialog *)dialog)->text);
}

bool comments_open(DialogStack *stack, const char *comments, const char *number, Error *error)
{
    static const Hint hints[] = {{"done", NULL, K_ENTER},
                                 {"add line", NULL, KEY_WITH_CTRL | 'o'},
                                 {"remove line", NULL, KEY_WITH_CTRL | 'x'},
                                 {"cancel this line", NULL, K_ESCAPE},
                                 {0}};
    static const DialogType type = {handle, lay_out, draw, .release = release, .hints = hints};
    CommentsDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    buffer_add_text(&self->text, comments);
    if (self->text.failed) {
        dialog_close(&self->dialog);
        return error_no_memory(error);
    }
    self->edit.prompt = "Comment";
    self->list.count = 1;
    for (const char *end = comments; (end = strchr(end, '\n')); end++)
        self->list.count++;
    self->list.chosen = strtoull(number, NULL, 10) - 1;
    begin_line(self);
    return true;
}
