/*
 * What the files that implement scene_draw() share. dots.c turns the scene into rows of Dots, which
 * do not depend on the scale. squares.c or packed_cells.c turns those into glyphs, and grid_lines.c
 * and edge.c add lines. For an image, image_painter.h takes over from the dots.
 */
#pragma once

#include "layout.h"
#include "theme_colours.h"
#include "tlife/view/scene.h"

/* What a dot shows. When several dots share a character, the kind that comes last here wins. */
typedef enum {
    /* Outside the grid. */
    DOT_OUTSIDE,
    DOT_DEAD,
    /* Dead but drawn faintly: a trail, a cell about to be born, or a STATE_MARK state. */
    DOT_FAINT,
    DOT_DYING,
    DOT_ALIVE,
    DOT_HIGHLIGHTED,
    DOT_FLOATING,
} DotKind;

/* The shade character that fills a cell. It tells states apart when colours are too few. */
typedef enum { TEXTURE_SOLID, TEXTURE_DARK, TEXTURE_MEDIUM, TEXTURE_LIGHT, TEXTURE_COUNT } Texture;

/* What happens to a cell in the next generation, as the `neighbours` overlay shows it. */
typedef enum { CELL_FATE_UNSHOWN, CELL_STAYS_DEAD, CELL_BORN, CELL_SURVIVES, CELL_DIES } CellFate;

/* How one dot looks. */
typedef struct {
    int16_t foreground;
    uint8_t kind, texture;
    /* The sampled value: the cell's state or, when zoomed out, the density. */
    uint8_t value;
    uint8_t fate;
    /* The number of live neighbours, or MANY_NEIGHBOURS for any number that is not one digit. */
    uint8_t neighbours;
    bool selected : 1;
    /* Whether this is a mark, whose colour is dim enough to go behind the cells around it. */
    bool is_background : 1;
    /* The way that the state points: 1 to 4 for north, east, south and west, or else 0. */
    uint8_t direction : 3;
} Dot;

enum {
    /* The most dots that one call of dots_read() reads. */
    MAX_DOT_RUN = 256,
    MANY_NEIGHBOURS = 10
};

/* What a dot of the overlay holds, if not 0. A halo thickens a highlight. */
typedef enum {
    OVERLAY_HIGHLIGHT = 1,
    OVERLAY_HALO,
    OVERLAY_PATH,
    OVERLAY_RULER,
    OVERLAY_GHOST
} OverlayMark;

typedef struct Painter Painter;

/* The state of one call of scene_draw(). */
struct Painter {
    Canvas *canvas;
    const Scene *scene;
    /* The canvas's display, or for an image one with all the colours. */
    Display display;
    const ThemeColours *colours;
    ViewportLayout layout;
    /* The part of the viewport's area that is on the canvas. */
    Area clip;
    bool unicode, coloured;
    /* STYLE_BOLD, which makes braille dots larger, or 0 where bold means something else. */
    uint8_t braille_flags;

    /*
     * The scene's samples, whose dots are borrowed. On a torus their windows are moved to the
     * repeat of the grid that is visible.
     */
    Sample cells, marks;
    Sample floating, overlay;
    /* The selections and the cursor, in dot coordinates. */
    Rect selection, second_selection;
    Point cursor;
    /* NULL, or a copy of this painter, with `is_second` set, that draws the second cursor. */
    const Painter *second;
    bool is_second;
    /* Whether braille is coloured by its number of points, as colour has no other meaning. */
    bool shows_crowding;
    /* How a dot looks by its sampled value and, if dead or if alive, by its colouring mark. */
    Dot by_value[256], by_mark[2][256];
    bool marks_dead_dots, marks_live_dots;
};

static inline bool painter_has_marks(const Painter *painter)
{
    return painter->marks.dots && painter->marks.window.shift == painter->layout.shift;
}

/* Whether the colouring decides how a dot of this kind looks. */
static inline bool painter_marks_dot(const Painter *painter, Dot dot)
{
    return ((dot.kind == DOT_DEAD) & painter->marks_dead_dots) |
           ((dot.kind == DOT_ALIVE) & painter->marks_live_dots);
}

/*
 * The style of an empty cell. Beside blocks it differs from that of live cells: terminals draw text
 * of one style as a run, in which a block spills onto the next character and leaves a sliver there.
 * Beside braille it is the style of a lone cell, so that the terminal seldom has to change style.
 */
static inline Style painter_blank_style(const Painter *painter, bool selected)
{
    const ThemeColours *colours = painter->colours;
    const int16_t background = (int16_t)(selected ? colours->selection : colours->background);
    const uint8_t flags = selected && !painter->coloured && !painter->unicode ? STYLE_REVERSE : 0;
    if (painter->layout.x.character == 2)
        return (Style){colours->crowding.colours[0], background, flags | painter->braille_flags};
    return (Style){(int16_t)(painter->unicode ? COLOUR_DEFAULT : colours->alive), background,
                   flags};
}

/* The style of the empty space in a dot, which has the colour of the dot if that is a mark. */
static inline Style painter_style_behind(const Painter *painter, Dot dot)
{
    Style style = painter_blank_style(painter, dot.selected);
    if (dot.is_background)
        style.background = dot.foreground;
    return style;
}

/* The character of an empty cell. Without colour, it has to show the selection. */
static inline uint32_t painter_blank_character(const Painter *painter, bool selected)
{
    return !selected || painter->coloured ? ' ' : painter->unicode ? U'░' : '.';
}

/*
 * In many fonts a full block is shorter than the line, which leaves a gap between rows. This hides
 * the gap by giving a full block a background of its own colour.
 */
static inline Glyph without_line_gap(Glyph glyph)
{
    if (glyph.character == U'█')
        glyph.style.background = glyph.style.foreground;
    return glyph;
}

/* Whether a dot has a cell that is alive or dying, whatever the overlays make of it. */
static inline bool painter_has_cell(const Painter *painter, Dot dot)
{
    return painter->by_value[dot.value].kind >= DOT_DYING;
}

/* The leftmost dot of the character at (x, y) on the canvas, `down` pixels from its top. */
static inline Point painter_dot_at(const Painter *painter, int x, int y, int down)
{
    const ViewportLayout *layout = &painter->layout;
    return layout_dot_at(layout, ((int64_t)x - layout->area.x) * layout->x.character,
                         ((int64_t)y - layout->area.y) * layout->y.character + down);
}

/* How a cell in `state`, which is not 0, looks. It needs only the fields before `cells`. */
Dot dots_for_state(const Painter *painter, uint8_t state);
/* How a cell with a mark of the period colouring looks. It needs the same fields. */
Dot period_dot(const Painter *painter, int mark, bool is_alive);
/* Fills in the painter's fields from `cells` on. The fields before them must be set. */
void dots_prepare(Painter *painter);
void dots_release(Painter *painter);
/* Reads the sampled values. Until a sample at a new zoom level arrives, the old one is scaled. */
void dots_read_values(const Painter *painter, Point first, int count, uint8_t *values);
/* Works out how `count` dots of one row look, from `first` on. `count` is at most MAX_DOT_RUN. */
void dots_read(const Painter *painter, Point first, int count, Dot *dots);

/* Samples cells that are drawn over the scene's own. When out of memory, they are left out. */
void overlay_sample_pattern(const Painter *painter, const Pattern *pattern, Sample *sample);
/* Fills in `painter->overlay`, if the scene has highlights, guide lines or a ghost. */
void overlay_prepare(Painter *painter);
/* These two take a run of dots as dots_read() does. */
bool overlay_has_marks(const Painter *painter, Point first, int count);
void overlay_apply(const Painter *painter, Point first, int count, Dot *dots);

/* Draws the cells and the cursor at the scales where a cell takes two or more characters. */
void squares_draw(const Painter *painter);
/* Does the work of scene_draw_swatch(). */
void squares_draw_swatch(const Painter *painter, int x, int y, Dot dot);
/* These draw the cells and the cursor at the scales where several cells share a character. */
void packed_cells_draw(const Painter *painter);
void packed_cells_draw_cursor(const Painter *painter);
/*
 * Gives the spaces in each short gap between braille characters the colour of the one on the left.
 * It does not show, but saves the terminal a change of colour.
 */
void packed_cells_colour_gaps(const Painter *painter);
/* Draws the grid overlay, and the lines where a torus wraps, in the characters left empty. */
void grid_lines_draw(const Painter *painter);
/* Draws the edge of the grid, where it is visible. */
void edge_draw(const Painter *painter);
