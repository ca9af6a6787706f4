/* The commands of a hosted game that guests have too: chat, who and follow. */
#include "handlers.h"

#include "../argument.h"
#include "host.h"

bool cmd_chat(Call *call, Error *error)
{
    if (!require_game(call, error))
        return false;
    return call->argument[0] ? board_say(call->board, call->argument, error)
                             : call_open_dialog(call, DIALOG_CHAT, "");
}

bool cmd_who(Call *call, Error *error)
{
    return require_game(call, error) && call_open_dialog(call, DIALOG_WHO, "");
}

bool cmd_follow(Call *call, Error *error)
{
    bool is_on = board_follows_host(call->board);
    if (!argument_switch(call, &is_on, error) || !board_set_follow_host(call->board, is_on, error))
        return false;
    return call_say(call, is_on ? "Following the host's view until you scroll or zoom."
                                : "No longer following the host's view.");
}
