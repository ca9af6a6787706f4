/* What hosting and visiting have in common. */
#include "state.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

Party *party_begin(App *app, Error *error)
{
    app->party = memory_new(sizeof *app->party, error);
    if (app->party)
        app->party->load_due = NEVER;
    return app->party;
}

void party_end(App *app)
{
    if (!app->party)
        return;
    host_close(app->party->host);
    guest_leave(app->party->guest);
    free(app->party);
    app->party = NULL;
}

bool party_is_guest(const App *app)
{
    return app->party && app->party->guest;
}

bool party_has_guests(const App *app)
{
    return app->party && app->party->host && app->party->chat_room.roster.count > 1;
}

const Roster *party_roster(const App *app)
{
    return app->party ? &app->party->chat_room.roster : NULL;
}

bool party_require(const App *app, Error *error)
{
    return app->party || error_set(error, "this is not a hosted game: %s opens it to guests",
                                   board_key(app, "host").text);
}

bool party_require_host(const App *app, Error *error)
{
    return party_require(app, error) &&
           (app->party->host || error_set(error, "only the host can do that"));
}

size_t party_watch(const App *app, struct pollfd *watches)
{
    if (!app->party)
        return 0;
    if (app->party->guest)
        return guest_descriptors(app->party->guest, watches);
    watches[0] = (struct pollfd){host_descriptor(app->party->host), POLLIN, 0};
    return 1;
}

Nanoseconds party_deadline(const App *app)
{
    return app->party ? MIN(chat_deadline(app), app->party->load_due) : NEVER;
}

void party_catch_up(App *app)
{
    Party *party = app->party;
    const uint64_t before = party->chat_room.line_count;
    if (party->host)
        host_collect(party->host, &party->chat_room);
    else
        chat_room_copy_changes(&party->chat_room, &visiting_outlook(app)->chat_room);
    for (uint64_t line = before; line < party->chat_room.line_count; line++)
        party->arrivals[line % NEWS_LINES] = app->now;
}

static void refresh_load(App *app)
{
    Party *party = app->party;
    if (app->now < party->load_due)
        return;
    party->load_due = app->now + SECOND;
    if (party->host)
        host_measure_load(party->host);
    else
        guest_session_request_roster(guest_session(party->guest));
}

void party_service(App *app)
{
    if (!app->party)
        return;
    refresh_load(app);
    if (app->party->host)
        hosting_service(app);
    else
        visiting_service(app);
}

void party_aim(App *app)
{
    if (party_is_guest(app))
        visiting_aim(app);
    else if (app->party)
        hosting_aim(app);
}
