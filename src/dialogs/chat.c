/* The chat dialog of a hosted game: the lines so far, and one to type in. */
#include "line_edit.h"
#include "open.h"

#include "tlife/base/ascii.h"
#include "tlife/base/text.h"
#include "tlife/board/hosted_game.h"
#include "tlife/screen/chat_lines.h"
#include "tlife/view/panel.h"

#include <string.h>

enum { LEAST_PANEL_ROWS = 12 };

typedef struct {
    Dialog dialog;
    LineEdit edit;
    /* How many of the newest lines are scrolled out of sight, and how many lines fit. */
    int64_t hidden, shown;
    /* How many lines there had been at the last update. */
    uint64_t line_count;
} ChatDialog;

static const ChatRoom *chat_room_of(const Dialog *dialog)
{
    return &board_game(dialog_board(dialog))->chat_room;
}

static void update(Dialog *dialog)
{
    ChatDialog *self = (ChatDialog *)dialog;
    const uint64_t count = chat_room_of(dialog)->line_count;
    /* While the user has scrolled back, the text stays still as new lines arrive. */
    if (self->hidden > 0)
        self->hidden = MIN(self->hidden + (int64_t)(count - self->line_count), CHAT_KEPT - 1);
    self->line_count = count;
    board_mark_chat_read(editor_mutable_board(dialog->editor));
}

/* Only the commands of hosted games are run, so that a stray slash can do no harm. */
static bool parse_slash_command(const char *line, Request *request, Error *error)
{
    if (!request_parse(line, request, error))
        return false;
    const char *name = request->name;
    if (command_find(name)->topic != TOPIC_HOSTING || strcmp(name, "host") == 0 ||
        strcmp(name, "chat") == 0)
        return error_set(error, "'%s' cannot be used in the chat; close the chat and type :%s",
                         name, name);
    return true;
}

static void send_line(ChatDialog *self)
{
    Dialog *dialog = &self->dialog;
    char line[LINE_SIZE];
    text_copy(line, sizeof line, self->edit.text);
    const char *text = text_trim(line);
    if (!text[0]) {
        dialog_close(dialog);
        return;
    }
    /* A slash before a digit is not a command, because rules such as /2/3 are talked about. */
    const bool is_command = text[0] == '/' && is_letter(text[1]);
    Request request = request_make("chat", text);
    Error error;
    bool has_run = false;
    if (is_command && !parse_slash_command(text + 1, &request, &error))
        message_add_error(dialog_messages(dialog), &error);
    else
        has_run = dialog_run(dialog, &request);
    /* A line of chat that could not be sent stays, to be shortened or tried again. */
    if (has_run || is_command)
        line_edit_set(&self->edit, "");
    self->hidden = 0;
    update(dialog);
}

static void handle(Dialog *dialog, const Event *event)
{
    ChatDialog *self = (ChatDialog *)dialog;
    const Key key = event_key(event);
    const int64_t distance = list_key_distance(key, (int)self->shown);
    const int64_t kept = (int64_t)MIN(chat_room_of(dialog)->line_count, CHAT_KEPT);
    if (key == K_ENTER)
        send_line(self);
    else if (distance)
        self->hidden = CLAMP(self->hidden - distance, 0, MAX(kept - MAX(self->shown, 1), 0));
    else if (key != K_TAB)
        line_edit_handle(&self->edit, dialog, event);
}

typedef struct {
    Area panel, lines, input;
} ChatLayout;

static ChatLayout divide(const ScreenLayout *layout)
{
    ChatLayout parts = {.panel = layout->board};
    panel_take_rows(&parts.panel,
                    parts.panel.height - MAX(LEAST_PANEL_ROWS, parts.panel.height / 3));
    parts.input = panel_inside(parts.panel);
    parts.lines = panel_take_rows(&parts.input, parts.input.height - 1);
    return parts;
}

static void lay_out(Dialog *dialog, const ScreenLayout *layout)
{
    ChatDialog *self = (ChatDialog *)dialog;
    self->shown =
        chat_lines_draw(NULL, chat_room_of(dialog), divide(layout).lines, self->hidden, CHAT_KEPT);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    const ChatDialog *self = (const ChatDialog *)dialog;
    const ChatLayout parts = divide(&screen->layout);
    const size_t kept = (size_t)MIN(chat_room_of(dialog)->line_count, CHAT_KEPT);
    const size_t above = kept - (size_t)(self->hidden + self->shown);
    panel_draw(screen->canvas, parts.panel, screen_theme(screen), "Chat");
    chat_lines_draw(screen, chat_room_of(dialog), parts.lines, self->hidden, CHAT_KEPT);
    panel_scrollbar(screen->canvas, parts.lines, screen_theme(screen), above,
                    above + (size_t)(parts.lines.height + self->hidden));

    const Area input = parts.input;
    const int used = canvas_text(screen->canvas, input.x, input.y, input.width,
                                 screen_style(screen, ROLE_KEY), "> ");
    line_edit_draw(&self->edit, screen, (Area){input.x + used, input.y, input.width - used, 1},
                   true);
}

bool chat_open(DialogStack *stack, Error *error)
{
    static const Hint hints[] = {{"send", NULL, K_ENTER},
                                 {"earlier", NULL, K_PAGE_UP},
                                 {"later", NULL, K_PAGE_DOWN},
                                 {"close", NULL, K_ESCAPE},
                                 {0}};
    static const DialogType type = {.handle = handle,
                                    .lay_out = lay_out,
                                    .draw = draw,
                                    .update = update,
                                    .hints = hints,
                                    .hides_chat = true,
                                    .needs_game = true};
    ChatDialog *self = dialog_push(stack, &type, sizeof *self, error);
    if (!self)
        return false;
    self->edit.prompt = "Chat";
    update(&self->dialog);
    return true;
}
