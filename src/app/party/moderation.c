/* The host's commands that keep order. */
#include "state.h"

#include "../dialogs/dialogs.h"

static bool judge(App *app, Moderation action, const char *name, Error *error)
{
    return party_require_host(app, error) && host_moderate(app->party->host, action, name, error);
}

#define MODERATION_COMMAND(handler, action)                \
    bool handler(App *app, const Call *call, Error *error) \
    {                                                      \
        return judge(app, action, call->text, error);      \
    }

MODERATION_COMMAND(cmd_mute, MODERATION_MUTE)
MODERATION_COMMAND(cmd_voice, MODERATION_VOICE)
MODERATION_COMMAND(cmd_allow, MODERATION_ALLOW)
MODERATION_COMMAND(cmd_deny, MODERATION_DENY)
MODERATION_COMMAND(cmd_kick, MODERATION_KICK)
MODERATION_COMMAND(cmd_ban, MODERATION_BAN)

static bool show_bans(App *app, Error *error)
{
    Buffer lines = {0};
    const bool listed =
        party_require_host(app, error) && host_list_bans(app->party->host, &lines, error);
    if (listed && lines.length == 0) {
        message_say(app, "Nobody is banned.");
    } else if (listed) {
        Page page = {0};
        page_text(&page, lines.bytes);
        page_text(&page, "\n:unban NAME lifts a ban, and :unban " EVERYONE " lifts them all.");
        page_show(app, "Bans", &page);
    }
    buffer_free(&lines);
    return listed;
}

bool cmd_unban(App *app, const Call *call, Error *error)
{
    if (!call->text[0])
        return show_bans(app, error);
    if (!judge(app, MODERATION_UNBAN, call->text, error))
        return false;
    message_say(app, "Unbanned %s.", call->text);
    return true;
}

static bool set_locked(App *app, bool is_locked, Error *error)
{
    if (!party_require_host(app, error))
        return false;
    host_set_locked(app->party->host, is_locked);
    return true;
}

bool cmd_lock(App *app, const Call *call, Error *error)
{
    (void)call;
    return set_locked(app, true, error);
}

bool cmd_unlock(App *app, const Call *call, Error *error)
{
    (void)call;
    return set_locked(app, false, error);
}
