/* Commands that set the speed of play. */
#include "handlers.h"

#include "../call.h"

enum { LONGEST_DELAY_MS = 3600 * 1000, MOST_REPEATS = 64 };

static bool change_pace(Call *call, bool faster)
{
    const Pace before = board_pace(call->board);
    Pace pace = before;
    for (uint64_t i = 0; i < CLAMP(call->request.count, 1, MOST_REPEATS); i++)
        pace = faster ? pace_faster(pace)
                      : pace_slower(pace, board_generations_per_frame(call->board));
    if (pace_equal(pace, before))
        call_say(call, "That is as %s as it goes.", faster ? "fast" : "slow");
    board_set_pace(call->board, pace);
    return true;
}

bool cmd_faster(Call *call, Error *error)
{
    (void)error;
    return change_pace(call, true);
}

bool cmd_slower(Call *call, Error *error)
{
    (void)error;
    return change_pace(call, false);
}

bool cmd_delay(Call *call, Error *error)
{
    uint64_t delay;
    if (!number_parse_count(call->argument, LONGEST_DELAY_MS, &delay, error))
        return false;
    board_set_pace(call->board, pace_of_delay((uint32_t)delay));
    return true;
}
