/* How fast play goes. */
#include "commands.h"

enum { LONGEST_DELAY = 3600 * 1000 };

void speed_set(App *app, Pace pace)
{
    app->pace = pace;
    runner_set_pace(app->runner, pace);
}

static bool change_pace(App *app, const Call *call, bool faster)
{
    Pace pace = app->pace;
    for (uint64_t i = 0; i < CLAMP(call->count, 1, 64); i++)
        pace = faster ? pace_faster(pace) : pace_slower(pace, app->stride);
    if (pace.delay == app->pace.delay && pace.doublings == app->pace.doublings)
        message_say(app, "That is as %s as it goes.", faster ? "fast" : "slow");
    speed_set(app, pace);
    return true;
}

bool cmd_faster(App *app, const Call *call, Error *error)
{
    (void)error;
    return change_pace(app, call, true);
}

bool cmd_slower(App *app, const Call *call, Error *error)
{
    (void)error;
    return change_pace(app, call, false);
}

bool cmd_delay(App *app, const Call *call, Error *error)
{
    uint64_t delay;
    if (!number_parse_count(call->text, LONGEST_DELAY, &delay, error))
        return false;
    speed_set(app, pace_of_delay((uint32_t)delay));
    return true;
}
