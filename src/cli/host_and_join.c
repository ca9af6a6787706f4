/* tlife host and tlife join: they open or join the game, and then start the editor on it. */
#include "edit.h"
#include "subcommand.h"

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
                                .invite = take_invite(options, code)};
    if (wanted.is_public && wanted.invite) {
        error_set_kind(&error, ERROR_USAGE, "--invite cannot be used with --public");
        return console_fail(&error);
    }
    Host *host = host_open(&wanted, &error);
    return host ? edit_as_host(options, host) : console_fail(&error);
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
    GuestOptions wanted = {options->operands[0], (uint16_t)options->port, name.text,
                           take_invite(options, code), print_wait};
    if (!wanted.invite && inherited && inherited[0])
        wanted.invite = inherited;
    bool needs_invite;
    Guest *guest = guest_join(&wanted, &needs_invite, &error);
    if (needs_invite && ask_for_invite(code)) {
        wanted.invite = code;
        guest = guest_join(&wanted, &needs_invite, &error);
    }
    return guest ? edit_as_guest(options, guest) : console_fail(&error);
}
