/* The chat: a panel with its history, and the latest lines over the board. */
#include "state.h"

#include "tlife/base/text.h"
#include "tlife/view/panel.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define NEWS_TIME (12 * SECOND)

enum { PANEL_ROWS = 12, NEWS_ROWS = 6 };

typedef struct {
    Mode mode;
    LineEdit edit;
    /* How many of the newest lines are scrolled out of sight, and how many the panel showed. */
    int64_t hidden, shown;
    uint64_t line_count;
} Chat;

static const ModeType chat_type;

/*
 * Draws a line so that it ends at the foot of `area`, and returns its rows. Its text wraps in a
 * column of its own, so that nothing typed can stand where a name or a notice does.
 */
static int draw_line(const App *app, Canvas *canvas, Area area, const ChatLine *line)
{
    static const char *const suffixes[] = {
        [SPEAKER_GUEST] = ": ", [SPEAKER_HOST] = " (host): ", [SPEAKER_GAME] = "* "};
    static const Role roles[] = {
        [SPEAKER_GUEST] = ROLE_KEY, [SPEAKER_HOST] = ROLE_TITLE, [SPEAKER_GAME] = ROLE_WARNING};
    char label[2 * NICKNAME_SIZE];
    snprintf(label, sizeof label, "%s%s", line->name.text, suffixes[line->speaker]);
    const int indent = MIN(canvas_text_width(label), area.width - 1);
    const Style text = screen_style(app, canvas, ROLE_TEXT);
    Area column = {area.x + indent, 0, area.width - indent, 0};
    const int rows = panel_paragraph(NULL, column, 0, text, line->text);
    column.height = MIN(rows, area.height);
    column.y = area.y + area.height - column.height;

    const int used = MIN(indent + canvas_text_width(line->text), area.width) + 1;
    canvas_fill(canvas, (Area){area.x - 1, column.y, used + 1, column.height}, ' ', text);
    const Style style = screen_style(app, canvas, roles[line->speaker]);
    canvas_text(canvas, area.x, column.y, indent, style, label);
    panel_paragraph(canvas, column, 0, line->speaker == SPEAKER_GAME ? style : text, line->text);
    return rows;
}

/* Upwards from the line of age `newest`. Returns how many it drew whole. */
static int64_t draw_lines(const App *app, Canvas *canvas, Area area, int64_t newest, int64_t most)
{
    int64_t drawn = 0;
    for (; drawn < most && area.height > 0 && area.width > 1; drawn++) {
        const ChatLine *line = chat_room_line(&app->party->chat_room, (uint64_t)(newest + drawn));
        if (!line)
            break;
        area.height -= draw_line(app, canvas, area, line);
    }
    return drawn - (area.height < 0);
}

static Nanoseconds expiry(const Party *party, int64_t age)
{
    return party->arrivals[(party->chat_room.line_count - 1 - (uint64_t)age) % NEWS_LINES] +
           NEWS_TIME;
}

static int64_t count_news(const App *app)
{
    const int64_t most = (int64_t)MIN(app->party->chat_room.line_count, NEWS_LINES);
    int64_t count = 0;
    while (count < most && expiry(app->party, count) > app->now)
        count++;
    return count;
}

Nanoseconds chat_deadline(const App *app)
{
    return count_news(app) ? expiry(app->party, count_news(app) - 1) : NEVER;
}

void chat_draw_news(App *app, Canvas *canvas, Area board)
{
    if (!app->party || (app->mode && app->mode->type == &chat_type))
        return;
    const int rows = MIN(NEWS_ROWS, board.height / 2);
    draw_lines(app, canvas,
               (Area){board.x + 2, board.y + board.height - rows, board.width - 4, rows}, 0,
               count_news(app));
}

static bool say(App *app, const char *text, Error *error)
{
    if (strlen(text) >= CHAT_SIZE)
        return error_set(error, "that is %zu bytes too long for one line",
                         strlen(text) - (CHAT_SIZE - 1));
    if (app->party->guest)
        return guest_session_say(guest_session(app->party->guest), text, error);
    host_say(app->party->host, text);
    party_catch_up(app);
    return true;
}

/* Only the commands of hosted games, so that a stray slash does no harm. */
static bool run_slashed(App *app, const char *line, Error *error)
{
    char copy[LINE_SIZE];
    Call call;
    text_copy(copy, sizeof copy, line);
    if (!command_parse(copy, &call, error))
        return false;
    const char *name = call.command->name;
    if (call.command->topic != TOPIC_PARTY || call.command->run == cmd_host ||
        call.command->run == cmd_chat)
        return error_set(error, "'%s' is not for the chat: close it and type :%s", name, name);
    return command_run(app, line, 0, error);
}

static void take_in_lines(App *app, Mode *mode)
{
    Chat *self = (Chat *)mode;
    const uint64_t count = app->party->chat_room.line_count;
    /* Scrolled back, the text stays still as lines arrive. */
    if (self->hidden > 0)
        self->hidden = MIN(self->hidden + (int64_t)(count - self->line_count), CHAT_KEPT - 1);
    self->line_count = app->party->lines_read = count;
}

static void enter(App *app, Chat *self)
{
    char line[LINE_SIZE];
    Error error;
    text_copy(line, sizeof line, self->edit.text);
    const char *text = text_trim(line);
    if (!text[0]) {
        mode_close(app);
        return;
    }
    /* A rule such as /2/3 is something to talk about. */
    const bool is_command = text[0] == '/' && isalpha((unsigned char)text[1]);
    const bool is_done = is_command ? run_slashed(app, text + 1, &error) : say(app, text, &error);
    if (!is_done)
        message_fail(app, &error);
    if (is_done || is_command)
        line_edit_set(&self->edit, "");
    self->hidden = 0;
    take_in_lines(app, &self->mode);
}

static void handle(App *app, Mode *mode, const Event *event)
{
    Chat *self = (Chat *)mode;
    const Key key = event_key(event);
    const int64_t distance = list_key_distance(key, (int)self->shown);
    const int64_t kept = (int64_t)MIN(app->party->chat_room.line_count, CHAT_KEPT);
    if (key == K_ENTER)
        enter(app, self);
    else if (distance)
        self->hidden = CLAMP(self->hidden - distance, 0, MAX(kept - MAX(self->shown, 1), 0));
    else if (key != K_TAB)
        line_edit_handle(app, &self->edit, event);
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    Chat *self = (Chat *)mode;
    const uint64_t kept = MIN(app->party->chat_room.line_count, CHAT_KEPT);
    Area outer = screen_dialog_area(app);
    panel_take_rows(&outer, outer.height - MAX(PANEL_ROWS, outer.height / 3));
    Area input = panel_draw(canvas, outer, app->look.theme, "Chat");
    const Area log = panel_take_rows(&input, input.height - 1);
    self->shown = draw_lines(app, canvas, log, self->hidden, CHAT_KEPT);
    const size_t above = (size_t)kept - (size_t)(self->hidden + self->shown);
    panel_scrollbar(canvas, log, app->look.theme, above,
                    above + (size_t)(log.height + self->hidden));

    const int used = canvas_text(canvas, input.x, input.y, input.width,
                                 screen_style(app, canvas, ROLE_KEY), "> ");
    line_edit_draw(&self->edit, canvas, (Area){input.x + used, input.y, input.width - used, 1},
                   screen_style(app, canvas, ROLE_TEXT), true);
}

static const Hint hints[] = {{"send", NULL, K_ENTER},
                             {"earlier", NULL, K_PAGE_UP},
                             {"later", NULL, K_PAGE_DOWN},
                             {"close", NULL, K_ESCAPE},
                             {0}};
static const ModeType chat_type = {
    .handle = handle, .draw = draw, .hints = hints, .service = take_in_lines};

bool cmd_chat(App *app, const Call *call, Error *error)
{
    if (!party_require(app, error))
        return false;
    if (call->text[0])
        return say(app, call->text, error);
    Chat *self = mode_open(app, &chat_type, sizeof *self, error);
    if (!self)
        return false;
    self->edit.prompt = "Chat";
    take_in_lines(app, &self->mode);
    return true;
}
