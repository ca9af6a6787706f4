/* Records the population over time, and draws it as a bar chart. */
#include "tlife/view/graph.h"

#include "tlife/view/panel.h"

#include <stdio.h>
#include <string.h>

enum { EIGHTHS = 8 };

void graph_add(Graph *graph, uint64_t generation, Population population)
{
    while (graph->count > 0 && graph->points[graph->count - 1].generation >= generation)
        graph->count--;
    if (graph->count == GRAPH_CAPACITY)
        memmove(graph->points, graph->points + 1, --graph->count * sizeof graph->points[0]);
    graph->points[graph->count].generation = generation;
    graph->points[graph->count++].population = population;
}

static void draw_bar(Canvas *canvas, Area bars, int column, int eighths, Style style)
{
    const uint32_t *steps = canvas->display.unicode ? U"▁▂▃▄▅▆▇█" : U"__..::##";
    /* In many fonts a full block leaves a thin gap, which a background of its colour hides. */
    Style solid = style;
    if (canvas->display.unicode && style.foreground != COLOUR_DEFAULT)
        solid.background = style.foreground;
    for (int y = bars.y + bars.height - 1; eighths > 0; y--, eighths -= EIGHTHS)
        canvas_put(canvas, bars.x + column, y, steps[MIN(eighths, EIGHTHS) - 1],
                   eighths >= EIGHTHS ? solid : style);
}

void graph_draw(Canvas *canvas, Area area, const Theme *theme, const Graph *graph)
{
    canvas_fill(canvas, area, ' ', theme_style(theme, canvas->display, ROLE_TEXT));
    if (graph->count == 0 || area.height < 2 || area.width < 1)
        return;
    const size_t first = graph->count - MIN(graph->count, (size_t)area.width);
    Population low = graph->points[first].population, high = low;
    for (size_t i = first; i < graph->count; i++) {
        low = MIN(low, graph->points[i].population);
        high = MAX(high, graph->points[i].population);
    }

    char heading[300];
    snprintf(heading, sizeof heading, " Population %s to %s, generations %s to %s ",
             number_grouped(low).text, number_grouped(high).text,
             number_grouped(graph->points[first].generation).text,
             number_grouped(graph->points[graph->count - 1].generation).text);
    const Area top = panel_take_rows(&area, 1);
    canvas_fill(canvas, top, U'─', theme_style(theme, canvas->display, ROLE_FRAME));
    canvas_text(canvas, top.x + 2, top.y, top.width - 2,
                theme_style(theme, canvas->display, ROLE_TEXT), heading);

    /* The bars span only the range shown, so that small changes in a large population show. */
    for (size_t i = first; i < graph->count; i++) {
        const double above = (double)(graph->points[i].population - low);
        const double share = high > low ? above / (double)(high - low) : high ? 0.5 : 0;
        draw_bar(canvas, area, (int)(i - first), 1 + (int)(share * (area.height * EIGHTHS - 1)),
                 theme_style(theme, canvas->display, ROLE_GRAPH));
    }
}
