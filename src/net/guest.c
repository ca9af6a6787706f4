/*
 * Connects to a hosted game, moves bytes between the socket and the GuestSession, and saves
 * downloaded copies of the universe in a background job.
 */
#include "tlife/net/guest.h"

#include "link.h"
#include "socket.h"

#include "tlife/base/background_job.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/text.h"
#include "tlife/format/format_rules.h"

#include <stdio.h>
#include <stdlib.h>

#define CONNECT_TIMEOUT (10 * SECOND)
#define WELCOME_TIMEOUT (15 * SECOND)
/* A host that takes longer than this to answer is said to be slow. */
#define SLOW_ANSWER_TIME (SECOND / 2)

struct Guest {
    GuestSession *session;
    Link link;
    uint64_t bytes_received;
    Nanoseconds deadline;

    bool is_saving;
    BackgroundJob save_job;
    WakePipe save_done;
    Path path;
    Format format;
    Palette palette;
    SaveOutcome outcome;
};

static void exchange(Guest *guest, Nanoseconds now)
{
    Link *link = &guest->link;
    if (link_receive(link))
        guest_session_feed(guest->session, buffer_text(&link->received), link->received.length);
    if (guest_session_state(guest->session)->name.text[0])
        guest->deadline = guest_session_tick(guest->session, now);
    link_send(link, guest_session_output(guest->session));
    guest->bytes_received = link->bytes_received;
}

/* Fails with the reason once it is known that no welcome will come. */
static bool check_not_refused(const Guest *guest, const Endpoint *host, bool has_invite,
                              Error *error)
{
    const GuestState *guest_state = guest_session_state(guest->session);
    const TlsState state = tls_state(guest->link.tls);
    if (guest_state->has_ended)
        return error_set(error, "%s", guest_state->end_reason.message);
    if (state == TLS_WRONG_KEY)
        return error_set(error, "wrong invitation code; ask the host for the current one");
    if (state == TLS_WRONG_KIND)
        return error_set(error, has_invite ? "this game does not use an invitation code; if "
                                             "you trust the address, join without one"
                                           : "this game is private; give its invitation code "
                                             "with '--invite' or TLIFE_INVITE");
    return !link_is_over(&guest->link) ||
           error_set(error, "no tlife game answered at %s", endpoint_text(host).text);
}

static void explain_wait(const GuestOptions *options, const Endpoint *host)
{
    char text[sizeof(EndpointText) + 128];
    snprintf(text, sizeof text,
             "Waiting up to %d seconds for the host at %s to answer.\n"
             "Its tlife may be suspended. Press Ctrl-C to give up.",
             (int)(WELCOME_TIMEOUT / SECOND), endpoint_text(host).text);
    if (options->on_waiting)
        options->on_waiting(text);
}

/* The system accepts connections for a suspended host, which then says nothing. */
static bool await_welcome(Guest *guest, const Endpoint *host, const GuestOptions *options,
                          Error *error)
{
    const Nanoseconds began = clock_now();
    for (bool is_slow = false;;) {
        const Nanoseconds now = clock_now();
        exchange(guest, now);
        if (guest_session_state(guest->session)->name.text[0])
            return true;
        if (!check_not_refused(guest, host, options->invite, error))
            return false;
        if (now >= began + WELCOME_TIMEOUT)
            return error_set(error,
                             "no tlife game answered at %s; if the host has suspended theirs, ask "
                             "them to type 'fg'",
                             endpoint_text(host).text);
        if (!is_slow && now >= began + SLOW_ANSWER_TIME) {
            is_slow = true;
            explain_wait(options, host);
        }
        struct pollfd descriptor = link_descriptor(&guest->link);
        poll(&descriptor, 1,
             clock_poll_timeout(began + (is_slow ? WELCOME_TIMEOUT : SLOW_ANSWER_TIME)));
    }
}

static bool set_up(Guest *guest, const GuestOptions *options, Error *error)
{
    Endpoint host = {.port = options->port};
    Invite invite = {""};
    guest->save_done = (WakePipe){-1, -1};
    if (!net_check_available(error) || !endpoint_parse(options->address, &host, error) ||
        (options->invite && !invite_parse(options->invite, &invite, error)) ||
        !wake_pipe_open(&guest->save_done, error))
        return false;
    guest->session = guest_session_create(options->name, error);
    const int socket = guest->session ? socket_connect(&host, CONNECT_TIMEOUT, error) : -1;
    return socket >= 0 && link_open(&guest->link, socket, false, &invite, error) &&
           await_welcome(guest, &host, options, error);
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
    background_job_cancel(&guest->save_job);
    if (guest->link.tls)
        link_send(&guest->link, guest_session_output(guest->session));
    link_close(&guest->link);
    guest_session_destroy(guest->session);
    wake_pipe_close(&guest->save_done);
    free(guest);
}

GuestSession *guest_session(const Guest *guest)
{
    return guest->session;
}

size_t guest_descriptors(const Guest *guest, struct pollfd descriptors[GUEST_MAX_DESCRIPTORS])
{
    size_t count = 0;
    if (guest->save_job.is_running)
        descriptors[count++] = (struct pollfd){guest->save_done.readable, POLLIN, 0};
    if (guest->link.tls) {
        descriptors[count] = link_descriptor(&guest->link);
        if (guest_session_has_output(guest->session) ||
            guest_session_state(guest->session)->has_ended)
            descriptors[count].events |= POLLOUT;
        count++;
    }
    return count;
}

Nanoseconds guest_deadline(const Guest *guest)
{
    return guest->link.tls ? guest->deadline : NEVER;
}

void guest_update(Guest *guest, Nanoseconds now)
{
    if (!guest->link.tls)
        return;
    exchange(guest, now);
    if (link_is_over(&guest->link))
        guest_session_end(guest->session, "the connection to the host was lost");
    if (guest_session_state(guest->session)->has_ended)
        link_close(&guest->link);
}

uint64_t guest_bytes_received(const Guest *guest)
{
    return guest->bytes_received;
}

bool download_read(const Download *download, Document *document, const CancelFlag *cancel,
                   Error *error)
{
    const Buffer *text = &download->text;
    *document = document_blank();
    /* Accept only plain .grd text. A compressed file could expand far beyond COPY_LIMIT. */
    if (!text_starts_with(text->bytes, "#CXRLE") && !text_starts_with(text->bytes, "[M2]"))
        return error_set(error, "the host's copy is not a valid .grd file");
    const bool is_read =
        format_read_bytes_with((ByteOrigin){-1, text->bytes, text->length}, "the host's copy", NULL,
                               document, (Report){cancel, NULL, error});
    document->generation = download->generation;
    return is_read;
}

static void write_copy(void *context, const CancelFlag *cancel)
{
    Guest *guest = context;
    SaveOutcome *outcome = &guest->outcome;
    Document document;
    outcome->succeeded =
        download_read(guest_session_download(guest->session), &document, cancel, &outcome->error) &&
        format_save(guest->path.text, guest->format, &document,
                    &(ImageOptions){.palette = &guest->palette},
                    (Report){cancel, &outcome->warnings, &outcome->error});
    document_free(&document);
}

bool guest_save(Guest *guest, const char *path, Format format, Palette palette, Error *error)
{
    if (!format_check_available(format, error) ||
        !guest_session_request_download(guest->session, error))
        return false;
    text_copy(guest->path.text, sizeof guest->path.text, path);
    guest->is_saving = true;
    guest->format = format;
    guest->palette = palette;
    guest->outcome = (SaveOutcome){.succeeded = false};
    return true;
}

bool guest_is_saving(const Guest *guest)
{
    return guest->is_saving;
}

void guest_cancel_save(Guest *guest)
{
    background_job_cancel(&guest->save_job);
    guest_session_drop_download(guest->session);
    guest->is_saving = false;
}

/* Starts writing the file once the download is complete. Returns whether the save has ended. */
static bool advance_save(Guest *guest)
{
    const Download *copy = guest_session_download(guest->session);
    if (guest->save_job.is_running) {
        wake_pipe_drain(&guest->save_done);
        return background_job_collect(&guest->save_job);
    }
    if (copy->state == DOWNLOAD_COMPLETE)
        return !background_job_start(&guest->save_job, write_copy, guest, &guest->save_done,
                                     &guest->outcome.error);
    guest->outcome.error = copy->error;
    return copy->state == DOWNLOAD_FAILED;
}

bool guest_collect_save(Guest *guest, SaveOutcome *outcome)
{
    if (!guest_is_saving(guest) || !advance_save(guest))
        return false;
    *outcome = guest->outcome;
    guest_session_drop_download(guest->session);
    guest->is_saving = false;
    return true;
}
