/* Draws a list of hints in the bottom line. */
#include "tlife/screen/hints.h"

enum { GAP = 2 };

static KeyText key_of(const Screen *screen, const Hint *hint)
{
    return hint->command ? editor_key_for(screen->editor, hint->command) : key_text(hint->key);
}

static int width_of(const Screen *screen, const Hint *hint)
{
    return canvas_text_width(key_of(screen, hint).text) + 1 + canvas_text_width(hint->label);
}

static void draw_hint(const Screen *screen, int x, const Hint *hint)
{
    const Area area = {x, screen->layout.hints.y, width_of(screen, hint), 1};
    const int used = canvas_text(screen->canvas, area.x, area.y, area.width,
                                 screen_style(screen, ROLE_KEY), key_of(screen, hint).text);
    canvas_text(screen->canvas, area.x + used + 1, area.y, area.width - used - 1,
                screen_style(screen, ROLE_TEXT), hint->label);
    hotspots_add(screen->hotspots, (Hotspot){area, hint->key, hint->command});
}

void hints_draw(const Screen *screen, const Hint *hints)
{
    const Area line = screen->layout.hints;
    if (line.height == 0)
        return;
    canvas_fill(screen->canvas, line, ' ', screen_style(screen, ROLE_TEXT));
    const Hint *last = hints;
    while (last[1].label)
        last++;
    const int room = line.width - width_of(screen, last);
    int x = 1;
    for (; hints < last && x + width_of(screen, hints) + GAP <= room; hints++) {
        draw_hint(screen, line.x + x, hints);
        x += width_of(screen, hints) + GAP;
    }
    draw_hint(screen, line.x + x, last);
}
