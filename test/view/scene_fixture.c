/* Sets up and draws scenes for tests, and makes random viewports. */
#include "scene_fixture.h"

#include "support/harness.h"
#include "tlife/base/memory.h"

SceneFixture *fixture_open(int width, int height, int scale, const char *boundary)
{
    static SceneFixture fixture;
    pattern_release(fixture.cells);
    pattern_release(fixture.floating);
    colouring_reset(&fixture.colouring, COLOURING_PLAIN);
    sample_free(&fixture.sample);
    canvas_free(&fixture.canvas);
    buffer_free(&fixture.text);
    fixture = (SceneFixture){
        .viewport = {.area = {0, 0, width, height},
                     .boundary = boundary_from(boundary),
                     .scale = scale},
        .cells = pattern_empty(),
        .scene = {.viewport = &fixture.viewport,
                  .cells = &fixture.sample,
                  .rule = rule_life(),
                  .theme = theme_at(0),
                  .colouring = &fixture.colouring},
    };
    ck_assert(canvas_resize(&fixture.canvas, width, height));
    return &fixture;
}

void fixture_set_cells(SceneFixture *fixture, Pattern *cells)
{
    ck_assert(pattern_replace(&fixture->cells, cells));
}

static int64_t wrapped(int64_t coordinate, int64_t side)
{
    return side ? floor_mod(coordinate + side / 2, side) - side / 2 : coordinate;
}

void fixture_sample(SceneFixture *fixture)
{
    const Boundary *boundary = &fixture->viewport.boundary;
    viewport_clamp(&fixture->viewport);
    const SampleWindow window = viewport_window(&fixture->viewport);
    ck_assert(sample_reset(&fixture->sample, window));
    pattern_sample(fixture->cells, &fixture->sample);
    if (boundary->kind != BOUNDARY_TORUS || window.shift > 0)
        return;
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++)
            sample_row(&fixture->sample, y)[x] =
                pattern_state(fixture->cells, (Point){wrapped(window.x + x, boundary->width),
                                                      wrapped(window.y + y, boundary->height)});
}

const char *fixture_redraw(SceneFixture *fixture, Display display)
{
    fixture->canvas.display = display;
    fixture->scene.floating = fixture->floating;
    scene_draw(&fixture->canvas, &fixture->scene);
    buffer_clear(&fixture->text);
    canvas_dump(&fixture->canvas, &fixture->text);
    return buffer_text(&fixture->text);
}

const char *fixture_draw(SceneFixture *fixture, Display display)
{
    fixture_sample(fixture);
    return fixture_redraw(fixture, display);
}

Glyph fixture_glyph(const SceneFixture *fixture, Point cell)
{
    int x, y;
    ck_assert(viewport_position(&fixture->viewport, cell, &x, &y));
    return *canvas_at(&fixture->canvas, x, y);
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
