/* The old output file survives when `tlife run` runs out of memory, is killed, or cannot write. */
#include "support/shell.h"

#include "cli/arguments.h"
#include "support/resource_limits.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = 20,
    /*
     * An exit status that tlife never gives. It means that the failing allocation was not reached.
     */
    UNDISTURBED = 64
};

/* Calls `prepare` in a child process and runs tlife there. Returns the status from waitpid(). */
static int run_after(void (*prepare)(void), uint64_t failing_allocation, const char *line)
{
    const int messages = open("messages", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const pid_t child = fork();
    if (child == 0) {
        char text[200], *words[MOST_WORDS + 1] = {0};
        int count = 0;
        text_copy(text, sizeof text, line);
        for (char *rest = text; rest && count < MOST_WORDS;)
            words[count++] = strsep(&rest, " ");
        const Subcommand *subcommand;
        Options options;
        Error error;
        dup2(messages, STDERR_FILENO);
        assert_ok(arguments_parse(count, words, &subcommand, &options, &error), error);
        if (prepare)
            prepare();
        memory_fail_at(failing_allocation);
        const int status = (int)subcommand->run(&options);
        _exit(status + (memory_failure_pending() ? UNDISTURBED : 0));
    }
    close(messages);
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return status;
}

static bool file_has(const char *path, const char *part)
{
    char *text = read_file(path);
    const bool has = strstr(text, part);
    free(text);
    return has;
}

static const char *const runs[] = {
    "tlife run in.rle -g 9 -f rle -o out --engine tiles",
    "tlife run in.rle -g 9 -f mc -o out --engine hashlife",
    "tlife run in.rle -g 9 -f grd -o out -s 9x9 -b torus --rain 1 --rng 1",
};

TEST_EACH(after_a_failed_allocation_the_file_is_new_or_else_old_with_a_message, LENGTH(runs))
{
    write_file("in.rle", "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n");
    ck_assert_int_eq(run_after(NULL, 0, runs[_i]), 0);
    char *expected = read_file("out");
    int status = 0, failures = 0;
    for (uint64_t nth = 1; WEXITSTATUS(status) != UNDISTURBED; nth++) {
        write_file("out", "old");
        status = run_after(NULL, nth, runs[_i]);
        const bool failed = WEXITSTATUS(status) == STATUS_FAILED;
        char *text = read_file("out");
        ck_assert_msg(WIFEXITED(status) && strcmp(text, failed ? "old" : expected) == 0 &&
                          failed == file_has("messages", "memory"),
                      "allocation %d: status %#x:\n%s", (int)nth, status, text);
        failures += failed;
        free(text);
    }
    ck_assert_int_gt(failures, 10);
    ck_assert_str_eq(output_of("ls -A | grep tmp || :"), "");
    free(expected);
}

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

static void die_in_mid_save(void)
{
    limit_file_size(50000);
    signal(SIGXFSZ, die);
}

TEST(a_kill_in_mid_save_leaves_the_old_file)
{
    write_file("a.rle", "old");
    const int status = run_after(die_in_mid_save, 0, "tlife run -s 500x500 --random .5 -o a.rle");
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    ck_assert_str_eq(output_of("cat a.rle"), "old");
}

TEST(a_read_only_folder_leaves_the_old_file)
{
    write_file("a.rle", "old");
    write_file("messages", "");
    ck_assert(chmod("a.rle", 0666) == 0 && chmod("messages", 0666) == 0);
    limit_folder(true);
    const int status = run_after(NULL, 0, "tlife run -s 9x9 --rain 1 -g 1e18 -o a.rle");
    limit_folder(false);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == STATUS_FAILED);
    ck_assert(file_has("messages", "cannot save a.rle: Permission denied"));
    ck_assert_str_eq(output_of("cat a.rle"), "old");
}

TEST(a_pipe_that_closes_in_mid_pattern_is_reported)
{
    const Outcome outcome = shell("(tlife run -s 2000x2000 --random .5; echo $? >&2) | head -n 1");
    assert_contains(outcome.err, "Broken pipe\n1\n");
    shell("tlife run -s 2000x2000 --random .5 -g 1 -o /dev/stdout | head -n 1");
    ck_assert_str_eq(output_of("ls"), "");
}
