/* A grid of styled characters, and clipped drawing on it. */
#include "tlife/view/canvas.h"

#include "characters.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/text.h"

#include <stdlib.h>

bool area_has(Area area, int x, int y)
{
    return x >= area.x && (int64_t)x - area.x < area.width && y >= area.y &&
           (int64_t)y - area.y < area.height;
}

Area area_intersection(Area a, Area b)
{
    const int left = MAX(a.x, b.x), top = MAX(a.y, b.y);
    const int64_t right = MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    const int64_t bottom = MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    if (right <= left || bottom <= top)
        return (Area){0};
    return (Area){left, top, (int)(right - left), (int)(bottom - top)};
}

bool style_equal(Style a, Style b)
{
    return a.foreground == b.foreground && a.background == b.background && a.flags == b.flags;
}

bool canvas_resize(Canvas *canvas, int width, int height)
{
    canvas_free(canvas);
    if (width <= 0 || height <= 0)
        return true;
    canvas->glyphs = memory_alloc((size_t)width * (size_t)height, sizeof *canvas->glyphs);
    if (!canvas->glyphs)
        return false;
    canvas->width = width;
    canvas->height = height;
    canvas_clear(canvas, STYLE_PLAIN);
    return true;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->glyphs);
    *canvas = (Canvas){.display = canvas->display};
}

Area canvas_area(const Canvas *canvas)
{
    return (Area){0, 0, canvas->width, canvas->height};
}

void canvas_clear(Canvas *canvas, Style style)
{
    canvas_fill(canvas, canvas_area(canvas), ' ', style);
    canvas->has_caret = false;
}

Glyph *canvas_at(const Canvas *canvas, int x, int y)
{
    if (!area_has(canvas_area(canvas), x, y))
        return NULL;
    return &canvas->glyphs[(size_t)y * (size_t)canvas->width + (size_t)x];
}

/* Blanks a wide character that lies across the left side of (x, y), before half of it is lost. */
static void split_before(Canvas *canvas, int x, int y)
{
    Glyph *glyph = canvas_at(canvas, x, y);
    if (glyph && x > 0 && glyph->character == 0)
        glyph[-1].character = glyph[0].character = ' ';
}

static uint32_t printable(uint32_t character)
{
    return text_is_printable(character) ? character : '?';
}

/* Sets every glyph of `area` to one character that takes one column. */
static void fill_narrow(Canvas *canvas, Area area, Glyph glyph)
{
    area = area_intersection(area, canvas_area(canvas));
    for (int y = area.y; y < area.y + area.height; y++) {
        split_before(canvas, area.x, y);
        split_before(canvas, area.x + area.width, y);
        Glyph *row = canvas_at(canvas, area.x, y);
        for (int i = 0; i < area.width; i++)
            row[i] = glyph;
    }
}

void canvas_fill(Canvas *canvas, Area area, uint32_t character, Style style)
{
    character = character_width(character) == 1 ? printable(character) : '?';
    if (!canvas->display.unicode)
        character = character_in_ascii(character);
    fill_narrow(canvas, area, (Glyph){character, style});
}

void canvas_put(Canvas *canvas, int x, int y, uint32_t character, Style style)
{
    const int width = character_width(character);
    Glyph *glyph = canvas_at(canvas, x, y);
    if (width == 2 && canvas->display.unicode) {
        fill_narrow(canvas, (Area){x, y, 2, 1}, (Glyph){' ', style});
        if (glyph && x + 1 < canvas->width) {
            glyph[0].character = character;
            glyph[1].character = 0;
        }
    } else {
        canvas_fill(canvas, (Area){x, y, width, 1}, character, style);
    }
}

int canvas_text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += character_width(printable(utf8_next(&text)));
    return width;
}

static void put_after(Canvas *canvas, int x, int used, int y, uint32_t character, Style style)
{
    if (x < canvas->width - used)
        canvas_put(canvas, x + used, y, character, style);
}

int canvas_text(Canvas *canvas, int x, int y, int room, Style style, const char *text)
{
    if (room <= 0)
        return 0;
    const bool cut = canvas_text_width(text) > room;
    int used = 0;
    while (*text) {
        const uint32_t character = printable(utf8_next(&text));
        const int width = character_width(character);
        if (used + width > room - cut)
            break;
        put_after(canvas, x, used, y, character, style);
        used += width;
    }
    if (cut)
        put_after(canvas, x, used++, y, canvas->display.unicode ? U'…' : '~', style);
    return used;
}

void canvas_dump(const Canvas *canvas, Buffer *text)
{
    for (int y = 0; y < canvas->height; y++) {
        const Glyph *row = canvas_at(canvas, 0, y);
        int end = canvas->width;
        while (end > 0 && row[end - 1].character == ' ')
            end--;
        for (int x = 0; x < end; x++) {
            char bytes[UTF8_MAX];
            if (row[x].character)
                buffer_add(text, bytes, utf8_encode(row[x].character, bytes));
        }
        buffer_add_char(text, '\n');
    }
}
