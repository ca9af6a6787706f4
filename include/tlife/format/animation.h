/*
 * An animated GIF, made a frame at a time. Every frame shows one rectangle: the whole of a bounded
 * grid, and otherwise the least that holds the cells of all the frames.
 */
#pragma once

#include "tlife/format/format.h"

typedef struct Animation Animation;

enum { ANIMATION_MAX_FRAMES = 10000 };

/* Takes the rule and boundary of `document`, but not its cells. `image` may be NULL. */
Animation *animation_create(const Document *document, const ImageOptions *image, int delay_ms,
                            Error *error);
bool animation_add(Animation *animation, const Pattern *cells, Error *error);
/* Either needs at least one frame, and after it no more can be added. Saving is atomic. */
bool animation_save(Animation *animation, const char *path, Report report);
bool animation_write(Animation *animation, FILE *stream, Report report);
/* Takes NULL. */
void animation_free(Animation *animation);
