/* Sets scenes, and makes random viewports. */
#include "stage.h"

#include "support/harness.h"
#include "tlife/base/memory.h"

Stage *stage_open(int width, int height, int scale, const char *boundary)
{
    static Stage stage;
    pattern_release(stage.cells);
    pattern_release(stage.floating);
    colouring_reset(&stage.colouring, COLOURING_PLAIN);
    sample_free(&stage.sample);
    canvas_free(&stage.canvas);
    buffer_free(&stage.text);
    stage = (Stage){
        .viewport = {.area = {0, 0, width, height},
                     .boundary = boundary_from(boundary),
                     .scale = scale},
        .cells = pattern_empty(),
        .scene = {.viewport = &stage.viewport,
                  .cells = &stage.sample,
                  .rule = rule_life(),
                  .theme = theme_at(0),
                  .colouring = &stage.colouring},
    };
    ck_assert(canvas_resize(&stage.canvas, width, height));
    return &stage;
}

void stage_set_cells(Stage *stage, Pattern *cells)
{
    ck_assert(pattern_replace(&stage->cells, cells));
}

static int64_t wrapped(int64_t coordinate, int64_t side)
{
    return side ? floor_mod(coordinate + side / 2, side) - side / 2 : coordinate;
}

void stage_sample(Stage *stage)
{
    const Boundary *boundary = &stage->viewport.boundary;
    viewport_clamp(&stage->viewport);
    const SampleWindow window = viewport_window(&stage->viewport);
    ck_assert(sample_reset(&stage->sample, window));
    pattern_sample(stage->cells, &stage->sample);
    if (boundary->kind != BOUNDARY_TORUS || window.shift > 0)
        return;
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++)
            sample_row(&stage->sample, y)[x] =
                pattern_state(stage->cells, (Point){wrapped(window.x + x, boundary->width),
                                                    wrapped(window.y + y, boundary->height)});
}

const char *stage_redraw(Stage *stage, Display display)
{
    stage->canvas.display = display;
    stage->scene.floating = stage->floating;
    scene_draw(&stage->canvas, &stage->scene);
    buffer_clear(&stage->text);
    canvas_dump(&stage->canvas, &stage->text);
    return buffer_text(&stage->text);
}

const char *stage_draw(Stage *stage, Display display)
{
    stage_sample(stage);
    return stage_redraw(stage, display);
}

Glyph stage_glyph(const Stage *stage, Point cell)
{
    int x, y;
    ck_assert(viewport_position(&stage->viewport, cell, &x, &y));
    return *canvas_at(&stage->canvas, x, y);
}

bool glyph_equal(Glyph a, Glyph b)
{
    return a.character == b.character && style_equal(a.style, b.style);
}

static int64_t random_coordinate(Random *random, int64_t first, int64_t end, int64_t middle)
{
    const int64_t anywhere =
        (int64_t)((uint64_t)first + random_below(random, (uint64_t)end - (uint64_t)first));
    const int64_t places[] = {first, end, middle, middle, anywhere};
    const int64_t place = places[random_below(random, LENGTH(places))];
    const int64_t near = place + (int64_t)random_below(random, 41) - 20;
    return CLAMP(near, first, end - 1);
}

Point random_cell(Random *random, const Viewport *viewport)
{
    const Rect grid = boundary_rect(&viewport->boundary);
    const int64_t x = random_coordinate(random, grid.left, grid.right, viewport->centre.x);
    return (Point){x, random_coordinate(random, grid.top, grid.bottom, viewport->centre.y)};
}

static int random_side(Random *random, int largest)
{
    return (int)random_below(random, random_below(random, 4) ? (uint64_t)largest : 5);
}

Viewport random_viewport(Random *random)
{
    static const char *const suffixes[] = {"",        "P1,1",  "P21,13", "P300,7",
                                           "P0,9",    "T1,1",  "T20,11", "T301,203",
                                           "T5,400",  "T0,68", "T33,0",  "T40+3,30",
                                           "K50*,41", "S9",    "C12,90", "T2000000000,2000000000"};
    Viewport viewport = {.boundary =
                             boundary_from(suffixes[random_below(random, LENGTH(suffixes))])};
    viewport.area.x = (int)random_below(random, 4);
    viewport.area.y = (int)random_below(random, 4);
    viewport.area.width = random_side(random, 70);
    viewport.area.height = random_side(random, 26);
    viewport.scale =
        (int)random_below(random, random_below(random, 3) ? SCALE_MICRO + 2 : SCALE_FARTHEST + 1);
    viewport.is_hexagonal = random_below(random, 3) == 0;
    viewport.centre = random_cell(random, &viewport);
    viewport_clamp(&viewport);
    viewport_drag(&viewport, (int)random_below(random, 5), (int)random_below(random, 3));
    return viewport;
}
