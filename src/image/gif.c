/*
 * Writes GIF images and animations with cgif. On a finite grid each frame is encoded as it is
 * added. Otherwise the size of the image depends on all the frames, so they are kept until the end.
 */
#include "tlife/image/animation.h"

#include "raster.h"
#include "tlife/base/memory.h"
#include "tlife/base/safe_file.h"
#include "tlife/stream/limits.h"

#include <stdlib.h>

#if HAVE_GIF
#include <cgif.h>
#endif

enum {
    /* In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth. */
    MIN_DELAY = 2
};

struct Animation {
    /* Only the rule and the boundary of this document are set. */
    Document settings;
    ImageOptions options;
    Palette palette;
    /* How long each frame is shown, in hundredths of a second. */
    uint16_t delay;
    int frames;
    /* The frames that wait to be encoded. `box` contains the cells of all of them. */
    Pattern **pending;
    size_t pending_count, pending_capacity;
    uint64_t pending_bytes, memory_budget;
    Rect box;
    Raster raster;
    struct st_gif *encoder;
    bool finished;
    /* The GIF file so far. */
    Buffer bytes;
};

bool image_check_gif_available(Error *error)
{
    return HAVE_GIF || error_set(error, "tlife was built without GIF support; install libcgif-dev "
                                        "(cgif) and rebuild tlife");
}

#if HAVE_GIF
static int append_output(void *context, const uint8_t *bytes, const size_t length)
{
    /*
     * cgif leaks memory if this reports a failure, so callers check the buffer's `failed` instead.
     */
    buffer_add(context, bytes, length);
    return 0;
}

static bool open_encoder(Animation *animation, Error *error)
{
    Raster *raster = &animation->raster;
    raster_free(raster);
    if (!raster_open(raster, &animation->settings, animation->box, &animation->options, error))
        return false;
    CGIF_Config config = {
        .pGlobalPalette = &raster->colours[0][0],
        .attrFlags = CGIF_ATTR_IS_ANIMATED,
        .width = (uint16_t)raster->width,
        .height = (uint16_t)raster->height,
        .numGlobalPaletteEntries = (uint16_t)raster->colour_count,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = append_output,
        .pContext = &animation->bytes,
    };
    animation->encoder = cgif_newgif(&config);
    return animation->encoder || error_no_memory(error);
}

static bool encode(Animation *animation, const Pattern *cells, Error *error)
{
    if ((!animation->encoder && !open_encoder(animation, error)) ||
        !raster_draw(&animation->raster, cells, error))
        return false;
    CGIF_FrameConfig frame = {.pImageData = animation->raster.pixels,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = animation->delay};
    if (cgif_addframe(animation->encoder, &frame) != CGIF_OK || animation->bytes.failed)
        return error_no_memory(error);
    return animation->bytes.length <= STREAM_SIZE_LIMIT ||
           error_set(error, "the animation would be over 1 GiB; use fewer frames or smaller cells");
}

static bool close_encoder(Animation *animation)
{
    const bool closed = !animation->encoder || cgif_close(animation->encoder) == CGIF_OK;
    animation->encoder = NULL;
    return closed && !animation->bytes.failed;
}
#else
static bool encode(Animation *animation, const Pattern *cells, Error *error)
{
    (void)animation, (void)cells;
    return image_check_gif_available(error);
}

static bool close_encoder(Animation *animation)
{
    return !animation->bytes.failed;
}
#endif

Animation *animation_create(const Document *document, const ImageOptions *options, int delay_ms,
                            Error *error)
{
    if (!image_check_gif_available(error))
        return NULL;
    Animation *animation = memory_new(sizeof *animation, error);
    if (!animation)
        return NULL;
    animation->settings =
        (Document){.rule = rule_retain(document->rule), .boundary = document->boundary};
    animation->options.cell_size = options ? options->cell_size : 0;
    if (options && options->palette) {
        animation->palette = *options->palette;
        animation->options.palette = &animation->palette;
    }
    animation->delay = (uint16_t)CLAMP(delay_ms / 10, MIN_DELAY, UINT16_MAX);
    animation->memory_budget = memory_usable() / 3;
    return animation;
}

static bool add_pending_frame(Animation *animation, const Pattern *cells, Error *error)
{
    animation->pending_bytes += pattern_bytes(cells);
    if (animation->pending_count && animation->pending_bytes > animation->memory_budget)
        return error_set(error, "the frames would need more than %s of memory; use fewer frames",
                         number_bytes(animation->memory_budget).text);
    Pattern **pending = memory_grow(animation->pending, &animation->pending_capacity,
                                    animation->pending_count + 1, sizeof(Pattern *));
    if (!pending)
        return error_no_memory(error);
    animation->pending = pending;
    pending[animation->pending_count++] = pattern_retain(cells);
    animation->box = rect_union(animation->box, pattern_box(cells));
    return true;
}

bool animation_add(Animation *animation, const Pattern *cells, Error *error)
{
    if (animation->finished || animation->frames == ANIMATION_MAX_FRAMES)
        return error_set(error, "an animation can have at most %s frames",
                         number_grouped(ANIMATION_MAX_FRAMES).text);
    const bool added = boundary_is_finite(&animation->settings.boundary)
                           ? encode(animation, cells, error)
                           : add_pending_frame(animation, cells, error);
    animation->frames += added;
    return added;
}

static bool finish(Animation *animation, Report report)
{
    if (!animation->frames)
        return error_set(report.error, "the animation has no frames");
    for (size_t i = 0; i < animation->pending_count; i++) {
        if (cancel_requested(report.cancel))
            return error_cancelled(report.error);
        if (animation->pending[i] && !encode(animation, animation->pending[i], report.error))
            return false;
        pattern_replace(&animation->pending[i], NULL);
    }
    animation->finished = true;
    raster_warn(&animation->raster, report.warnings);
    return close_encoder(animation) || error_no_memory(report.error);
}

static bool write_bytes(FILE *stream, void *context, Error *error)
{
    const Buffer *bytes = context;
    return fwrite(bytes->bytes, 1, bytes->length, stream) == bytes->length ||
           error_from_errno(error, "cannot write");
}

bool animation_save(Animation *animation, const char *path, Report report)
{
    return finish(animation, report) &&
           safe_file_write(path, write_bytes, &animation->bytes, report.error);
}

bool animation_write(Animation *animation, FILE *stream, Report report)
{
    return finish(animation, report) && write_bytes(stream, &animation->bytes, report.error) &&
           (fflush(stream) == 0 || error_from_errno(report.error, "cannot write"));
}

void animation_free(Animation *animation)
{
    if (!animation)
        return;
    close_encoder(animation);
    for (size_t i = 0; i < animation->pending_count; i++)
        pattern_release(animation->pending[i]);
    free(animation->pending);
    document_free(&animation->settings);
    raster_free(&animation->raster);
    buffer_free(&animation->bytes);
    free(animation);
}

bool image_write_gif(Sink *sink, const Document *document, const ImageOptions *options)
{
    Animation *animation = animation_create(document, options, 0, sink->report.error);
    const bool encoded = animation &&
                         animation_add(animation, document->cells, sink->report.error) &&
                         finish(animation, sink->report);
    if (encoded)
        sink_add(sink, animation->bytes.bytes, animation->bytes.length);
    animation_free(animation);
    return encoded;
}
