/* Tests that songs are told apart from other files, and that their titles are found. */
#include "songs.h"

#include "support/harness.h"
#include "tlife/audio/song.h"
#include "tlife/base/memory.h"

#include <sys/stat.h>
#include <unistd.h>

static SongWriter *const writers[] = {write_midi, write_mod, write_it, write_s3m, write_xm};

static void assert_title(const char *path, const char *title)
{
    Song song;
    Error error;
    assert_ok(song_read(path, &song, &error), error);
    ck_assert_str_eq(song.title, title);
    song_free(&song);
}

static void assert_refused(const char *path, const char *reason)
{
    Song song;
    Error error;
    ck_assert(!song_read(path, &song, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
}

TEST_EACH(the_title_is_found_whatever_the_file_is_called, LENGTH(writers))
{
    writers[_i]("song", " Twenty letters long");
    assert_title("song", "Twenty letters long");
    writers[_i]("untitled.x", "  ");
    assert_title("untitled.x", "untitled.x");
}

TEST_EACH(a_title_is_only_ever_text, LENGTH(writers))
{
    writers[_i]("song", "a\033[2Jb\n%s\xC2\x9B"
                        "c");
    assert_title("song", "a?[2Jb?%s?c");
    writers[_i]("song", "Caf\xE9 \x9B");
    assert_title("song", "Café ›");
    writers[_i]("song", "Café");
    assert_title("song", "Café");
}

TEST(other_files_are_refused_with_the_reason)
{
    write_file("notes.txt", "do re mi\n");
    write_file("empty.xm", "");
    ck_assert_int_eq(mkfifo("pipe.mod", 0600), 0);
    assert_refused("missing.mid", "No such file");
    assert_refused("notes.txt", "choose a .mid, .midi, .mod, .it, .s3m or .xm file");
    assert_refused("empty.xm", "damaged");
    assert_refused("pipe.mod", "not a regular file");
    ck_assert_int_eq(truncate("empty.xm", 300 << 20), 0);
    assert_refused("empty.xm", "too large");
}

TEST(a_midi_file_cut_anywhere_is_damaged)
{
    struct stat status;
    write_midi("cut.mid", "Title");
    ck_assert_int_eq(stat("cut.mid", &status), 0);
    for (off_t size = status.st_size - 1; size >= 0; size--) {
        ck_assert_int_eq(truncate("cut.mid", size), 0);
        assert_refused("cut.mid", "damaged");
    }
}

TEST(running_out_of_memory_is_an_error)
{
    write_mod("a.mod", "A");
    memory_fail_at(1);
    assert_refused("a.mod", "memory");
}

TEST(songs_are_known_by_their_extensions_in_any_case)
{
    ck_assert(song_has_extension("a.MID") && song_has_extension("a.midi") &&
              song_has_extension("b/a.Mod"));
    ck_assert(song_has_extension("a.it") && song_has_extension("a.s3m") &&
              song_has_extension("a.xm"));
    ck_assert(!song_has_extension("a.rle") && !song_has_extension("mod") &&
              !song_has_extension("a.mod/b"));
}
