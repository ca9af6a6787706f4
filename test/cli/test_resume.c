/* A census that is interrupted or killed, and then resumed. */
#include "support/shell.h"

#if HAVE_OPENSSL
#include "cli/arguments.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 20 };

/* Starts a census that saves its log after every few soups, with its output in the file "out". */
static pid_t start_census(const char *line)
{
    const pid_t child = fork();
    if (child != 0)
        return child;
    char text[200], *words[MOST_WORDS + 1] = {0};
    int count = 0;
    text_copy(text, sizeof text, line);
    for (char *rest = text; rest && count < MOST_WORDS;)
        words[count++] = strsep(&rest, " ");
    const int out = open("out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(out, STDOUT_FILENO);
    dup2(out, STDERR_FILENO);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    console_open();
    const Subcommand *subcommand;
    Options options;
    Error error;
    assert_ok(arguments_parse(count, words, &subcommand, &options, &error), error);
    options.checkpoint_interval = 2 * MILLISECOND;
    _exit((int)subcommand->run(&options));
}

/* Returns 0 if there is no log yet. */
static unsigned long soups_in(const char *path)
{
    if (!path_exists(path))
        return 0;
    char *log = read_file(path);
    assert_contains(log, "@NUM_SOUPS ");
    const unsigned long soups =
        strtoul(strstr(log, "@NUM_SOUPS ") + strlen("@NUM_SOUPS "), NULL, 10);
    free(log);
    return soups;
}

/* Signals the census once its log has some soups, and returns the status as a shell gives it. */
static int stop_census(pid_t child, const char *path, int number)
{
    while (soups_in(path) < 30)
        poll(NULL, 0, 1);
    int status;
    ck_assert(kill(child, number) == 0 && waitpid(child, &status, 0) == child);
    ck_assert(WIFEXITED(status) || number == SIGKILL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};

TEST_EACH(a_resumed_census_gives_the_same_log, LENGTH(stop_signals))
{
    const pid_t child = start_census("tlife census --root t --soups 1e12 --threads 3 -o a.log");
    ck_assert_int_eq(stop_census(child, "a.log", stop_signals[_i]), 128 + stop_signals[_i]);
    const unsigned long soups = soups_in("a.log") + 40;
    if (stop_signals[_i] != SIGKILL)
        assert_contains(output_of("cat out"), "run the same command with --resume");
    output_of("tlife census --root t --soups %lu --threads 1 -o a.log --resume && "
              "tlife census --root t --soups %lu | cmp - a.log",
              soups, soups);
}

TEST(a_shard_resumes_from_its_own_first_soup)
{
    /* Shard 3/6 is the first half of shard 2/3. */
    output_of(
        "census() { tlife census --root t --soups 120 \"$@\"; }; census --shard 3/6 -o a.log && "
        "census --shard 2/3 -o a.log --resume && census --shard 2/3 | cmp - a.log");
}

TEST(without_a_log_it_starts_and_without_a_root_it_takes_that_of_the_log)
{
    output_of("tlife census --root t --soups 0 -o 0.log && : >empty.log && "
              "for log in 0.log empty.log none.log; do "
              "tlife census --root t --soups 5 -o $log --resume && tlife census --soups 9 -o $log "
              "--resume && "
              "tlife census --root t --soups 9 | cmp - $log || exit; done");
}

TEST(a_complete_log_is_neither_run_nor_written_again)
{
    write_file("a.log",
               "@ROOT t\r\n@RULE B3/S23\r\n@NUM_SOUPS 1000000000000\r\n@SOUPS 0-999999999999\r\n");
    output_of(
        "cp a.log copy && tlife census --root t --soups 1e12 -o a.log --resume && cmp a.log copy");
}

static const char *const wrong_logs[][2] = {
    {"tlife census --root u --soups 5", "its root is 'u', not 't'"},
    {"tlife census --root t --soups 5 -r B38/S23", "its rule is B38/S23, not B3/S23"},
    {"tlife census --root t --soups 9 --shard 1/3", "it has soups 0-2, but this run covers 3-5"},
    {"tlife census --root t --soups 6 --shard 3/3", "it has soups 4-5, but this run covers 3-5"},
    {"tlife census --root t --soups 7 --shard 2/2", "it has soups 3-6, but this run covers 3-5"},
    {"printf '@ROOT t\n@RULE b3s23\n@NUM_SOUPS 2\n@SOUPS 3,5\n'", "gaps"},
    {"tlife census --root t --soups 4 --shard 4/4 | sed '$d'", "no sample soups"},
    {"tlife run glider", "a.log:1: "},
};

TEST_EACH(another_log_is_refused_and_left_as_it_is, LENGTH(wrong_logs))
{
    output_of("%s >a.log && cp a.log copy", wrong_logs[_i][0]);
    assert_refused("census --root t --soups 9 --shard 2/3 -o a.log --resume", 1, wrong_logs[_i][1]);
    output_of("cmp a.log copy");
}

TEST(a_log_that_can_no_longer_be_saved_is_printed)
{
    write_file("folder/other", "");
    const pid_t child = start_census("tlife census --root t --soups 1e12 -o folder/a.log");
    while (!path_exists("folder/a.log"))
        poll(NULL, 0, 1);
    ck_assert_int_eq(rename("folder", "moved"), 0);
    output_of("until grep -q 'warning: cannot save folder/a.log' out; do :; done");
    int status;
    ck_assert(kill(child, SIGTERM) == 0 && waitpid(child, &status, 0) == child);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    output_of("grep -v '^tlife: ' out | tlife census --merge -");
}

TEST(when_the_terminal_closes_the_log_goes_to_a_new_file)
{
    signal(SIGHUP, SIG_DFL);
    write_file("tlife-census.log", "other");
    ShellJob job;
    job_start(&job, "census --root t --soups 1e12 --threads 1", true);
    job_await(&job, " days left");
    close(job.output);
    int status;
    ck_assert(kill(job.pid, SIGHUP) == 0 && waitpid(job.pid, &status, 0) == job.pid);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 129);
    ck_assert_uint_gt(soups_in("tlife-census-2.log"), 0);
    ck_assert_str_eq(output_of("cat tlife-census.log"), "other");
}

/*
 * This stands in for tlife, and runs it. The first time that shard 1 runs, it is made endless and
 * then sent SIGTERM. The test holds however many soups it has done by then, even none.
 */
static const char interrupting_tlife[] =
    "#!/bin/sh\n"
    "echo \"$*\" | grep -o ' [0-9]/3' >>started\n"
    "case $* in *' 1/3'*) if mkdir interrupted 2>/dev/null; then\n"
    "    \"$TLIFE\" \"$@\" --soups 1e12 --threads 1 & sleep 0.03; kill $!; wait $! 2>/dev/null; "
    "exit\n"
    "fi; esac\n"
    "exec \"$TLIFE\" \"$@\"\n";

/* Writes the manual's example that begins with `program` to the file "recipe", but for 3 shards. */
static void prepare_recipe(const char *program, unsigned long soups)
{
    write_file("bin/tlife", interrupting_tlife);
    output_of("chmod +x bin/* && sed -n '/^%s -/,/--merge/p' '%s/man/tlife-analysis.1' | "
              "sed 's/\\\\e/\\\\/; s/a,b/:/; s/100/3/g; s/1e9/%lu/' >recipe",
              program, source_root(), soups);
}

#define RUN_RECIPE "PATH=$PWD/bin:$PATH sh recipe"

TEST(the_recipe_for_gnu_parallel_redoes_only_the_interrupted_shard)
{
    if (shell("parallel --version | grep GNU").status != 0) {
        puts("GNU parallel is not installed, so that form of census was not tried");
        return;
    }
    prepare_recipe("parallel", 60);
    const Outcome interrupted = shell(RUN_RECIPE);
    ck_assert(interrupted.status != 0 && !interrupted.out[0]);
    ck_assert_int_eq(shell(RUN_RECIPE " >merged").status, 0);
    ck_assert_str_eq(output_of("cat started"), " 1/3\n 2/3\n 3/3\n 1/3\n");
    output_of("tlife census --root mine --soups 60 | cmp - merged");
}

TEST(the_recipe_for_slurm_continues_from_the_logs)
{
    /* This runs its last argument for each task in turn. A failure cancels the other tasks. */
    write_file("bin/sbatch", "#!/bin/sh\nfor line; do :; done\nfor task in 1 2 3; do\n"
                             "SLURM_ARRAY_TASK_ID=$task sh -c \"$line\" || exit\ndone\n");
    prepare_recipe("sbatch", 60);
    const Outcome interrupted = shell(RUN_RECIPE);
    ck_assert(interrupted.status == 143 && !interrupted.out[0]);

    /* The census must be large enough for shard 1 to have soups left. */
    const unsigned long soups = 3 * (soups_in("1.log") + 10);
    prepare_recipe("sbatch", soups);
    output_of(RUN_RECIPE " >merged && tlife census --root mine --soups %lu | cmp - merged", soups);
    output_of("ln 2.log finished && " RUN_RECIPE " | cmp - merged && [ 2.log -ef finished ]");
}

#endif
