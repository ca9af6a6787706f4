/* tlife host and tlife join: they open or join the game, and then start the editor on it. */
#include "choose_game.h"
#include "edit.h"
#include "subcommand.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CODE_SIZE = 512 };

static Nickname own_name(const Options *options)
{
    return options->given[OPTION_NAME] ? options->name : nickname_of_user();
}

/*
 * Copies the invitation code to `code` and blanks it in argv, which ps shows to every user. Returns
 * NULL if no code was given.
 */
static const char *take_invite(const Options *options, char code[CODE_SIZE])
{
    if (!options->invite)
        return NULL;
    text_copy(code, CODE_SIZE, options->invite);
    memset((char *)options->invite, '*', strlen(options->invite));
    return code;
}

ExitStatus host_main(const Options *options)
{
    char code[CODE_SIZE];
    Error error;
    const Nickname name = own_name(options);
    const HostOptions wanted = {.name = name.text,
                                .listen = options->listen,
                                .may_look_up = true,
                                .port = (uint16_t)options->port,
                                .is_public = options->given[OPTION_PUBLIC],
                                .invite = take_invite(options, code),
                                .asks = options->given[OPTION_ASK]};
    if ((wanted.is_public || wanted.asks) && wanted.invite) {
        error_set_kind(&error, ERROR_USAGE, "--invite cannot be used with --%s",
                       wanted.asks ? "ask" : "public");
        return console_fail(&error);
    }
    NewGame game;
    return new_game_open(&game, wanted, options->given[OPTION_ANNOUNCE], &error)
               ? edit_as_host(options, game)
               : console_fail(&error);
}

/* Asks the user for the invitation code. False if there is no terminal to ask on, or no answer. */
static bool ask_for_invite(char code[CODE_SIZE])
{
    const int terminal = isatty(STDOUT_FILENO) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (terminal < 0)
        return false;
    dprintf(terminal, "This game is private. Invitation code: ");
    const ssize_t length = read(terminal, code, CODE_SIZE - 1);
    code[MAX(length, 0)] = '\0';
    if (!strchr(code, '\n'))
        dprintf(terminal, "\n");
    close(terminal);
    return text_trim(code)[0];
}

/*
 * Joins, and if the game turns out to need a code, tries again with *spare_invite, which it
 * then sets to NULL, or without that with one that the user types.
 */
static Guest *join(GuestOptions wanted, const char **spare_invite, Error *error)
{
    char typed[CODE_SIZE];
    bool needs_invite;
    Guest *guest = guest_join(&wanted, &needs_invite, error);
    if (!needs_invite || (!*spare_invite && !ask_for_invite(typed)))
        return guest;
    wanted.invite = *spare_invite ? *spare_invite : typed;
    *spare_invite = NULL;
    return guest_join(&wanted, &needs_invite, error);
}

/*
 * Shows the list until a game has been joined, or the user leaves, which leaves *guest NULL. A code
 * that was given may be for another game, so it is tried only once, and only where one is needed.
 */
static bool choose_and_join(const Options *options, GuestOptions wanted, GameChoice *choice,
                            Guest **guest, Error *error)
{
    const char *spare_invite = wanted.invite;
    wanted.invite = NULL;
    while (!*guest) {
        if (!choose_game(options, choice, error))
            return false;
        if (!choice->is_accepted)
            break;
        wanted.address = choice->chosen.address;
        console_print("joining the game at %s", wanted.address);
        *guest = join(wanted, &spare_invite, &choice->failure);
    }
    return true;
}

static bool join_nearby(const Options *options, GuestOptions wanted, Guest **guest, Error *error)
{
    if (!isatty(STDOUT_FILENO))
        return error_set_kind(error, ERROR_USAGE,
                              "missing ADDRESS after 'join'; the list of games nearby needs a "
                              "terminal");
    GameChoice *choice = net_check_available(error) ? memory_new(sizeof *choice, error) : NULL;
    if (!choice)
        return false;
    choice->browser = game_browser_open(error);
    const bool succeeded =
        choice->browser ? choose_and_join(options, wanted, choice, guest, error)
                        : error_prefix(error, "no ADDRESS was given, and games nearby cannot be "
                                              "listed: ");
    game_browser_close(choice->browser);
    free(choice);
    return succeeded;
}

static void print_wait(const char *text)
{
    fprintf(stderr, "%s\n", text);
}

ExitStatus join_main(const Options *options)
{
    char code[CODE_SIZE];
    Error error;
    const Nickname name = own_name(options);
    const char *inherited = getenv("TLIFE_INVITE");
    GuestOptions wanted = {options->operand_count ? options->operands[0] : NULL,
                           (uint16_t)options->port, name.text, take_invite(options, code),
                           print_wait};
    if (!wanted.invite && inherited && inherited[0])
        wanted.invite = inherited;
    Guest *guest = NULL;
    if (wanted.address)
        guest = join(wanted, &(const char *){NULL}, &error);
    else if (join_nearby(options, wanted, &guest, &error) && !guest)
        return STATUS_DONE;
    return guest ? edit_as_guest(options, guest) : console_fail(&error);
}
