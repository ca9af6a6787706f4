/* The commands with which a host decides who may join, chat and draw. */
#include "handlers.h"

#include "../call.h"
#include "host.h"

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

MODERATION_COMMAND(cmd_mute, MODERATION_MUTE)
MODERATION_COMMAND(cmd_voice, MODERATION_VOICE)
MODERATION_COMMAND(cmd_allow, MODERATION_ALLOW)
MODERATION_COMMAND(cmd_deny, MODERATION_DENY)
MODERATION_COMMAND(cmd_kick, MODERATION_KICK)
MODERATION_COMMAND(cmd_ban, MODERATION_BAN)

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
