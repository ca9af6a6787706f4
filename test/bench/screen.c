/* What a frame costs to build and to send. `make bench` prints it. */
#include "support/cells.h"
#include "support/harness.h"
#include "support/pty.h"
#include "tlife/base/memory.h"
#include "tlife/view/scene.h"

#include <stdio.h>
#include <time.h>

enum { FRAMES = 200, GENERATIONS = 48 };

static double processor_milliseconds(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

TEST_EACH(a_busy_frame_at_micro, COLOURING_COUNT)
{
    const Viewport viewport = {.area = {0, 0, 200, 60}, .scale = SCALE_MICRO};
    const Rule *rule = rule_life();
    Colouring colouring = {.kind = (ColouringKind)_i};
    Canvas canvas = {.display = {.colours = 256, .unicode = true}};
    Sample sample = {0};
    const Scene scene = {.viewport = &viewport,
                         .cells = &sample,
                         .rule = rule,
                         .theme = theme_at(0),
                         .colouring = &colouring};
    Pattern *cells = random_cells(&(Random){1, 0}, viewport_visible(&viewport), 35, 2);
    ck_assert(canvas_resize(&canvas, 200, 60));

    const double start = processor_milliseconds();
    for (uint64_t generation = 0; generation < FRAMES; generation++) {
        ck_assert(sample_reset(&sample, viewport_window(&viewport)));
        pattern_sample(cells, &sample);
        colouring_observe(&colouring, &sample, rule, generation);
        scene_draw(&canvas, &scene);
    }
    printf("200x60 at micro, %-8s  %.2f ms a frame\n", colouring_name(colouring.kind),
           (processor_milliseconds() - start) / FRAMES);
    fflush(stdout);
    pattern_release(cells);
    colouring_reset(&colouring, COLOURING_PLAIN);
    sample_free(&sample);
    canvas_free(&canvas);
}

static const char *const looks[][2] = {
    {"default", "default"}, {"default", "dark"},  {"default", "light"}, {"default", "amber"},
    {"macro", "default"},   {"large", "default"}, {"small", "default"}, {"micro", "default"},
};

TEST_EACH(a_lone_glider, LENGTH(looks))
{
    Pty *pty = pty_start((PtyOptions){
        .arguments = ARGUMENTS("glider", "--size=12x12", "--boundary=torus", "--scale",
                               looks[_i][0], "--theme", looks[_i][1]),
        .width = 200,
        .height = 60,
    });
    printf("a glider at %-7s in %-7s  %zu bytes a generation\n", looks[_i][0], looks[_i][1],
           pty_bytes_per_step(pty, GENERATIONS));
    fflush(stdout);
    pty_close(pty);
}
