/* Opening the board to guests, and inviting them. */
#include "state.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

void hosting_aim(App *app)
{
    const HostView view = {app->viewport.centre, app->viewport.scale, (int)app->look.colouring.kind,
                           app->look.colouring.seed, app->pace};
    HostView *told = &app->party->view_told;
    if (point_equal(view.centre, told->centre) && view.scale == told->scale &&
        view.colouring == told->colouring && view.pace.delay == told->pace.delay &&
        view.pace.doublings == told->pace.doublings)
        return;
    *told = view;
    host_set_view(app->party->host, view);
}

void hosting_service(App *app)
{
    party_catch_up(app);
    strokes_submit(app);
}

static void announce(App *app)
{
    const Invitation invitation = host_invitation(app->party->host);
    if (invitation.is_weak)
        message_warn(app, "So short a code can be guessed; :invite new makes a strong one.");
    if (invitation.is_local)
        message_warn(app, "Only this machine can reach the game; :invite tells how others can.");
    message_say(app, "Join with: %s", invitation.command);
}

bool app_host(App *app, Host *host, Error *error)
{
    SampleService *sample_service = runner_sample_service(app->runner, error);
    if (!sample_service || !party_begin(app, error)) {
        host_close(host);
        return false;
    }
    app->party->host = host;
    app->party->view_told.scale = -1;
    hosting_aim(app);
    if (!host_start(host, sample_service, error)) {
        party_end(app);
        return false;
    }
    party_catch_up(app);
    announce(app);
    return true;
}

/* Takes "public", a port and an address, in any order. The options point into `words`. */
static bool read_options(char *words, HostOptions *options, Error *error)
{
    char *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        uint64_t port = options->port;
        if (strcmp(word, "public") == 0)
            options->is_public = true;
        else if (word[strspn(word, "0123456789")])
            options->listen = word;
        else if (!number_parse_count(word, UINT16_MAX, &port, error))
            return false;
        options->port = (uint16_t)port;
    }
    return true;
}

static bool stop_hosting(App *app, const Call *call, Error *error)
{
    if (!party_require_host(app, error))
        return false;
    if (!call->force && !app->party->is_closing && party_has_guests(app)) {
        question_ask(app, (Answers){"host! off", NULL}, "There are guests. End the game for them?");
        return true;
    }
    /* Strokes in flight refer to the party, and the ones that follow them must not set out. */
    app->party->is_closing = true;
    if (app->party->has_strokes_out)
        return command_wait_in_line(app, call, error);
    party_end(app);
    message_say(app, "The game is closed to guests.");
    return true;
}

bool cmd_host(App *app, const Call *call, Error *error)
{
    if (strcmp(call->text, "off") == 0)
        return stop_hosting(app, call, error);
    if (app->party)
        return call->text[0] ? error_set(error, "the game is open already; :host off closes it")
                             : cmd_invite(app, call, error);
    char words[LINE_SIZE];
    const Nickname name = nickname_of_user();
    HostOptions options = {.name = name.text, .port = DEFAULT_PORT};
    text_copy(words, sizeof words, call->text);
    Host *host = read_options(words, &options, error) ? host_open(&options, error) : NULL;
    return host && app_host(app, host, error);
}

static void show_invitation(App *app, const Invitation *invitation)
{
    Page page = {0};
    Buffer text = {0};
    page_text(&page, "A guest types this, which is also on the clipboard if your terminal allows:");
    page_text(&page, "");
    page_text(&page, invitation->command);
    page_text(&page, "");
    page_text(&page, invitation->code[0]
                         ? "Anyone who has the code can join. :invite new changes it."
                         : "The game is public: anyone who has the address can join. :invite new "
                           "makes it private.");
    if (invitation->is_local) {
        /* To a shell, brackets are a pattern. */
        const char *quote = invitation->address[0] == '[' ? "'" : "";
        buffer_printf(&text,
                      "\nOnly this machine can reach it. From another, first open a tunnel:\n\n"
                      "ssh -N -L %s%d:%s%s THIS-MACHINE\n\n"
                      "Or open it to the network: :host off, and then :host all.",
                      quote, invitation->port, invitation->address, quote);
        page_text(&page, buffer_text(&text));
    }
    buffer_free(&text);
    page_show(app, "Invitation", &page);
}

bool cmd_invite(App *app, const Call *call, Error *error)
{
    if (call->text[0] && strcmp(call->text, "new") != 0)
        return call_refuse(call, error);
    if (!party_require_host(app, error) ||
        (call->text[0] && !host_renew_invite(app->party->host, error)))
        return false;
    const Invitation invitation = host_invitation(app->party->host);
    free(app->outgoing_text);
    app->outgoing_text = memory_copy_text(invitation.command);
    show_invitation(app, &invitation);
    return true;
}
