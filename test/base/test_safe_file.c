/* Tests that a save leaves either the old file or the new one, whatever goes wrong. */
#include "support/harness.h"
#include "support/resource_limits.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/safe_file.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_file_is(const char *path, const char *expected)
{
    char *text = read_file(path);
    ck_assert_str_eq(text, expected);
    free(text);
}

static void assert_no_temporary_file(void)
{
    glob_t found;
    ck_assert_int_eq(glob(".tlife-*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

static bool write_text(FILE *stream, void *context, Error *error)
{
    (void)error;
    fputs(*(const char **)context, stream);
    return true;
}

static bool save_text(const char *path, const char *text, Error *error)
{
    return safe_file_write(path, write_text, &text, error);
}

TEST(a_save_keeps_permissions_and_follows_links)
{
    Error error;
    struct stat status;
    write_file("real/a.grd", "old");
    ck_assert(chmod("real/a.grd", 0640) == 0 && symlink("a.grd", "real/b.grd") == 0 &&
              symlink("real/b.grd", "link.grd") == 0);
    assert_ok(save_text("link.grd", "new", &error), error);
    assert_file_is("real/a.grd", "new");
    ck_assert(stat("real/a.grd", &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert(lstat("link.grd", &status) == 0 && S_ISLNK(status.st_mode));
}

TEST(a_full_disk_leaves_the_old_file)
{
    static char large[200000];
    memset(large, 'x', sizeof large - 1);
    Error error;
    write_file("a.grd", "old");
    limit_file_size(100000);
    const bool saved = save_text("a.grd", large, &error);
    limit_file_size(0);
    ck_assert(!saved);
    ck_assert_str_eq(error.message, "cannot save a.grd: File too large");
    assert_file_is("a.grd", "old");
    assert_no_temporary_file();
}

TEST(a_read_only_folder_is_reported)
{
    Error error;
    write_file("a.grd", "old");
    ck_assert(chmod("a.grd", 0666) == 0);
    limit_folder(true);
    const bool saved = save_text("a.grd", "new", &error);
    limit_folder(false);
    ck_assert(!saved);
    ck_assert_str_eq(error.message, "cannot save a.grd: Permission denied");
    assert_file_is("a.grd", "old");
}

static bool write_half_and_die(FILE *stream, void *context, Error *error)
{
    (void)context, (void)error;
    fputs("ne", stream);
    fflush(stream);
    return raise(SIGKILL) == 0;
}

static bool has_unnamed_files(void)
{
#ifdef O_TMPFILE
    const int file = open(".", O_TMPFILE | O_WRONLY, 0600);
    return file >= 0 && close(file) == 0 && path_exists("/proc/self/fd");
#else
    return false;
#endif
}

TEST(a_kill_in_the_middle_leaves_the_old_file_and_no_temporary_one)
{
    Error error;
    write_file("a.grd", "old");
    const pid_t child = fork();
    if (child == 0)
        _exit(safe_file_write("a.grd", write_half_and_die, NULL, &error));
    int status;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_file_is("a.grd", "old");
    if (has_unnamed_files())
        assert_no_temporary_file();
}

TEST(a_descriptor_is_written_at_its_own_position)
{
    static const char *const folders[] = {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd",
                                          "fds"};
    ck_assert_int_eq(symlink("/dev/fd", "fds"), 0);
    for (size_t i = 0; i < LENGTH(folders); i++) {
        if (!path_is_folder(folders[i]))
            continue;
        Error error;
        Path path;
        const int descriptor = open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        assert_ok(path_format(&path, &error, "%s/%d", folders[i], descriptor), error);
        ck_assert(safe_file_is_stream(path.text) && write(descriptor, "a", 1) == 1);
        assert_ok(save_text(path.text, "b", &error), error);
        ck_assert(write(descriptor, "c", 1) == 1 && close(descriptor) == 0);
        assert_file_is("log", "abc");
    }
    ck_assert(!safe_file_is_stream("log") && !safe_file_is_stream("1"));
}

TEST(a_descriptor_of_another_process_is_appended_to)
{
    if (!path_is_folder("/proc/self/fd"))
        return;
    Error error;
    Path path;
    write_file("log", "old");
    const int descriptor = open("log", O_WRONLY);
    assert_ok(path_format(&path, &error, "/proc/%d/fd/%d", (int)getpid(), descriptor), error);
    const pid_t child = fork();
    if (child == 0)
        _exit(close(descriptor) != 0 || !save_text(path.text, " new", &error));
    int status;
    ck_assert(waitpid(child, &status, 0) == child && status == 0 && close(descriptor) == 0);
    assert_file_is("log", "old new");
}

TEST(a_descriptor_that_tlife_opened_for_itself_is_refused)
{
    Error error;
    Path path;
    const int descriptor = open("lock", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    assert_ok(path_format(&path, &error, "/dev/fd/%d", descriptor), error);
    ck_assert(!save_text(path.text, "new", &error) && close(descriptor) == 0);
    assert_file_is("lock", "");
}

TEST(a_check_leaves_nothing_behind)
{
    Error error;
    write_file("old.grd", "old");
    assert_ok(safe_file_check("old.grd", &error) && safe_file_check("new.grd", &error), error);
    assert_file_is("old.grd", "old");
    ck_assert(!path_exists("new.grd"));
    assert_no_temporary_file();
}

TEST(a_new_file_never_takes_a_name_that_is_in_use)
{
    Error error;
    Path path;
    const char *text = "new";
    write_file("a.mc", "old");
    ck_assert_int_eq(symlink("nowhere", "a-2.mc"), 0);
    assert_ok(safe_file_write_new("a", "mc", write_text, &text, &path, &error), error);
    ck_assert_str_eq(path.text, "a-3.mc");
    assert_file_is("a-3.mc", "new");
    assert_file_is("a.mc", "old");
}
