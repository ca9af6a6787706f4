/* Reads bytes, through zlib when they start as gzip does. */
#include "tlife/stream/byte_source.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/stream/limits.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if HAVE_ZLIB
#include <zlib.h>
#endif

enum { CHUNK = 1 << 16, CANCEL_CHECK_MS = 50 };

struct ByteSource {
    ByteOrigin origin;
    const CancelFlag *cancel;
    uint64_t taken, given;
    /* What was taken from the inlet and is not used yet. */
    uint8_t *next;
    size_t available;
    bool exhausted, packed;
#if HAVE_ZLIB
    z_stream gzip;
    bool between_members;
#endif
    uint8_t chunk[CHUNK];
};

static bool too_large(Error *error)
{
    return error_set(error, "too large: the limit is 1 GiB, after unpacking");
}

/* Waits in short spells, so that a silent pipe can still be cancelled. */
static ssize_t read_some(const ByteSource *input, uint8_t *to, size_t size, Error *error)
{
    struct pollfd waiting = {.fd = input->origin.descriptor, .events = POLLIN};
    while (!cancel_requested(input->cancel)) {
        if (poll(&waiting, 1, CANCEL_CHECK_MS) == 0)
            continue;
        const ssize_t length = cancel_requested(input->cancel) ? -1 : read(waiting.fd, to, size);
        if (length >= 0)
            return length;
        if (errno != EINTR && errno != EAGAIN && !cancel_requested(input->cancel)) {
            error_from_errno(error, "cannot read it");
            return -1;
        }
    }
    error_cancelled(error);
    return -1;
}

static bool refill(ByteSource *input, Error *error)
{
    input->next = input->chunk;
    while (input->available < CHUNK && !input->exhausted) {
        uint8_t *to = input->chunk + input->available;
        size_t length = CHUNK - input->available;
        if (input->origin.descriptor >= 0) {
            const ssize_t got = read_some(input, to, length, error);
            if (got < 0)
                return false;
            length = (size_t)got;
        } else if ((length = MIN(length, input->origin.length - input->taken)) > 0) {
            memcpy(to, (const uint8_t *)input->origin.bytes + input->taken, length);
        }
        input->available += length;
        input->taken += length;
        input->exhausted = length == 0;
    }
    return input->taken <= STREAM_SIZE_LIMIT || too_large(error);
}

static void use(ByteSource *input, size_t length)
{
    input->next += length;
    input->available -= length;
}

#if HAVE_ZLIB
static void *allocate_for_zlib(void *context, unsigned count, unsigned size)
{
    (void)context;
    return memory_alloc(count, size);
}

static void free_for_zlib(void *context, void *block)
{
    (void)context;
    free(block);
}

static bool start_unpacking(ByteSource *input, Error *error)
{
    const int gzip_only = 16 + MAX_WBITS;
    input->gzip = (z_stream){.zalloc = allocate_for_zlib, .zfree = free_for_zlib};
    input->packed = inflateInit2(&input->gzip, gzip_only) == Z_OK;
    return input->packed || error_no_memory(error);
}

/* Several members may follow one another, and zeros may pad the last. */
static bool unpack(ByteSource *input, uint8_t *to, size_t size, size_t *length, Error *error)
{
    z_stream *gzip = &input->gzip;
    while (input->between_members && input->available && *input->next == 0)
        use(input, 1);
    if (input->between_members && !input->available)
        return true;
    gzip->next_in = input->next;
    gzip->avail_in = (unsigned)input->available;
    gzip->next_out = to + *length;
    gzip->avail_out = (unsigned)(size - *length);
    const int status = inflate(gzip, Z_NO_FLUSH);
    use(input, input->available - gzip->avail_in);
    *length = size - gzip->avail_out;
    input->between_members = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        return error_no_memory(error);
    if (status == Z_BUF_ERROR)
        return error_set(error, "the gzip data is cut short");
    return status == Z_OK || (status == Z_STREAM_END && inflateReset(gzip) == Z_OK) ||
           error_set(error, "the gzip data is damaged");
}

static bool has_ended(const ByteSource *input)
{
    return input->exhausted && !input->available && (!input->packed || input->between_members);
}
#else
static bool start_unpacking(ByteSource *input, Error *error)
{
    (void)input;
    return error_set(error, "this tlife was built without gzip: install zlib1g-dev (zlib) and "
                            "build it again, or unpack the file");
}

static bool has_ended(const ByteSource *input)
{
    return input->exhausted && !input->available;
}
#endif

static bool transfer(ByteSource *input, uint8_t *to, size_t size, size_t *length, Error *error)
{
#if HAVE_ZLIB
    if (input->packed)
        return unpack(input, to, size, length, error);
#endif
    (void)error;
    const size_t count = MIN(input->available, size - *length);
    memcpy(to + *length, input->next, count);
    use(input, count);
    *length += count;
    return true;
}

static bool begin(ByteSource *input, Error *error)
{
    struct stat status;
    if (input->origin.descriptor >= 0 && fstat(input->origin.descriptor, &status) == 0) {
        if (S_ISDIR(status.st_mode))
            return error_set(error, "this is a folder, not a pattern file");
        if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > STREAM_SIZE_LIMIT)
            return too_large(error);
    }
    if (!refill(input, error))
        return false;
    const bool gzip = input->available >= 2 && memcmp(input->next, "\x1F\x8B", 2) == 0;
    return !gzip || start_unpacking(input, error);
}

ByteSource *byte_source_open(ByteOrigin origin, const CancelFlag *cancel, Error *error)
{
    ByteSource *input = memory_new(sizeof *input, error);
    if (!input)
        return NULL;
    input->origin = origin;
    input->cancel = cancel;
    if (begin(input, error))
        return input;
    byte_source_close(input);
    return NULL;
}

bool byte_source_read(ByteSource *input, uint8_t *to, size_t size, size_t *length, Error *error)
{
    for (*length = 0; *length < size;) {
        if (cancel_requested(input->cancel))
            return error_cancelled(error);
        if (!input->available && !refill(input, error))
            return false;
        if (has_ended(input))
            break;
        if (!transfer(input, to, size, length, error))
            return false;
    }
    input->given += *length;
    return input->given <= STREAM_SIZE_LIMIT || too_large(error);
}

void byte_source_close(ByteSource *input)
{
#if HAVE_ZLIB
    if (input && input->packed)
        inflateEnd(&input->gzip);
#endif
    free(input);
}
