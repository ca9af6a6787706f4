/* The commands, the panel and the options, as a user meets them. */
#include "songs.h"

#include "app/editor.h"
#include "support/driver.h"
#include "support/pty.h"
#include "tlife/base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static App *editor_among_songs(void)
{
    write_mod("b.mod", "The second");
    write_xm("A.xm", "The first");
    write_it("more/c.it", "The third");
    write_file("glider.rle", "bo$2bo$3o!\n");
    return editor_open("blinker");
}

static void click_volume_bar(App *app, int mark)
{
    const Canvas *canvas = editor_canvas(app);
    int at = 0;
    while (canvas->glyphs[at].character != 'V')
        at++;
    editor_mouse(app, MOUSE_PRESS, BUTTON_LEFT, at % canvas->width + 8 + mark, at / canvas->width);
}

TEST(the_browser_shows_folders_then_songs_and_walks_both_ways)
{
    App *app = editor_among_songs();
    editor_type(app, "m");
    const char *screen = editor_screen(app);
    assert_lacks(screen, "glider.rle");
    const char *order[] = {"Choose a song", "../", "more/", "A.xm", "b.mod"};
    for (size_t i = 0; i < LENGTH(order); i++) {
        assert_contains(screen, order[i]);
        screen = strstr(screen, order[i]);
    }
    editor_type(app, "<Up>\n");
    assert_shows(app, "c.it");
    assert_hides(app, "b.mod");
    editor_type(app, "<Backspace>");
    assert_shows(app, "b.mod");
    editor_type(app, "\n<Home>\n");
    assert_shows(app, "b.mod");
    editor_type(app, "omore\n");
    assert_shows(app, "c.it");
    editor_type(app, "<Esc>");
    assert_hides(app, "Volume");
    app_destroy(app);
}

TEST(the_volume_follows_keys_clicks_and_commands_and_each_unmutes)
{
    App *app = editor_open(NULL);
    editor_type(app, "m<Left>m");
    assert_shows(app, "[x] Mute");
    assert_shows(app, " 75%");
    static const int clicks[][2] = {{0, 0}, {20, 50}, {40, 100}};
    for (size_t i = 0; i < LENGTH(clicks); i++) {
        click_volume_bar(app, clicks[i][0]);
        ck_assert_int_eq(audio_status(app->audio).volume, clicks[i][1]);
        assert_shows(app, "[ ] Mute");
        editor_click(app, "[ ] Mute");
    }
    editor_type(app, "+<Esc>:volume -30\n");
    assert_shows(app, "Volume 70%.");
    editor_type(app, ":volume 101\n");
    assert_shows(app, "The volume is 0 to 100");
    editor_type(app, ":music-mute\n:volume\n");
    assert_shows(app, "Volume 70%, muted.");
    app_destroy(app);
}

TEST(the_config_file_sets_the_player_without_starting_it)
{
    write_file(".config/tlife/config", "set volume 35%\nset music-repeat on\nbind F5 music-mute\n");
    App *app = editor_open(NULL);
    editor_type(app, "<F5>");
    const AudioStatus status = audio_status(app->audio);
    ck_assert(status.volume == 35 && status.repeats && status.is_muted);
    ck_assert_int_lt(audio_descriptor(app->audio), 0);
    app_destroy(app);
}

TEST(the_panel_fits_any_window_and_survives_any_allocation_failing)
{
    App *app = editor_among_songs();
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        editor_type(app, "<Esc>");
        memory_fail_at(nth);
        editor_press(app, "m");
        has_failed = !memory_failure_pending();
        memory_fail_at(0);
        assert_shows(app, has_failed ? "memory" : "b.mod");
    }
    for (int size = 0; size < 30; size++) {
        app_resize(app, 2 * size, size / 2);
        editor_canvas(app);
    }
    app_resize(app, 40, 14);
    assert_shows(app, "[ ] Notes");
    assert_shows(app, " 80%");
    assert_shows(app, "A.xm");
    app_destroy(app);
}

#if HAVE_SDL_MIXER

TEST_EACH(the_panel_plays_pauses_and_stops_by_keys_and_by_mouse, 2)
{
    static const char *const steps[][3] = {
        {"<Down>\n", "b.mod", "Playing The second"},
        {" ", "[ Pause ]", "Paused  The second"},
        {" ", "[ Play  ]", "Playing The second"},
        {"r", "[ ] Repeat", "[x] Repeat"},
        {"s", "[ Stop ]", "Stopped The second"},
        {" ", "[ Play  ]", "Playing The second"},
        {"n", "[ ] Notes", "[x] Notes"},
        {"<Up>\n", "A.xm", "Playing The first"},
    };
    App *app = editor_among_songs();
    editor_type(app, "m");
    for (size_t i = 0; i < LENGTH(steps); i++) {
        (_i ? editor_click : editor_type)(app, steps[i][_i]);
        editor_await(app, steps[i][2]);
    }
    editor_type(app, "<Esc>");
    ck_assert_int_eq(audio_status(app->audio).state, SONG_PLAYING);
    app_destroy(app);
}

TEST(an_editor_with_no_world_of_its_own_has_sound)
{
    Error error;
    write_it("more/c.it", "The third");
    App *app = app_create(&error);
    app_resize(app, DRIVER_WIDTH, DRIVER_HEIGHT);
    editor_type(app, ":sound\n:music more/c.it\n");
    editor_await(app, "Music: The third.");
    editor_type(app, "m");
    assert_shows(app, "c.it");
    assert_shows(app, "[x] Notes");
    app_destroy(app);
}

TEST(with_no_device_there_is_one_message_and_the_game_goes_on)
{
    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    App *app = editor_among_songs();
    editor_type(app, ":sound on\n");
    editor_await(app, "No sound device");
    editor_type(app, "nnn");
    assert_shows(app, "Gen 3");
    int failures = 0;
    for (size_t i = 0; i < app->messages.count; i++)
        failures += app->messages.log[i].role == ROLE_ERROR;
    ck_assert_int_eq(failures, 1);
    ck_assert(!audio_status(app->audio).has_notes);
    app_destroy(app);
}

/* The disk driver announces itself on standard error. */
TEST_EACH(the_real_program_plays_and_shows_nothing_that_the_libraries_print, 2)
{
    write_mod("a.mod", "A \033[31mtitle");
    Pty *pty = pty_start(
        (PtyOptions){.arguments = ARGUMENTS("--sound", "--music", "a.mod", "--seed", "blinker"),
                     .environment = ARGUMENTS("SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=tape")});
    pty_expect(pty, "Music: A ?[31mtitle.");
    ck_assert(path_exists("tape"));
    if (_i)
        kill(pty->job, SIGTERM);
    else
        pty_type(pty, ":quit!\r");
    const int status = pty_wait(pty);
    ck_assert(_i ? WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM : status == 0);
    pty_assert_restored(pty);
    assert_lacks(buffer_text(&pty->output), "disk");
    pty_close(pty);
}

#endif
