/* The music player's commands, dialog and options, tested through the editor. */
#include "songs.h"

#include "support/driver.h"
#include "support/pty.h"
#include "tlife/base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static Driver *editor_among_songs(void)
{
    write_mod("b.mod", "The second");
    write_xm("A.xm", "The first");
    write_it("more/c.it", "The third");
    write_file("glider.rle", "bo$2bo$3o!\n");
    return driver_open("blinker");
}

static void click_volume_bar(Driver *driver, int mark)
{
    const Canvas *canvas = driver_canvas(driver);
    int at = 0;
    while (canvas->glyphs[at].character != 'V')
        at++;
    driver_mouse(driver, MOUSE_PRESS, BUTTON_LEFT, at % canvas->width + 8 + mark,
                 at / canvas->width);
}

TEST(the_browser_shows_folders_then_songs_and_walks_both_ways)
{
    Driver *driver = editor_among_songs();
    driver_type(driver, "m");
    const char *screen = driver_screen(driver);
    assert_lacks(screen, "glider.rle");
    const char *order[] = {"Choose a song", "../", "more/", "A.xm", "b.mod"};
    for (size_t i = 0; i < LENGTH(order); i++) {
        assert_contains(screen, order[i]);
        screen = strstr(screen, order[i]);
    }
    driver_type(driver, "<Up>\n");
    assert_shows(driver, "c.it");
    assert_hides(driver, "b.mod");
    driver_type(driver, "<Backspace>");
    assert_shows(driver, "b.mod");
    driver_type(driver, "\n<Home>\n");
    assert_shows(driver, "b.mod");
    driver_type(driver, "omore\n");
    assert_shows(driver, "c.it");
    driver_type(driver, "<Esc>");
    assert_hides(driver, "Volume");
    driver_close(driver);
}

TEST(the_volume_follows_keys_clicks_and_commands_and_each_unmutes)
{
    Driver *driver = driver_open(NULL);
    driver_type(driver, "m<Left>m");
    assert_shows(driver, "[x] Mute");
    assert_shows(driver, " 75%");
    static const int clicks[][2] = {{0, 0}, {20, 50}, {40, 100}};
    for (size_t i = 0; i < LENGTH(clicks); i++) {
        click_volume_bar(driver, clicks[i][0]);
        ck_assert_int_eq(editor_audio_status(driver->editor).volume, clicks[i][1]);
        assert_shows(driver, "[ ] Mute");
        driver_click(driver, "[ ] Mute");
    }
    driver_type(driver, "+<Esc>:volume -30\n");
    assert_shows(driver, "Volume 70%.");
    driver_type(driver, ":volume 101\n");
    assert_shows(driver, "The volume must be from 0 to 100");
    driver_type(driver, ":music-mute\n:volume\n");
    assert_shows(driver, "Volume 70%, muted.");
    driver_close(driver);
}

TEST(the_config_file_sets_the_player_without_starting_it)
{
    write_file(".config/tlife/config", "set volume 35%\nset music-repeat on\nbind F5 music-mute\n");
    Driver *driver = driver_open(NULL);
    driver_type(driver, "<F5>");
    const AudioStatus status = editor_audio_status(driver->editor);
    ck_assert(status.volume == 35 && status.repeats && status.is_muted);
    ck_assert_int_lt(audio_descriptor(editor_mutable_audio(driver->editor)), 0);
    driver_close(driver);
}

TEST(the_panel_fits_any_window_and_survives_any_allocation_failing)
{
    Driver *driver = editor_among_songs();
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        driver_type(driver, "<Esc>");
        memory_fail_at(nth);
        driver_press(driver, "m");
        has_failed = !memory_failure_pending();
        memory_fail_at(0);
        assert_shows(driver, has_failed ? "memory" : "b.mod");
    }
    for (int size = 0; size < 30; size++) {
        driver_resize(driver, 2 * size, size / 2);
        driver_canvas(driver);
    }
    driver_resize(driver, 40, 14);
    assert_shows(driver, "[ ] Notes");
    assert_shows(driver, " 80%");
    assert_shows(driver, "A.xm");
    driver_close(driver);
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
    Driver *driver = editor_among_songs();
    driver_type(driver, "m");
    for (size_t i = 0; i < LENGTH(steps); i++) {
        (_i ? driver_click : driver_type)(driver, steps[i][_i]);
        driver_await(driver, steps[i][2]);
    }
    driver_type(driver, "<Esc>");
    ck_assert_int_eq(editor_audio_status(driver->editor).state, SONG_PLAYING);
    driver_close(driver);
}

TEST(sound_works_before_a_board_is_opened)
{
    write_it("more/c.it", "The third");
    Driver *driver = driver_create();
    driver_type(driver, ":sound\n:music more/c.it\n");
    driver_await(driver, "Playing The third.");
    driver_type(driver, "m");
    assert_shows(driver, "c.it");
    assert_shows(driver, "[x] Notes");
    driver_close(driver);
}

TEST(with_no_device_there_is_one_message_and_the_game_goes_on)
{
    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    Driver *driver = editor_among_songs();
    driver_type(driver, ":sound on\n");
    driver_await(driver, "No sound device");
    driver_type(driver, "nnn");
    assert_shows(driver, "Gen 3");
    int failures = 0;
    const MessageLog *log = editor_messages(driver->editor);
    for (size_t age = 0; message_at(log, age); age++)
        failures += message_at(log, age)->level == MESSAGE_ERROR;
    ck_assert_int_eq(failures, 1);
    ck_assert(!editor_audio_status(driver->editor).has_notes);
    driver_close(driver);
}

/* The disk driver announces itself on standard error. */
TEST_EACH(the_real_program_plays_and_shows_nothing_that_the_libraries_print, 2)
{
    write_mod("a.mod", "A \033[31mtitle");
    Pty *pty = pty_start(
        (PtyOptions){.arguments = ARGUMENTS("--sound", "--music", "a.mod", "--seed", "blinker"),
                     .environment = ARGUMENTS("SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=tape")});
    pty_expect(pty, "Playing A ?[31mtitle.");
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
