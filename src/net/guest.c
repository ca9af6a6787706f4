/* Joins a game, keeps its visit fed, and saves copies. */
#include "tlife/net/guest.h"

#include "link.h"
#include "socket.h"

#include "tlife/base/background_job.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/text.h"

#include <stdlib.h>

#define CONNECT_TIME (10 * SECOND)
#define WELCOME_TIME (15 * SECOND)

struct Guest {
    GuestSession *visit;
    Link link;
    uint64_t bytes_received;

    BackgroundJob writing;
    WakePipe written;
    Path path;
    Format format;
    Palette palette;
    SaveOutcome outcome;
};

static void exchange(Guest *guest)
{
    Link *link = &guest->link;
    if (link_receive(link))
        guest_session_feed(guest->visit, buffer_text(&link->received), link->received.length);
    link_send(link, guest_session_output(guest->visit));
    guest->bytes_received = link->bytes_received;
}

static bool await_welcome(Guest *guest, const Endpoint *host, bool has_invite, Error *error)
{
    const GuestState *guest_state = guest_session_state(guest->visit);
    const Nanoseconds deadline = clock_now() + WELCOME_TIME;
    for (exchange(guest); !guest_state->name.text[0]; exchange(guest)) {
        const TlsState state = tls_state(guest->link.tls);
        if (guest_state->has_ended)
            return error_set(error, "%s", guest_state->end_reason.message);
        if (state == TLS_WRONG_KEY)
            return error_set(error, "wrong invitation code: ask the host for the present one");
        if (state == TLS_WRONG_KIND)
            return error_set(error, has_invite ? "this game takes no invitation code: if you trust "
                                                 "the address, join without one"
                                               : "this game is private: give its invitation code "
                                                 "with --invite or TLIFE_INVITE");
        if (link_is_over(&guest->link) || clock_now() >= deadline)
            return error_set(error, "no tlife game answered at %s", endpoint_text(host).text);
        struct pollfd watch = link_watch(&guest->link);
        poll(&watch, 1, clock_poll_timeout(deadline));
    }
    return true;
}

static bool set_up(Guest *guest, const GuestOptions *options, Error *error)
{
    Endpoint host = {.port = options->port};
    Invite invite = {""};
    guest->written = (WakePipe){-1, -1};
    if (!net_check_available(error) || !endpoint_parse(options->address, &host, error) ||
        (options->invite && !invite_parse(options->invite, &invite, error)) ||
        !wake_pipe_open(&guest->written, error))
        return false;
    guest->visit = guest_session_create(options->name, error);
    const int socket = guest->visit ? socket_connect(&host, CONNECT_TIME, error) : -1;
    return socket >= 0 && link_open(&guest->link, socket, false, &invite, error) &&
           await_welcome(guest, &host, options->invite, error);
}

Guest *guest_join(const GuestOptions *options, bool *needs_invite, Error *error)
{
    Guest *guest = memory_zeroed(1, sizeof *guest);
    *needs_invite = false;
    if (guest ? set_up(guest, options, error) : error_no_memory(error))
        return guest;
    *needs_invite = !options->invite && guest && guest->link.tls &&
                    tls_state(guest->link.tls) == TLS_WRONG_KIND;
    guest_leave(guest);
    return NULL;
}

void guest_leave(Guest *guest)
{
    if (!guest)
        return;
    background_job_cancel(&guest->writing);
    if (guest->link.tls)
        link_send(&guest->link, guest_session_output(guest->visit));
    link_close(&guest->link);
    guest_session_destroy(guest->visit);
    wake_pipe_close(&guest->written);
    free(guest);
}

GuestSession *guest_session(const Guest *guest)
{
    return guest->visit;
}

size_t guest_descriptors(const Guest *guest, struct pollfd watches[GUEST_MAX_DESCRIPTORS])
{
    size_t count = 0;
    if (guest->writing.is_running)
        watches[count++] = (struct pollfd){guest->written.readable, POLLIN, 0};
    if (guest->link.tls) {
        watches[count] = link_watch(&guest->link);
        if (guest_session_has_output(guest->visit) || guest_session_state(guest->visit)->has_ended)
            watches[count].events |= POLLOUT;
        count++;
    }
    return count;
}

static void write_copy(void *context, const CancelFlag *cancel)
{
    Guest *guest = context;
    SaveOutcome *outcome = &guest->outcome;
    const Download *copy = guest_session_download(guest->visit);
    Document document = document_blank();
    /* Anything else could be packed, and unpack to far more than the limit. */
    const bool is_grd =
        text_starts_with(copy->text.bytes, "#CXRLE") || text_starts_with(copy->text.bytes, "[M2]");
    outcome->succeeded =
        is_grd ? format_read_memory(copy->text.bytes, copy->text.length, "the host's copy",
                                    &document, (Report){cancel, NULL, &outcome->error})
               : error_set(&outcome->error, "the host's copy is not a grid");
    document.generation = copy->generation;
    outcome->succeeded =
        outcome->succeeded && format_save(guest->path.text, guest->format, &document,
                                          &(ImageOptions){.palette = &guest->palette},
                                          (Report){cancel, &outcome->warnings, &outcome->error});
    document_free(&document);
}

void guest_update(Guest *guest)
{
    if (!guest->link.tls)
        return;
    exchange(guest);
    if (link_is_over(&guest->link))
        guest_session_end(guest->visit, "the host has gone");
    if (guest_session_state(guest->visit)->has_ended)
        link_close(&guest->link);
}

uint64_t guest_bytes_received(const Guest *guest)
{
    return guest->bytes_received;
}

bool guest_save(Guest *guest, const char *path, Format format, Palette palette, Error *error)
{
    if (!format_check_available(format, error) ||
        !guest_session_request_download(guest->visit, error))
        return false;
    text_copy(guest->path.text, sizeof guest->path.text, path);
    guest->format = format;
    guest->palette = palette;
    guest->outcome = (SaveOutcome){.succeeded = false};
    return true;
}

bool guest_is_saving(const Guest *guest)
{
    return guest_session_download(guest->visit)->state != DOWNLOAD_NONE;
}

void guest_cancel_save(Guest *guest)
{
    background_job_cancel(&guest->writing);
    guest_session_drop_download(guest->visit);
}

/* Sets the writing going when its time has come, and returns whether the save is over. */
static bool advance_save(Guest *guest)
{
    const Download *copy = guest_session_download(guest->visit);
    if (guest->writing.is_running) {
        wake_pipe_drain(&guest->written);
        return background_job_collect(&guest->writing);
    }
    if (copy->state == DOWNLOAD_COMPLETE)
        return !background_job_start(&guest->writing, write_copy, guest, &guest->written,
                                     &guest->outcome.error);
    guest->outcome.error = copy->error;
    return copy->state == DOWNLOAD_FAILED;
}

bool guest_collect_save(Guest *guest, SaveOutcome *outcome)
{
    if (!guest_is_saving(guest) || !advance_save(guest))
        return false;
    *outcome = guest->outcome;
    guest_session_drop_download(guest->visit);
    return true;
}
