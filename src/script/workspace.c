/* A script's list of layers, and their views. */
#include "workspace.h"

#include <math.h>
#include <string.h>

/* Golly's closest zoom, at which a cell is 32 pixels wide. */
enum { CLOSEST_MAG = 5 };

void workspace_free(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->layer_count; i++)
        working_copy_release(workspace->layers[i].copy);
    workspace->layer_count = 0;
    script_clipboard_clear(&workspace->clipboard);
    pattern_replace(&workspace->backdrop, NULL);
}

void workspace_stack_layers(Workspace *workspace)
{
    Pattern **backdrop = &workspace->backdrop;
    pattern_replace(backdrop, workspace->is_stacked ? pattern_empty() : NULL);
    for (size_t i = 0; *backdrop && i < workspace->layer_count; i++) {
        const WorkingCopy *copy = workspace->layers[i].copy;
        if (copy != workspace_layer(workspace)->copy)
            pattern_replace(backdrop,
                            pattern_combined(*backdrop, copy->document.cells, COMBINE_OR));
    }
}

void workspace_insert_layer(Workspace *workspace, size_t index, const Layer *layer)
{
    Layer *place = &workspace->layers[index];
    memmove(place + 1, place, (workspace->layer_count++ - index) * sizeof *place);
    *place = *layer;
}

Layer workspace_remove_layer(Workspace *workspace, size_t index)
{
    Layer *place = &workspace->layers[index];
    const Layer removed = *place;
    memmove(place, place + 1, (--workspace->layer_count - index) * sizeof *place);
    return removed;
}

Viewport *layer_viewport(Layer *layer)
{
    layer->viewport.boundary = layer->copy->document.boundary;
    viewport_set_rule(&layer->viewport, layer->copy->document.rule);
    return &layer->viewport;
}

static int mag_of(const Viewport *viewport)
{
    return (int)MIN(lround(log2(viewport_cell_size(viewport))), CLOSEST_MAG);
}

void layer_adopt_viewport(Layer *layer, const Viewport *viewport)
{
    const Viewport *old = &layer->viewport;
    if (!old->area.width || old->scale != viewport->scale || old->dot_size != viewport->dot_size)
        layer->mag = mag_of(viewport);
    layer->viewport = *viewport;
}

void layer_fit(Layer *layer, Rect area)
{
    if (rect_is_empty(area))
        area = rect_centred(1, 1);
    viewport_fit(layer_viewport(layer), area, SCALE_DEFAULT);
    layer->mag = mag_of(&layer->viewport);
    layer->view_change = (ViewChange){.fitted = area};
}

void layer_set_centre(Layer *layer, Point centre)
{
    layer->viewport.centre = layer->view_change.centre = rect_nearest(layer->copy->grid, centre);
    layer->view_change.has_centre = true;
}

void layer_set_mag(Layer *layer, int mag)
{
    layer->mag = CLAMP(mag, -WINDOW_MAX_SHIFT, CLOSEST_MAG);
    layer->view_change.scale = viewport_scale_near(&layer->viewport, ldexp(1, layer->mag));
    layer->view_change.has_scale = true;
    viewport_set_scale(&layer->viewport, layer->view_change.scale);
    layer_set_centre(layer, layer->viewport.centre);
}
