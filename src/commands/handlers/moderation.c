/* The commands with which a host decides who may join, chat and draw. */
#include "handlers.h"

#include "../argument.h"
#include "host.h"

#include "tlife/editor/tabs.h"

static bool moderate(Call *call, Moderation action, Error *error)
{
    Host *host = require_host(call, error);
    if (!host || !host_moderate(host, action, call->argument, error))
        return false;
    board_refresh_game(call->board);
    return true;
}

#define MODERATION_COMMAND(handler, action)   \
    bool handler(Call *call, Error *error)    \
    {                                         \
        return moderate(call, action, error); \
    }

MODERATION_COMMAND(cmd_admit, MODERATION_ADMIT)
MODERATION_COMMAND(cmd_mute, MODERATION_MUTE)
MODERATION_COMMAND(cmd_voice, MODERATION_VOICE)
MODERATION_COMMAND(cmd_kick, MODERATION_KICK)
MODERATION_COMMAND(cmd_ban, MODERATION_BAN)

bool cmd_allow(Call *call, Error *error)
{
    const bool omits_latecomers =
        argument_is(call, EVERYONE) && !editor_settings(call->editor)->allows_new_guests;
    if (omits_latecomers && board_host(call->board) && !board_has_guests(call->board))
        return error_set(error, "no guest is in yet; type :allow-new on for those who join later");
    if (!moderate(call, MODERATION_ALLOW, error))
        return false;
    return !omits_latecomers ||
           call_say(call, "That covers only those here now. For latecomers, type :allow-new on.");
}

bool cmd_deny(Call *call, Error *error)
{
    if (!moderate(call, MODERATION_DENY, error))
        return false;
    return !argument_is(call, EVERYONE) || !editor_settings(call->editor)->allows_new_guests ||
           call_say(call, "Latecomers may still draw. To stop that, type :allow-new off.");
}

/* It can be set before there is a game, as in the config file, and from any tab. */
bool cmd_allow_new(Call *call, Error *error)
{
    size_t index;
    const Board *board = editor_hosted_board(call->editor);
    bool *is_on = &editor_mutable_settings(call->editor)->allows_new_guests;
    if (!board && editor_find_game(call->editor, &index))
        return error_set(error, "only the host can use '%s'", call->command->name);
    if (!argument_switch(call, is_on, error))
        return false;
    if (board)
        host_set_allows_new(board_host(board), *is_on);
    if (!*is_on)
        return call_say(call, "Guests who join from now on need :allow before they can draw.");
    return call_say(call, "Guests who join from now on may draw.%s",
                    board && board_has_guests(board) ? " For those here, type :allow all." : "");
}

static bool list_bans(Call *call, Error *error)
{
    Host *host = require_host(call, error);
    Buffer lines = {0};
    const bool listed = host && host_list_bans(host, &lines, error);
    if (listed && lines.length == 0) {
        call_say(call, "Nobody is banned.");
    } else if (listed) {
        TextPage *page = &call->result.page;
        page->title = "Bans";
        text_page_add_text(page, lines.bytes);
        text_page_add_text(page, "\nType :unban NAME to remove a ban, or :unban " EVERYONE
                                 " to remove them all.");
    }
    buffer_free(&lines);
    return listed;
}

bool cmd_unban(Call *call, Error *error)
{
    if (!call->argument[0])
        return list_bans(call, error);
    return moderate(call, MODERATION_UNBAN, error) &&
           call_say(call, "Unbanned %s.", call->argument);
}

static bool set_locked(Call *call, bool is_locked, Error *error)
{
    Host *host = require_host(call, error);
    if (!host)
        return false;
    host_set_locked(host, is_locked);
    board_refresh_game(call->board);
    return true;
}

bool cmd_lock(Call *call, Error *error)
{
    return set_locked(call, true, error);
}

bool cmd_unlock(Call *call, Error *error)
{
    return set_locked(call, false, error);
}
