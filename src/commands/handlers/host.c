/* Commands that open the board to guests, close it again, and invite them. */
#include "handlers.h"

#include "../argument.h"
#include "host.h"

#include "tlife/base/ascii.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/editor/hosting.h"
#include "tlife/editor/tabs.h"

#include <string.h>

/* Fails if the editor's game is in a tab other than the call's. */
static bool check_no_other_game(const Call *call, Error *error)
{
    size_t index;
    return board_game(call->board) || !editor_find_game(call->editor, &index) ||
           error_set(error, "the game is in tab %zu; type :tab %zu to go there", index + 1,
                     index + 1);
}

bool require_game(const Call *call, Error *error)
{
    return check_no_other_game(call, error) &&
           (board_game(call->board) ||
            error_set(error, "this is not a hosted game; type :host to start one"));
}

Host *require_host(const Call *call, Error *error)
{
    const bool is_host =
        require_game(call, error) && board_check_permission(call->board, PERMISSION_CONTROL, error);
    return is_host ? board_host(call->board) : NULL;
}

/*
 * Reads "public", "ask", "announce", a port and an address, in any order. The options then point
 * into `words`.
 */
static bool read_host_options(char *words, HostOptions *options, bool *announces, Error *error)
{
    char *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        uint64_t port = options->port;
        if (strcmp(word, "public") == 0)
            options->is_public = true;
        else if (strcmp(word, "ask") == 0)
            options->asks = true;
        else if (strcmp(word, "announce") == 0)
            *announces = true;
        else if (word[strspn(word, DIGITS)])
            options->listen = word;
        else if (!number_parse_count(word, UINT16_MAX, &port, error))
            return false;
        options->port = (uint16_t)port;
    }
    return true;
}

static bool stop_hosting(Call *call, Error *error)
{
    if (!require_host(call, error))
        return false;
    if (board_has_guests(call->board) && !call->request.force)
        return call_confirm_force(call, "Stop hosting and disconnect the guests?");
    board_stop_hosting(call->board);
    return call_say(call, "Stopped hosting.");
}

bool cmd_host(Call *call, Error *error)
{
    if (argument_is(call, "off"))
        return stop_hosting(call, error);
    if (board_game(call->board) && call->argument[0])
        return error_set(error, "you are already hosting; type :host off to stop");
    if (board_game(call->board))
        return cmd_invite(call, error);
    if (!check_no_other_game(call, error))
        return false;

    char words[LINE_SIZE];
    const Nickname name = nickname_of_user();
    HostOptions options = {.name = name.text, .port = DEFAULT_PORT};
    text_copy(words, sizeof words, call->argument);
    bool announces = false;
    NewGame game;
    return read_host_options(words, &options, &announces, error) &&
           new_game_open(&game, options, announces, error) &&
           editor_start_hosting(call->editor, &game, error);
}

static void add_tunnel_advice(TextPage *page, const Invitation *invitation)
{
    /* An IPv6 address is quoted, because a shell would take its brackets for a pattern. */
    const char *quote = invitation->address[0] == '[' ? "'" : "";
    Buffer text = {0};
    buffer_printf(&text,
                  "\nOnly this computer can join directly. On another, first open a tunnel:\n\n"
                  "ssh -N -L %s%d:%s%s THIS-COMPUTER\n\n"
                  "To accept guests from the network instead, type :host off and then :host all%s.",
                  quote, invitation->port, invitation->address, quote,
                  invitation->asks ? " ask" : "");
    text_page_add_text(page, buffer_text(&text));
    buffer_free(&text);
}

static void describe_invitation(TextPage *page, const Invitation *invitation, bool is_exported)
{
    page->title = "Invitation";
    text_page_add_text(page, is_exported ? "Guests join with this command, which was also sent to "
                                           "the terminal's clipboard:"
                                         : "Guests join with this command:");
    text_page_add_text(page, "");
    text_page_add_text(page, invitation->command);
    text_page_add_text(page, "");
    if (invitation->asks)
        text_page_add_text(page, "Each guest then waits until you let them in, with :admit.");
    else if (invitation->code[0])
        text_page_add_text(page,
                           "Anyone who has the code can join. Type :invite new to change it.");
    else
        text_page_add_text(page, "The game is public: anyone who has the address can join. "
                                 "Type :invite new to make it private.");
    if (invitation->is_local)
        add_tunnel_advice(page, invitation);
}

bool cmd_invite(Call *call, Error *error)
{
    const bool renews = argument_is(call, "new");
    if (call->argument[0] && !renews)
        return argument_refuse(call, error);
    Host *host = require_host(call, error);
    if (!host || (renews && !host_renew_invite(host, error)))
        return false;
    const Invitation invitation = host_invitation(host);
    char *text = strlen(invitation.command) <= editor_export_limit(call->editor)
                     ? memory_copy_text(invitation.command)
                     : NULL;
    describe_invitation(&call->result.page, &invitation, text != NULL);
    editor_export_text(call->editor, text);
    return true;
}
