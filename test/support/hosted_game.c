/* Opens and joins hosted games for tests. */
#include "support/hosted_game.h"

#include "tlife/base/path.h"

#include <stdlib.h>

World *world_for_test(const char *rule, Pattern *cells)
{
    Error error;
    Document document = document_blank();
    pattern_replace(&document.cells, cells);
    assert_ok(
        rule_replace(&document.rule, boundary_parse_with_rule(rule, &document.boundary, &error)),
        error);
    Universe *universe = universe_create(&document, &(EngineOptions){0}, 1, &error);
    document_free(&document);
    World *world = universe ? world_create(universe, 0, &error) : NULL;
    assert_ok(world, error);
    return world;
}

void become_user(const char *user)
{
    Path state;
    Error error;
    assert_ok(path_format(&state, &error, "%s/%s", getenv("HOME"), user), error);
    setenv("XDG_STATE_HOME", state.text, 1);
}

Host *host_for_test(const HostOptions *options)
{
    Error error;
    HostOptions own = options ? *options : (HostOptions){0};
    own.name = "hana";
    own.port = 0;
    own.listen = own.listen ? own.listen : "127.0.0.1";
    become_user("hana");
    Host *host = host_open(&own, &error);
    assert_ok(host, error);
    return host;
}

Guest *guest_try(const Host *host, const char *name, Error *error)
{
    const Invitation invitation = host_invitation(host);
    const GuestOptions options = {invitation.address, 0, name,
                                  invitation.code[0] ? invitation.code : NULL, NULL};
    bool needs_invite;
    become_user(name);
    Guest *guest = guest_join(&options, &needs_invite, error);
    become_user("hana");
    return guest;
}

Guest *guest_for_test(const Host *host, const char *name)
{
    Error error;
    Guest *guest = guest_try(host, name, &error);
    assert_ok(guest, error);
    return guest;
}
