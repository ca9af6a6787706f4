/*
 * What announcing and finding say where they cannot work. lan.sh tests them where they can.
 *
 * Bonjour cannot be kept from its daemon, so no test here may get that far with it.
 */
#include "support/driver.h"
#include "support/shell.h"

#include "tlife/discovery/announcer.h"
#include "tlife/discovery/browser.h"

#include <stdlib.h>

static void hide_the_daemon(void)
{
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=no-such-socket", 1);
}

#if !HAVE_BONJOUR

TEST(the_message_says_what_to_start_or_install)
{
    const char *wanted = HAVE_AVAHI ? "systemctl start avahi-daemon" : "libavahi-client-dev";
    Error error;
    hide_the_daemon();
    ck_assert_ptr_null(announcer_open("", 2333, &error));
    assert_contains(error.message, wanted);
    ck_assert_ptr_null(game_browser_open(&error));
    assert_contains(error.message, wanted);
}

#endif

TEST(join_with_no_address_and_no_terminal_is_a_usage_error)
{
    hide_the_daemon();
    assert_refused("join", 2, "missing ADDRESS");
}

#if HAVE_OPENSSL

TEST(a_game_that_only_this_computer_can_reach_is_not_announced)
{
    hide_the_daemon();
    assert_refused("host --announce --listen localhost --port 0", 2, "only this computer");
    Driver *driver = driver_open("glider");
    driver_type(driver, ":host announce 127.0.0.1 0\n");
    assert_shows(driver, "Cannot announce a game on '127.0.0.1'");
    driver_type(driver, ":host off\n");
    assert_shows(driver, "not a hosted game");
    driver_close(driver);
}

#endif
