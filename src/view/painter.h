/* What the parts of scene_draw() share. A scene becomes rows of Dots, and those become glyphs. */
#pragma once

#include "inks.h"
#include "layout.h"
#include "tlife/view/scene.h"

/* Where several share a character, the later kind shows. */
typedef enum {
    DOT_OUTSIDE,
    DOT_DEAD,
    /* Dead, but marked: a trail, a birth to come, or a state that the rule calls a mark. */
    DOT_GHOST,
    DOT_DYING,
    DOT_ALIVE,
    DOT_FLOATING,
} DotKind;

typedef enum { TEXTURE_SOLID, TEXTURE_DARK, TEXTURE_MEDIUM, TEXTURE_LIGHT, TEXTURE_COUNT } Texture;

typedef enum { FATE_UNSHOWN, FATE_STAYS_DEAD, FATE_BORN, FATE_STAYS, FATE_DIES } Fate;

/* How one dot looks. */
typedef struct {
    int16_t foreground;
    uint8_t kind, texture;
    /* As sampled: the state, or zoomed out the density. */
    uint8_t value;
    uint8_t fate;
    /* The number of live neighbours, or MANY_NEIGHBOURS for any number that is not one digit. */
    uint8_t neighbours;
    bool selected;
} Dot;

enum {
    /* The most dots that are read at once. */
    STRIP = 256,
    MANY_NEIGHBOURS = 10
};

typedef struct {
    Canvas *canvas;
    const Scene *scene;
    const Inks *inks;
    Layout layout;
    /* The characters to paint. */
    Area clip;
    bool unicode, coloured;

    /* Borrowed from the scene, and moved to the repeat of the grid that is in sight. */
    Sample cells, marks;
    Sample floating;
    /* In dots. */
    Rect selection;
    Point cursor;
    Dot by_value[256], by_mark[256];
} Painter;

/* The style of an empty place. It has the cells' ink, which saves the terminal changing colour. */
static inline Style painter_paper(const Painter *painter, bool selected)
{
    const Inks *inks = painter->inks;
    const uint8_t flags = selected && !painter->coloured && !painter->unicode ? STYLE_REVERSE : 0;
    return (Style){inks->alive, (int16_t)(selected ? inks->selection : inks->background), flags};
}

/* The character of an empty place. */
static inline uint32_t painter_blank(const Painter *painter, bool selected)
{
    return !selected || painter->coloured ? ' ' : painter->unicode ? U'░' : '.';
}

/* In many fonts a full block falls short of the line's height, so its paper takes its ink. */
static inline Glyph seamless(Glyph glyph)
{
    if (glyph.character == U'█')
        glyph.style.background = glyph.style.foreground;
    return glyph;
}

/* The first dot of the character at (x, y) on the canvas, `down` pixels from its top. */
static inline Point painter_dot_at(const Painter *painter, int x, int y, int down)
{
    const Layout *layout = &painter->layout;
    return layout_dot_at(layout, ((int64_t)x - layout->area.x) * layout->x.character,
                         ((int64_t)y - layout->area.y) * layout->y.character + down);
}

/* dots.c. Fills in the rest of a painter that has all that comes before `cells`. */
void dots_prepare(Painter *painter);
void dots_release(Painter *painter);
/* Up to STRIP dots of a row. */
void dots_read(const Painter *painter, Point first, int count, Dot *dots);

/* squares.c: the scales at which a cell has characters of its own, with the cursor. */
void squares_draw(const Painter *painter);
/* mosaic.c: the scales at which cells share a character. */
void mosaic_draw(const Painter *painter);
void mosaic_draw_cursor(const Painter *painter);
/* rulings.c: the grid overlay and the seams of a torus, where the cells have left room. */
void rulings_draw(const Painter *painter);
/* edge.c */
void edge_draw(const Painter *painter);
