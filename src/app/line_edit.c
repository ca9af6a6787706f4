/* Line editing, with the keys that shells have. */
#include "editor.h"

#include "tlife/base/text.h"

#include <string.h>

#define CTRL(letter) (KEY_WITH_CTRL | (letter))

void line_edit_set(LineEdit *edit, const char *text)
{
    text_copy(edit->text, sizeof edit->text, text);
    edit->caret = strlen(edit->text);
}

void line_edit_free(LineEdit *edit)
{
    buffer_free(&edit->completions.words);
    edit->completions.count = edit->turn = 0;
}

static void show_recalled(LineEdit *edit, const Recall *recall, size_t age)
{
    const char *text = age == 0 ? "" : recall_at(recall, edit->prompt, age);
    if (text) {
        line_edit_set(edit, text);
        edit->recalled = age;
    }
}

static size_t character_before(const LineEdit *edit)
{
    size_t at = edit->caret;
    while (at > 0 && ((unsigned char)edit->text[--at] & 0xC0) == 0x80)
        continue;
    return at;
}

static size_t character_after(const LineEdit *edit)
{
    const char *at = edit->text + edit->caret;
    if (*at)
        utf8_next(&at);
    return (size_t)(at - edit->text);
}

static size_t word_before(const LineEdit *edit)
{
    size_t at = edit->caret;
    while (at > 0 && strchr(" /", edit->text[at - 1]))
        at--;
    while (at > 0 && !strchr(" /", edit->text[at - 1]))
        at--;
    return at;
}

/* Puts `length` bytes in place of those from `from` to `to`, unless the line would overflow. */
static void splice(LineEdit *edit, size_t from, size_t to, const char *bytes, size_t length)
{
    const size_t tail = strlen(edit->text + to) + 1;
    if (from + length + tail > sizeof edit->text)
        return;
    memmove(edit->text + from + length, edit->text + to, tail);
    memcpy(edit->text + from, bytes, length);
    edit->caret = from + length;
}

static void insert_paste(LineEdit *edit, Paste paste)
{
    char text[LINE_SIZE] = "";
    if (paste.bytes)
        memcpy(text, paste.bytes, MIN(paste.length, sizeof text - 1));
    char *line = text_trim(text);
    line[strcspn(line, "\r\n")] = '\0';
    text_make_printable(line);
    splice(edit, edit->caret, edit->caret, line, strlen(line));
}

static size_t common_length(const Completions *completions)
{
    const char *first = completions_at(completions, 0), *word = first;
    size_t length = strlen(first);
    for (size_t i = 0; i < completions->count; i++, word += strlen(word) + 1)
        while (strncmp(first, word, length) != 0 || ((unsigned char)first[length] & 0xC0) == 0x80)
            length--;
    return length;
}

/* The first Tab completes as far as the choices agree; further ones go round them. */
static void complete(const App *app, LineEdit *edit)
{
    Completions *completions = &edit->completions;
    const size_t end = strlen(edit->text);
    if (completions->count > 1) {
        edit->turn = edit->turn % completions->count + 1;
        const char *word = completions_at(completions, edit->turn - 1);
        splice(edit, completions->start, end, word, strlen(word));
        return;
    }
    line_edit_free(edit);
    *completions = (Completions){.line = edit->text, .roster = party_roster(app)};
    if (edit->command)
        command_complete_arguments(edit->command, completions);
    else
        complete_command_line(completions);
    const size_t length = completions->count ? common_length(completions) : 0;
    if (length >= end - completions->start)
        splice(edit, completions->start, end, completions_at(completions, 0), length);
}

static bool handle_key(LineEdit *edit, const Recall *recall, Key key)
{
    char bytes[UTF8_MAX];
    if (key_is_text(key))
        splice(edit, edit->caret, edit->caret, bytes, utf8_encode(key, bytes));
    else if (key == K_LEFT || key == CTRL('b'))
        edit->caret = character_before(edit);
    else if (key == K_RIGHT || key == CTRL('f'))
        edit->caret = character_after(edit);
    else if (key == K_HOME || key == CTRL('a'))
        edit->caret = 0;
    else if (key == K_END || key == CTRL('e'))
        edit->caret = strlen(edit->text);
    else if (key == K_BACKSPACE)
        splice(edit, character_before(edit), edit->caret, "", 0);
    else if (key == K_DELETE || key == CTRL('d'))
        splice(edit, edit->caret, character_after(edit), "", 0);
    else if (key == CTRL('w'))
        splice(edit, word_before(edit), edit->caret, "", 0);
    else if (key == CTRL('u'))
        splice(edit, 0, edit->caret, "", 0);
    else if (key == CTRL('k'))
        edit->text[edit->caret] = '\0';
    else if (key == K_UP || key == CTRL('p'))
        show_recalled(edit, recall, edit->recalled + 1);
    else if ((key == K_DOWN || key == CTRL('n')) && edit->recalled > 0)
        show_recalled(edit, recall, edit->recalled - 1);
    else
        return false;
    return true;
}

bool line_edit_handle(const App *app, LineEdit *edit, const Event *event)
{
    if (event_key(event) == K_TAB) {
        complete(app, edit);
        return true;
    }
    line_edit_free(edit);
    if (event->kind == EVENT_PASTE)
        insert_paste(edit, event->paste);
    return event->kind == EVENT_PASTE || handle_key(edit, &app->recall, event->key);
}

void line_edit_draw(const LineEdit *edit, Canvas *canvas, Area line, Style style, bool has_caret)
{
    if (line.width < 1 || line.height < 1)
        return;
    int column = canvas_text_width(edit->text) - canvas_text_width(edit->text + edit->caret);
    const char *shown = edit->text;
    while (column >= line.width) {
        char character[UTF8_MAX + 1] = {0};
        utf8_encode(utf8_next(&shown), character);
        column -= canvas_text_width(character);
    }
    canvas_text(canvas, line.x, line.y, line.width, style, shown);
    if (has_caret) {
        canvas->has_caret = true;
        canvas->caret_x = line.x + column;
        canvas->caret_y = line.y;
    }
}

/* Of a path, only the last part tells the choices apart. */
static const char *last_part(const char *word)
{
    const char *part = word;
    for (const char *at = word; at[0] && at[1]; at++)
        part = *at == '/' ? at + 1 : part;
    return part;
}

bool line_edit_draw_choices(const App *app, const LineEdit *edit, Canvas *canvas, Area line)
{
    const Completions *completions = &edit->completions;
    if (completions->count < 2 || line.height < 1)
        return false;
    canvas_fill(canvas, line, ' ', screen_style(app, canvas, ROLE_TEXT));
    const int end = line.x + line.width;
    int x = line.x + 1;
    for (size_t i = edit->turn > 2 ? edit->turn - 2 : 0; i < completions->count && x < end; i++) {
        const Role role = i + 1 == edit->turn ? ROLE_CHOSEN : ROLE_TEXT;
        x += 2 + canvas_text(canvas, x, line.y, end - x, screen_style(app, canvas, role),
                             last_part(completions_at(completions, i)));
    }
    return true;
}
