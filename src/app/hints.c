/* The bottom line: what the keys do just now. Each hint can be clicked. */
#include "editor.h"

enum { GAP = 2 };

#define BOARD_HINTS(first_label)                                                                \
    {                                                                                           \
        {first_label, "play-pause", 0}, {"step", "step", 0}, {"revert", "revert", 0},           \
            {"stop", "stop", 0}, {"rule", "rule", 0}, {"save", "save", 0}, {"open", "open", 0}, \
            {"quit", "quit", 0}, {"undo", "undo", 0}, {"clear", "clear", 0},                    \
            {"faster", "faster", 0}, {"slower", "slower", 0}, {"boundary", "boundary", 0},      \
            {"select", "select", 0}, {"help", "help", 0}, {0},                                  \
    }

const Hint *hints_for_board(const App *app)
{
    static const Hint paused[] = BOARD_HINTS("play "), playing[] = BOARD_HINTS("pause");
    static const Hint selecting[] = {
        {"copy", "copy", 0},           {"cut", "cut", 0},
        {"move", "move", 0},           {"flip", "flip x", 0},
        {"rotate", "rotate right", 0}, {"fill", "fill", 0},
        {"shrink", "shrink", 0},       {"erase", "erase", 0},
        {"invert", "invert", 0},       {"advance", "advance", 0},
        {"line", "line", 0},           {"rectangle", "rectangle", 0},
        {"done", NULL, K_ESCAPE},      {0},
    };
    static const Hint pasting[] = {
        {"place", "place", 0},
        {"flip", "flip x", 0},
        {"upend", "flip y", 0},
        {"rotate", "rotate right", 0},
        {"step", "advance", 0},
        {"mode", "paste-mode", 0},
        {"place and go on", "place again", 0},
        {"cancel", NULL, K_ESCAPE},
        {0},
    };
    const KeyContext context = board_context(app);
    if (app->party && (context == CONTEXT_BOARD || party_is_guest(app)))
        return party_hints(app);
    if (context != CONTEXT_BOARD)
        return context == CONTEXT_PASTE ? pasting : selecting;
    return app->snapshot.playing ? playing : paused;
}

static KeyText key_of(const App *app, const Hint *hint)
{
    return hint->command ? board_key(app, hint->command) : key_text(hint->key);
}

static int width_of(const App *app, const Hint *hint)
{
    return canvas_text_width(key_of(app, hint).text) + 1 + canvas_text_width(hint->label);
}

static void draw_hint(App *app, Canvas *canvas, Area area, const Hint *hint)
{
    const int used = canvas_text(canvas, area.x, area.y, area.width,
                                 screen_style(app, canvas, ROLE_KEY), key_of(app, hint).text);
    canvas_text(canvas, area.x + used + 1, area.y, area.width - used - 1,
                screen_style(app, canvas, ROLE_TEXT), hint->label);
    hotspot_add(app, (Hotspot){area, hint->key, hint->command});
}

/* As many as fit, in order, but always the last: that is the way to help, or out. */
void hints_draw(App *app, Canvas *canvas, Area line, const Hint *hints)
{
    if (line.height == 0)
        return;
    canvas_fill(canvas, line, ' ', screen_style(app, canvas, ROLE_TEXT));
    const Hint *last = hints;
    while (last[1].label)
        last++;
    const int room = line.width - width_of(app, last);
    int x = 1;
    for (; hints < last && x + width_of(app, hints) + GAP <= room; hints++) {
        draw_hint(app, canvas, (Area){line.x + x, line.y, width_of(app, hints), 1}, hints);
        x += width_of(app, hints) + GAP;
    }
    draw_hint(app, canvas, (Area){line.x + x, line.y, width_of(app, last), 1}, last);
}
