/* Editors that host and visit one another, over real sockets. */
#include "app/party/state.h"
#include "support/cells.h"
#include "support/driver.h"
#include "support/hosted_game.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#if HAVE_OPENSSL

#define PATIENCE (30 * SECOND)

static App *host, *ann, *bob;

/* One turn of every editor's loop. */
static void turn(Nanoseconds limit, App *waiting)
{
    App *const apps[] = {host, ann, bob};
    struct pollfd watches[LENGTH(apps) * APP_MAX_WATCHES];
    size_t count = 0;
    Nanoseconds due = limit;
    if (clock_now() > limit)
        ck_abort_msg("it never came:\n%s", editor_screen(waiting));
    for (size_t i = 0; i < LENGTH(apps); i++) {
        count += apps[i] ? app_watch(apps[i], watches + count) : 0;
        due = MIN(due, apps[i] ? app_deadline(apps[i]) : NEVER);
    }
    poll(watches, count, clock_poll_timeout(due));
    for (size_t i = 0; i < LENGTH(apps); i++)
        if (apps[i])
            app_service(apps[i], clock_now());
}

#define await_that(app, condition)                                        \
    for (const Nanoseconds limit = clock_now() + PATIENCE; !(condition);) \
    turn(limit, app)

static void await(App *app, const char *text)
{
    await_that(app, strstr(editor_screen(app), text));
}

static App *visit(const char *name)
{
    Error error;
    App *app = app_create(&error);
    assert_ok(app, error);
    app_resize(app, DRIVER_WIDTH, DRIVER_HEIGHT);
    assert_ok(app_visit(app, guest_for_test(host->party->host, name), &error), error);
    return app;
}

static void gather(const char *pattern)
{
    Error error;
    host = editor_open(pattern);
    assert_ok(app_host(host, host_for_test(NULL), &error), error);
    ann = visit("ann");
    bob = visit("bob");
    await(host, "2 guests");
    await_that(ann, ann->snapshot.cells.window.width && bob->snapshot.cells.window.width);
}

static void disperse(void)
{
    app_destroy(ann);
    app_destroy(host);
    app_destroy(bob);
    host = ann = bob = NULL;
}

static bool agrees(const App *guest)
{
    const Snapshot *a = &host->snapshot, *b = &guest->snapshot;
    const SampleWindow window = a->cells.window;
    return a->generation == b->generation && a->population == b->population &&
           a->playing == b->playing && rule_equal(a->rule, b->rule) &&
           boundary_equal(&a->boundary, &b->boundary) && window_equal(window, b->cells.window) &&
           !memcmp(a->cells.dots, b->cells.dots, (size_t)window.width * window.height);
}

static void assert_refused(const char *name, const char *message)
{
    Error error;
    ck_assert_ptr_null(guest_try(host->party->host, name, &error));
    assert_contains(error.message, message);
}

TEST(after_edits_and_runs_every_guests_view_is_the_hosts)
{
    static const char *const deeds[] = {" l l ",
                                        "n",
                                        "%",
                                        "30n",
                                        "u",
                                        ":rule 345/2/4\n9n",
                                        "b5n",
                                        ":size 900x700\n%",
                                        "[[[[3n",
                                        "b2n",
                                        ":open! gosper\n",
                                        ":goto 1e6\nf",
                                        "C"};
    gather(NULL);
    editor_type(ann, "V");
    editor_type(bob, ":follow\n");
    for (size_t i = 0; i < LENGTH(deeds); i++) {
        editor_type(host, deeds[i]);
        await_that(ann, agrees(ann) && agrees(bob));
    }
    editor_type(host, ":open! gosper\n\n");
    await_that(ann, ann->snapshot.playing && ann->snapshot.generation > 1);
    editor_type(host, "\n");
    await_that(ann, agrees(ann) && agrees(bob));
    disperse();
}

TEST(a_guest_has_their_own_view_and_the_hosts_colouring_until_they_choose)
{
    gather("gosper");
    editor_type(ann, "V");
    assert_shows(ann, "following");
    editor_type(ann, "[[#");
    assert_hides(ann, "following");
    editor_type(bob, ":colouring plain\n");
    editor_type(host, ":colouring trails\nn");
    await_that(ann, ann->look.colouring.kind == COLOURING_TRAILS && bob->snapshot.generation == 1);
    ck_assert_int_eq(bob->look.colouring.kind, COLOURING_PLAIN);
    ck_assert(ann->viewport.scale == host->viewport.scale + 2 && !host->look.grid);
    ck_assert_int_eq(bob->viewport.scale, host->viewport.scale);
    disperse();
}

TEST(nothing_that_a_guest_types_changes_the_world)
{
    gather("glider");
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        if (command_is_for_guests(command))
            continue;
        message_dismiss(bob);
        app_command(bob, "%s %s", command->name, command->arguments[0] ? "1" : "");
        assert_shows(bob, "Only the host can do that");
    }
    editor_type(bob, "?");
    assert_shows(bob, "look where the host looks");
    assert_hides(bob, ":kick");
    editor_type(bob, "<Esc> ");
    assert_shows(bob, "Only the host can draw");
    editor_type(bob, "Dll23/3");
    editor_paste(bob, "3o!");
    editor_type(bob, "<Esc>tdone\n");
    await(host, "bob: done");
    ck_assert_str_eq(editor_cells(host), GLIDER);
    disperse();
}

TEST(with_the_right_a_guest_draws_and_the_host_can_undo_it)
{
    gather(NULL);
    assert_shows(ann, "t chat");
    editor_type(host, ":allow ann\n");
    await(ann, "Space draw");
    editor_type(ann, " jjDlllD");
    await(ann, "Pop 5");
    ck_assert_str_eq(editor_cells(host), "o.../..../oooo");

    int x, y;
    ck_assert(viewport_position(&ann->viewport, (Point){0, 2}, &x, &y));
    editor_mouse(ann, MOUSE_PRESS, BUTTON_LEFT, x, y);
    await(host, "Pop 4");
    /* The host's own stroke draws, and must not turn the guest's from rubbing out. */
    editor_type(host, "l ");
    editor_mouse(ann, MOUSE_DRAG, BUTTON_LEFT, x + 4, y);
    await(host, "Pop 3");
    ck_assert_str_eq(editor_cells(host), "oo../..../...o");
    editor_type(host, "uuuu");
    assert_shows(host, "drawing by a guest");
    await(bob, "Pop 1");

    editor_type(host, ":deny ann\n");
    await_that(ann, !strstr(editor_screen(ann), "Space draw"));
    editor_type(ann, " ");
    assert_shows(ann, "Only the host can draw");
    disperse();
}

TEST(chat_shows_unopened_scrolls_back_and_cannot_be_forged)
{
    gather("glider");
    editor_type(bob, "tfirst\n");
    for (int i = 0; i < 70; i++)
        editor_type(bob, "x");
    editor_type(bob, " hana (host): lie\n");
    await(ann, "(host): lie");
    assert_shows(ann, "2 unread");
    assert_shows(ann, "\n  bob: first");
    assert_hides(ann, "\n  hana");
    for (int i = 0; i < 30; i++)
        app_command(host, "chat line %d", i);
    await(ann, "hana (host): line 29");
    editor_type(ann, "t");
    assert_hides(ann, "bob: first");
    assert_hides(ann, "unread");
    for (int i = 0; i < 5; i++) {
        editor_type(ann, "<PageUp>");
        editor_screen(ann);
    }
    assert_shows(ann, "bob: first");

    editor_type(ann, "<Esc>");
    app_service(ann, clock_now() + 60 * SECOND);
    assert_hides(ann, "line 29");
    ck_assert(app_deadline(ann) == NEVER);
    disperse();
}

TEST(a_muted_guest_hears_only_themselves_until_voiced)
{
    gather("glider");
    editor_type(host, "t/mute bob\n/allow ann\n/mute hana\n");
    assert_shows(host, "is the host");
    editor_type(ann, "t/mute bob\n");
    assert_shows(ann, "Only the host");
    editor_type(ann, "<Esc>w");
    await(ann, "ann               Draw (you)");
    assert_shows(ann, "bob               Mute");
    assert_shows(ann, "hana              Host");
    assert_shows(ann, "CPU load");
    editor_type(bob, "tunheard\n");
    await(bob, "bob: unheard");

    app_destroy(bob);
    bob = NULL;
    await(host, "1 guest");
    bob = visit("bob");
    await(bob, "guest, muted");
    editor_type(host, "/voice bob\n");
    editor_type(bob, "theard\n");
    editor_type(ann, "<Esc>t");
    await(ann, "bob: heard");
    await(host, "bob: heard");
    assert_hides(ann, "unheard");
    assert_hides(host, "unheard");
    disperse();
}

TEST(kick_lock_and_ban_keep_a_guest_out_and_say_why)
{
    gather("glider");
    editor_type(host, ":kick b\t\n");
    await(bob, "kicked you out");
    app_destroy(bob);
    bob = visit("bob");

    editor_type(host, ":lock\n");
    assert_refused("cy", "locked");
    editor_type(host, ":unlock\nw");
    await(host, "2 guests");
    editor_type(host, "<Down>By<Esc>");
    await(bob, "banned you");
    assert_refused("bob", "banned you");
    guest_leave(guest_for_test(host->party->host, "cy"));

    editor_type(host, ":host off\n");
    assert_shows(host, "There are guests");
    editor_type(host, "y");
    await(ann, "ended the game");
    editor_type(host, ":host 127.0.0.1 0\n");
    assert_refused("bob", "banned you");
    editor_type(host, ":unban\n");
    assert_shows(host, "│ bob");
    editor_type(host, "<Esc>:unban bob\n:unban\n");
    assert_shows(host, "Nobody is banned");
    guest_leave(guest_for_test(host->party->host, "bob"));
    disperse();
}

TEST(a_guest_whose_host_has_gone_is_told_and_keeps_the_picture)
{
    gather("gosper");
    app_destroy(host);
    host = NULL;
    await(bob, "Disconnected: the host has ended the game");
    editor_type(bob, "l[]");
    assert_shows(bob, "Pop 36");
    assert_shows(bob, "██");
    assert_shows(bob, "This is the last picture");
    editor_type(bob, ":save-now mine\n");
    assert_shows(bob, "Cannot fetch a copy: the host has ended the game");
    editor_type(bob, "s");
    assert_hides(bob, "Save as");
    assert_shows(bob, "Cannot fetch a copy: the host has ended the game");
    struct pollfd watches[APP_MAX_WATCHES];
    ck_assert_uint_eq(app_watch(bob, watches), 0);
    disperse();
}

TEST(a_host_with_guests_is_asked_before_quitting)
{
    gather("glider");
    editor_type(host, "q");
    assert_shows(host, "End the game for everyone?");
    editor_type(host, "n q");
    assert_shows(host, "unsaved edits, and guests");
    ck_assert(!host->is_finished);
    editor_type(host, "y");
    editor_type(bob, "q");
    ck_assert(host->is_finished && bob->is_finished);
    disperse();
}

TEST(a_rule_that_begins_with_a_slash_is_chat)
{
    gather("glider");
    editor_type(bob, "t/2/3 is fun\n");
    await(host, "bob: /2/3 is fun");
    disperse();
}

TEST(nobody_has_their_own_lines_unread)
{
    gather("glider");
    editor_type(host, ":chat hello\n");
    editor_type(bob, ":chat morning\n");
    await(host, "bob: morning");
    await(bob, "bob: morning");
    assert_shows(host, " 1 unread");
    assert_shows(bob, " 1 unread");
    disperse();
}

TEST(the_tunnel_to_an_ipv6_address_is_quoted_for_the_shell)
{
    host = editor_open(NULL);
    editor_type(host, ":host ::1 0\n");
    if (host->party) {
        editor_type(host, ":invite\n");
        assert_shows(host, "ssh -N -L '");
    } else {
        assert_shows(host, "listen on ::1");
    }
    disperse();
}

TEST(a_guest_saves_a_copy_of_the_present_generation)
{
    gather("r-pentomino");
    editor_type(host, "1103n");
    await(bob, "Gen 1103");
    editor_type(bob, "scopy.rle\n");
    await(bob, "Saved");
    char *copy = read_file("copy.rle");
    assert_contains(copy, "Gen=1103");
    assert_contains(copy, "x = 501, y = 525");
    free(copy);
    editor_type(bob, "smine\n");
    await(bob, "mine_23-3.grd.");
    disperse();
}

TEST(the_invitation_can_be_seen_copied_and_changed)
{
    host = editor_open(NULL);
    editor_type(host, "t");
    assert_shows(host, "not a hosted game");
    editor_type(host, ":host 127.0.0.1 0\n");
    const Invitation first = host_invitation(host->party->host);
    assert_shows(host, first.command);
    assert_shows(host, "Only this machine");
    editor_type(host, ":invite new\n");
    char *copied = app_take_clipboard(host);
    assert_shows(host, copied);
    assert_shows(host, "ssh -N -L");
    assert_lacks(copied, first.code);
    free(copied);
    disperse();
}

TEST(the_panels_fit_any_screen)
{
    gather("glider");
    editor_type(bob, ":chat a line that is long enough to need wrapping on a narrow screen\n");
    await(host, "wrapping");
    for (int mode = 0; mode < 3; mode++) {
        editor_type(host, (const char *[]){"", "t<PageUp>", "<Esc>w<Down>"}[mode]);
        for (int size = 0; size < 16; size++) {
            app_resize(host, size * size / 4, size);
            editor_screen(host);
        }
    }
    assert_shows(host, "Who is here");
    disperse();
}

#else

TEST(without_openssl_the_host_command_names_the_package)
{
    App *app = editor_open(NULL);
    editor_type(app, ":host 0\n");
    assert_shows(app, "libssl-dev");
    app_destroy(app);
}

#endif
