/* Describes a universe in JSON. Rules and suffixes hold no character that JSON escapes. */
#include "stats.h"

#include <inttypes.h>

static void print_boundary(FILE *stream, const Boundary *boundary)
{
    fprintf(stream, ",\"boundary\":\"%s\"", boundary_kind_name(boundary->kind));
    if (boundary->kind > BOUNDARY_TORUS || boundary->shift_x || boundary->shift_y)
        fprintf(stream, ",\"topology\":\"%s\"", boundary_suffix(boundary).text);
    if (boundary->kind == BOUNDARY_PLANE)
        fputs(",\"size\":null", stream);
    else
        fprintf(stream, ",\"size\":[%" PRId64 ",%" PRId64 "]", boundary->width, boundary->height);
}

static void print_box(FILE *stream, Rect box)
{
    if (rect_is_empty(box))
        fputs(",\"box\":null", stream);
    else
        fprintf(stream, ",\"box\":[%" PRId64 ",%" PRId64 ",%" PRIu64 ",%" PRIu64 "]", box.left,
                box.top, rect_width(box), rect_height(box));
}

void stats_print(FILE *stream, Universe *universe)
{
    Engine *engine = universe_engine(universe);
    const Document *about = universe_about(universe);
    fprintf(stream, "{\"generation\":%" PRIu64 ",\"population\":%s,\"rule\":\"%s\"",
            engine_generation(engine), number_text(engine_population(engine)).text,
            rule_text(&about->rule).text);
    print_boundary(stream, &about->boundary);
    print_box(stream, engine_box(engine));
    fprintf(stream, ",\"engine\":\"%s\",\"kernel\":\"%s\"}\n",
            engine_kind_name(engine_kind(engine)), kernel_name(engine_kernel(engine)));
}
