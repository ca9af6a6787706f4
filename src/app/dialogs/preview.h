/* A pattern running in a corner of the screen, on a runner of its own. */
#pragma once

#include "../editor.h"

typedef struct Preview Preview;

Preview *preview_create(Error *error);
void preview_destroy(Preview *preview);

/* `source` is for pattern_name_open(), or "" for nothing. What is on show already stays. */
void preview_show(Preview *preview, const char *source);
int preview_descriptor(const Preview *preview);
void preview_service(Preview *preview);
void preview_draw(Preview *preview, const App *app, Canvas *canvas, Area area);
