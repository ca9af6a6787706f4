/* Wraps and draws the lines of a chat. */
#include "tlife/screen/chat_lines.h"

#include "tlife/view/panel.h"

#include <stdio.h>

/*
 * Draws a line so that it ends at the bottom of `area`, and returns how many rows it needs. The
 * text wraps in a column of its own, so that nothing a guest types can pass for a name or a notice.
 */
static int draw_line(const Screen *screen, Area area, const ChatLine *line)
{
    static const char *const suffixes[] = {
        [SPEAKER_GUEST] = ": ", [SPEAKER_HOST] = " (host): ", [SPEAKER_GAME] = "* "};
    static const Role roles[] = {
        [SPEAKER_GUEST] = ROLE_KEY, [SPEAKER_HOST] = ROLE_TITLE, [SPEAKER_GAME] = ROLE_WARNING};
    char label[2 * sizeof line->name.text];
    snprintf(label, sizeof label, "%s%s", line->name.text, suffixes[line->speaker]);
    const int indent = MIN(canvas_text_width(label), area.width - 1);
    Area column = {area.x + indent, 0, area.width - indent, 0};
    const int rows = panel_paragraph(NULL, column, 0, STYLE_PLAIN, line->text);
    if (!screen)
        return rows;

    const Style plain = screen_style(screen, ROLE_TEXT);
    const Style speaker = screen_style(screen, roles[line->speaker]);
    const int used = MIN(indent + canvas_text_width(line->text), area.width) + 1;
    column.height = MIN(rows, area.height);
    column.y = area.y + area.height - column.height;
    canvas_fill(screen->canvas, (Area){area.x - 1, column.y, used + 1, column.height}, ' ', plain);
    canvas_text(screen->canvas, area.x, column.y, indent, speaker, label);
    panel_paragraph(screen->canvas, column, 0, line->speaker == SPEAKER_GAME ? speaker : plain,
                    line->text);
    return rows;
}

int64_t chat_lines_draw(const Screen *screen, const ChatRoom *chat_room, Area area, int64_t skipped,
                        int64_t most)
{
    int64_t drawn = 0;
    for (; drawn < most && area.height > 0 && area.width > 1; drawn++) {
        const ChatLine *line = chat_room_line(chat_room, (uint64_t)(skipped + drawn));
        if (!line)
            break;
        area.height -= draw_line(screen, area, line);
    }
    const bool last_was_cut = area.height < 0;
    return drawn - last_was_cut;
}
