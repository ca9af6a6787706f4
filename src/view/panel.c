/* Draws the frames, wrapped paragraphs and scrollbars of dialogs, and scrolls their lists. */
#include "tlife/view/panel.h"

#include "tlife/base/number.h"
#include "tlife/base/text.h"

#include <string.h>

enum { MAX_LINE_BYTES = 1024, THIN_MARGIN_ROWS = 1, THIN_MARGIN_COLUMNS = 2 };

Area panel_centred(Area within, int width, int height)
{
    /* A very thin margin would look like a second frame, so the panel takes it over. */
    width = width + 2 * THIN_MARGIN_COLUMNS >= within.width ? within.width : width;
    height = height + 2 * THIN_MARGIN_ROWS >= within.height ? within.height : height;
    return (Area){within.x + (within.width - width) / 2, within.y + (within.height - height) / 2,
                  width, height};
}

static bool has_room_for_frame(Area outer)
{
    return outer.width >= 12 && outer.height >= 4;
}

Area panel_inside(Area outer)
{
    if (!has_room_for_frame(outer))
        return outer;
    return (Area){outer.x + 2, outer.y + 1, outer.width - PANEL_FRAME_COLUMNS,
                  outer.height - PANEL_FRAME_ROWS};
}

Area panel_draw(Canvas *canvas, Area outer, const Theme *theme, const char *title)
{
    canvas_fill(canvas, outer, ' ', theme_style(theme, canvas->display, ROLE_TEXT));
    if (!has_room_for_frame(outer))
        return outer;

    const Style frame = theme_style(theme, canvas->display, ROLE_FRAME);
    const int right = outer.x + outer.width - 1, bottom = outer.y + outer.height - 1;
    canvas_fill(canvas, (Area){outer.x, outer.y, outer.width, 1}, U'─', frame);
    canvas_fill(canvas, (Area){outer.x, bottom, outer.width, 1}, U'─', frame);
    canvas_fill(canvas, (Area){outer.x, outer.y, 1, outer.height}, U'│', frame);
    canvas_fill(canvas, (Area){right, outer.y, 1, outer.height}, U'│', frame);
    canvas_put(canvas, outer.x, outer.y, U'┌', frame);
    canvas_put(canvas, right, outer.y, U'┐', frame);
    canvas_put(canvas, outer.x, bottom, U'└', frame);
    canvas_put(canvas, right, bottom, U'┘', frame);

    const int used = canvas_text(canvas, outer.x + 3, outer.y, outer.width - 6,
                                 theme_style(theme, canvas->display, ROLE_TITLE), title);
    if (used > 0) {
        canvas_put(canvas, outer.x + 2, outer.y, ' ', frame);
        canvas_put(canvas, outer.x + 3 + used, outer.y, ' ', frame);
    }
    return panel_inside(outer);
}

void panel_divider(Canvas *canvas, Area row, const Theme *theme)
{
    const Style frame = theme_style(theme, canvas->display, ROLE_FRAME);
    if (row.height < 1)
        return;
    canvas_fill(canvas, (Area){row.x - 1, row.y, row.width + 2, 1}, U'─', frame);
    canvas_put(canvas, row.x - 2, row.y, U'├', frame);
    canvas_put(canvas, row.x + row.width + 1, row.y, U'┤', frame);
}

Area panel_take_rows(Area *area, int rows)
{
    const Area taken = {area->x, area->y, area->width, CLAMP(rows, 0, area->height)};
    area->y += taken.height;
    area->height -= taken.height;
    return taken;
}

/* Copies the next line into `line` and returns the rest. A word too long for a line is split. */
static const char *wrap(const char *text, int width, char line[MAX_LINE_BYTES])
{
    const char *end = text, *space = NULL;
    for (int used = 0; *end && *end != '\n';) {
        const char *next = end;
        char character[UTF8_MAX + 1] = {0};
        utf8_encode(utf8_next(&next), character);
        space = *end == ' ' && end > text ? end : space;
        used += canvas_text_width(character);
        if ((used > width && end > text) || next - text >= MAX_LINE_BYTES) {
            end = space ? space : end;
            break;
        }
        end = next;
    }
    memcpy(line, text, (size_t)(end - text));
    line[end - text] = '\0';
    return end + (*end == '\n' ? 1 : strspn(end, " "));
}

int panel_paragraph(Canvas *canvas, Area area, int skipped, Style style, const char *text)
{
    int count = 0;
    do {
        char line[MAX_LINE_BYTES];
        text = wrap(text, area.width, line);
        const int row = count++ - skipped;
        if (row >= 0 && row < area.height)
            canvas_text(canvas, area.x, area.y + row, area.width, style, line);
    } while (*text);
    return count;
}

void panel_scrollbar(Canvas *canvas, Area rows, const Theme *theme, size_t top, size_t total)
{
    const size_t height = (size_t)MAX(rows.height, 0);
    if (height == 0 || total <= height)
        return;
    const size_t length = MAX(height * height / total, 1);
    const size_t offset = MIN(top, total - height) * (height - length) / (total - height);
    canvas_fill(canvas, (Area){rows.x + rows.width + 1, rows.y + (int)offset, 1, (int)length}, U'▐',
                theme_style(theme, canvas->display, ROLE_FRAME));
}

void list_move(ListCursor *list, int64_t items)
{
    const int64_t count = (int64_t)list->count, rows = MAX(list->rows, 1);
    const int64_t chosen = CLAMP((int64_t)list->chosen + items, 0, MAX(count - 1, 0));
    const int64_t top = CLAMP((int64_t)list->top, chosen - rows + 1, chosen);
    list->chosen = (size_t)chosen;
    list->top = (size_t)CLAMP(top, 0, MAX(count - rows, 0));
}
