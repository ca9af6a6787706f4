/* Sends a terminal the pixels of a canvas that it does not have yet. */
#pragma once

#include "tlife/image/terminal_image.h"
#include "tlife/view/canvas.h"

#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

typedef struct {
    /* GRAPHICS_KITTY or GRAPHICS_SIXEL. */
    GraphicsMode protocol;
    /* The most colours in a sixel image. */
    int colours;
    /* Whether the terminal keeps only about ten images, and drops any that is drawn over. */
    bool keeps_few_images;
} ImageTarget;

typedef struct ImageUpdater ImageUpdater;

/* For an empty screen, and canvases of this one's size. Returns NULL when out of memory. */
ImageUpdater *image_updater_create(const Canvas *canvas, ImageTarget target);
/* Unless `bytes` is NULL, this appends the sequence that deletes kitty's images, which clearing the
 * screen may not do. `updater` may be NULL. */
void image_updater_destroy(ImageUpdater *updater, Buffer *bytes);

/* Records that text has been written in a row, which may have erased the sixel pixels there. */
void image_updater_note_text(ImageUpdater *updater, int row);
/*
 * Appends the images that have changed, and leaves the cursor where it was. It starts no further
 * image once it has added `budget` bytes, and then returns false. The next call goes on from there.
 */
bool image_updater_update(ImageUpdater *updater, const Canvas *canvas, size_t budget,
                          Buffer *bytes);
