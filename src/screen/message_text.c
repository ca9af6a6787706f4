/* Wraps and draws text in the message line. */
#include "tlife/screen/message_text.h"

#include "tlife/view/panel.h"

enum { MOST_ROWS = 4 };

int message_text_rows(Area line, const char *text)
{
    const int needed = panel_paragraph(NULL, (Area){0, 0, line.width - 1, 0}, 0, STYLE_PLAIN, text);
    return CLAMP(line.y + 1, 0, MIN(needed, MOST_ROWS));
}

int message_text_draw(const Screen *screen, Area line, Role role, const char *text)
{
    const int rows = message_text_rows(line, text);
    const Area area = {line.x, line.y + 1 - rows, line.width, rows};
    canvas_fill(screen->canvas, area, ' ', screen_style(screen, ROLE_TEXT));
    panel_paragraph(screen->canvas, (Area){area.x + 1, area.y, area.width - 1, rows}, 0,
                    screen_style(screen, role), text);
    return rows;
}
