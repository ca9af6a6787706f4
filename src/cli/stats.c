/* Describes a universe in JSON. Rules and suffixes hold no character that JSON escapes. */
#include "stats.h"

#include <inttypes.h>

void stats_print_boundary(FILE *stream, const Boundary *boundary)
{
    fprintf(stream, ",\"boundary\":\"%s\"", boundary_kind_name(boundary->kind));
    if (boundary->kind > BOUNDARY_TORUS || boundary->shift_x || boundary->shift_y)
        fprintf(stream, ",\"topology\":\"%s\"", boundary_suffix(boundary).text);
    if (boundary->kind == BOUNDARY_PLANE)
        fputs(",\"size\":null", stream);
    else
        fprintf(stream, ",\"size\":[%" PRId64 ",%" PRId64 "]", boundary->width, boundary->height);
}

void stats_print_box(FILE *stream, const char *key, Rect box)
{
    if (rect_is_empty(box))
        fprintf(stream, ",\"%s\":null", key);
    else
        fprintf(stream, ",\"%s\":[%" PRId64 ",%" PRId64 ",%" PRIu64 ",%" PRIu64 "]", key, box.left,
                box.top, rect_width(box), rect_height(box));
}

void stats_print(FILE *stream, Universe *universe)
{
    Engine *engine = universe_engine(universe);
    const Document *about = universe_about(universe);
    fprintf(stream, "{\"generation\":%" PRIu64 ",\"population\":%s,\"rule\":\"%s\"",
            engine_generation(engine), number_text(engine_population(engine)).text,
            rule_text(about->rule));
    stats_print_boundary(stream, &about->boundary);
    stats_print_box(stream, "box", engine_box(engine));
    fprintf(stream, ",\"engine\":\"%s\",\"kernel\":\"%s\"}\n",
            engine_kind_name(engine_kind(engine)), kernel_name(engine_kernel(engine)));
}
