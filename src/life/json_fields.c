/* Writes rectangles and boundaries as JSON fields. */
#include "tlife/life/json_fields.h"

void json_add_rect(Json *json, const char *key, Rect rect)
{
    if (rect_is_empty(rect)) {
        json_add_null(json, key);
        return;
    }
    json_open_array(json, key);
    json_add_signed(json, NULL, rect.left);
    json_add_signed(json, NULL, rect.top);
    json_add_unsigned(json, NULL, rect_width(rect));
    json_add_unsigned(json, NULL, rect_height(rect));
    json_close_array(json);
}

void json_add_boundary(Json *json, const Boundary *boundary)
{
    json_add_string(json, "boundary", boundary_kind_name(boundary->kind));
    if (boundary->kind > BOUNDARY_TORUS || boundary->shift_x || boundary->shift_y)
        json_add_string(json, "topology", boundary_suffix(boundary).text);
    if (boundary->kind == BOUNDARY_PLANE) {
        json_add_null(json, "size");
        return;
    }
    json_open_array(json, "size");
    json_add_signed(json, NULL, boundary->width);
    json_add_signed(json, NULL, boundary->height);
    json_close_array(json);
}
