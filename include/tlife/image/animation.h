/*
 * Makes an animated GIF, one frame at a time. Every frame shows the same rectangle: the whole of a
 * bounded grid, or else the smallest rectangle that holds the cells of all the frames.
 */
#pragma once

#include "tlife/image/image.h"

typedef struct Animation Animation;

enum { ANIMATION_MAX_FRAMES = 10000 };

/*
 * Starts an animation with no frames, in the rule and boundary of `document`. Each frame is shown
 * for `delay_ms`. Returns NULL on failure.
 */
Animation *animation_create(const Document *document, const ImageOptions *options, int delay_ms,
                            Error *error);
/* Adds a frame. The caller keeps its reference to `cells`. */
bool animation_add(Animation *animation, const Pattern *cells, Error *error);
/*
 * Each finishes the animation, which must have at least one frame, and writes it. No frame can be
 * added afterwards. animation_save() replaces the file atomically.
 */
bool animation_save(Animation *animation, const char *path, Report report);
bool animation_write(Animation *animation, FILE *stream, Report report);
/* Frees the animation, which may be NULL. */
void animation_free(Animation *animation);
