/*
 * Chooses what the message line says. In order of priority, that is: work in progress, a count or
 * a rule being typed, the latest messages, the legend of periods, advice on the state of the board,
 * the overlay's legend, and the palette of states. The file's name and the cursor's position go at
 * its right end if there is room, and the name of the object that is pointed at goes in what is
 * then left.
 */
#include "message_line.h"

#include "advice.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/pointing.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/screen/measured_text.h"
#include "tlife/screen/message_text.h"
#include "tlife/screen/state_palette.h"
#include "tlife/view/scene.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MESSAGES_SHOWN = 3, GAP = 2 };
/* The palette leaves this many columns, which hold most positions of the cursor. */
enum { POSITION_WIDTH = 14 };

/* Draws the messages that have not been dismissed, newest lowest. Returns the rows that it took. */
static int draw_messages(const Screen *screen, bool are_fading)
{
    static const Role roles[] = {[MESSAGE_PLAIN] = ROLE_TEXT,
                                 [MESSAGE_WARNING] = ROLE_WARNING,
                                 [MESSAGE_ALERT] = ROLE_WARNING,
                                 [MESSAGE_ERROR] = ROLE_ERROR};
    const MessageLog *log = editor_messages(screen->editor);
    const size_t count = message_count_shown(log);
    Area line = screen->layout.message;
    for (size_t age = 0; age < MIN(count, MOST_MESSAGES_SHOWN); age++) {
        const Message *message = message_at(log, age);
        line.y -= message_text_draw(screen, line, are_fading ? ROLE_FAINT : roles[message->level],
                                    message->text);
    }
    if (count > MOST_MESSAGES_SHOWN) {
        char more[80];
        snprintf(more, sizeof more, "Type :messages to see %zu more.", count - MOST_MESSAGES_SHOWN);
        line.y -= message_text_draw(screen, line, ROLE_FAINT, more);
    }
    return screen->layout.message.y - line.y;
}

/* The columns at the end of `line` in which nothing has been drawn. */
static int free_columns(const Canvas *canvas, Area line)
{
    int count = 0;
    for (const Glyph *glyph; (glyph = canvas_at(canvas, line.x + line.width - 1 - count, line.y)) &&
                             glyph->character == ' ';)
        count++;
    return count;
}

/* Draws `text` so that it ends at the right of *room, if it fits, and takes that off *room. */
static void draw_if_room(const Screen *screen, Area *room, Role role, const char *text)
{
    const int width = canvas_text_width(text);
    if (width == 0 || width + GAP > room->width)
        return;
    canvas_text(screen->canvas, room->x + room->width - width, room->y, width,
                screen_style(screen, role), text);
    room->width -= width + GAP;
}

/* It goes at the left of an empty line, and otherwise beside what is at the right. */
static void draw_object_name(const Screen *screen, Area room)
{
    const Board *board = editor_board(screen->editor);
    const PickedObject *object = board_pointed_object(board);
    if (!object || !picked_object_is_known(object) || board_ruler(board))
        return;
    const ObjectName label = picked_object_label(object);
    if (room.x > screen->layout.message.x)
        draw_if_room(screen, &room, ROLE_FAINT, label.name);
    else if (canvas_text_width(label.name) < room.width)
        canvas_text(screen->canvas, room.x + 1, room.y, room.width - 1,
                    screen_style(screen, ROLE_FAINT), label.name);
}

static void draw_file_and_position(const Screen *screen, Area line)
{
    const Board *board = editor_board(screen->editor);
    const char *path = board_source_file(board)->path.text;
    const char *name = path[0] ? path_basename(path) : board_snapshot(board)->name;
    const int columns = free_columns(screen->canvas, line);
    Area room = {line.x + line.width - columns, line.y, columns - 1, 1};

    char position[48];
    snprintf(position, sizeof position, "(%" PRId64 ",%" PRId64 ")", board_cursor(board).x,
             board_cursor(board).y);
    draw_if_room(screen, &room, ROLE_FAINT, position);
    if (board_snapshot(board)->unsaved)
        draw_if_room(screen, &room, ROLE_FAINT, name[0] ? "edited" : "unsaved");
    draw_if_room(screen, &room, ROLE_FAINT, name);
    draw_object_name(screen, room);
}

int message_line_draw(const Screen *screen, const InputState *input)
{
    const Area line = screen->layout.message;
    const Activity activity = board_activity(editor_board(screen->editor));
    const Snapshot *snapshot = board_snapshot(editor_board(screen->editor));
    Buffer text = {0};
    int rows = 0;
    if (activity.is_shown)
        buffer_printf(&text, "%s...%s", activity.text,
                      activity.can_cancel && activity.is_slow ? " Press Esc to cancel." : "");
    else if (input->typed_rule[0])
        buffer_printf(&text, "%s  Press Enter to set this rule.", input->typed_rule);
    else if (input->digits[0])
        buffer_printf(&text, "%s  Press a key to repeat it, or / to continue a rule.",
                      input->digits);
    else
        rows = draw_messages(screen, input->messages_are_fading);

    const bool is_free = rows == 0 && text.length == 0 && line.height > 0;
    const bool has_periods =
        is_free && !input->has_welcome && !board_floating(editor_board(screen->editor)) &&
        board_colouring(editor_board(screen->editor))->kind == COLOURING_PERIOD;
    if (is_free && !input->has_dialog && !input->has_script && !input->has_welcome && !has_periods)
        advice_compose(screen->editor, &text);
    if (text.length > 0)
        rows = message_text_draw(screen, line, ROLE_TEXT, buffer_text(&text));
    else if (has_periods)
        period_legend_draw(screen, (Area){line.x + 1, line.y, line.width - 1, 1});
    else if (is_free && editor_settings(screen->editor)->shows_neighbours)
        scene_draw_legend(screen->canvas, (Area){line.x + 1, line.y, line.width - 1, 1},
                          screen_theme(screen));
    else if (is_free && !input->has_dialog && state_palette_is_useful(snapshot->rule))
        state_palette_draw_line(screen, (Area){line.x + 1, line.y, line.width - POSITION_WIDTH, 1});
    buffer_free(&text);
    if (line.height > 0 && !input->has_dialog && !input->has_welcome &&
        !board_lacks_first_frame(editor_board(screen->editor)))
        draw_file_and_position(screen, line);
    return rows;
}
