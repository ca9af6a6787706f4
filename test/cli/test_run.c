/* tlife run: what it writes, and how it stops. */
#include "support/shell.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* A run that never ends soon, because the rain keeps any engine from skipping ahead. */
#define ENDLESS "run -s 64x64 -b torus --random 0.4 --rain 2 --rng 5 -g 1e18"

TEST(a_pattern_goes_to_standard_output_as_rle)
{
    ck_assert_str_eq(output_of("echo 'bo$2bo$3o!' | tlife run - -s 40x20 -g 4"),
                     "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23:P40,20\nbo$2bo$3o!\n");
}

TEST(stats_are_one_line_of_json)
{
    ck_assert_str_eq(
        output_of(
            "tlife run glider -s 40x20 -b torus -g 4 --stats --engine dense --kernel portable"),
        "{\"generation\":4,\"population\":5,\"rule\":\"B3/S23\",\"boundary\":\"torus\","
        "\"size\":[40,20],\"box\":[0,0,3,3],\"engine\":\"dense\",\"kernel\":\"portable\"}\n");
}

TEST(statistics_are_exact_however_large)
{
    assert_contains(output_of("tlife run glider -g 1e18 --stats"),
                    "\"box\":[249999999999999999,249999999999999999,3,3]");
    /* Max has ((t + 19)^2 + 463) / 4 cells but for a constant, which is past 2^64 here. */
    assert_contains(output_of("tlife run max -g 2^40 --stats"), "\"population\":3022314549");
}

TEST(every_gives_the_first_line_each_kth_and_the_last)
{
    ck_assert_str_eq(
        output_of("tlife run blinker -g 10 --every 4 --stats | cut -d, -f1"),
        "{\"generation\":0\n{\"generation\":4\n{\"generation\":8\n{\"generation\":10\n");
}

TEST(stats_leave_the_file_to_be_written)
{
    assert_contains(output_of("tlife run r-pentomino -g 1103 --stats -o r.rle"), ":116,");
    assert_contains(output_of("tlife run r.rle --stats"),
                    "\"generation\":1103,\"population\":116,");
}

static const char *const formats[] = {"grd", "rle", "cells", "life105", "life106", "mc", "matrix"};

TEST_EACH(each_text_format_is_read_back, LENGTH(formats))
{
    assert_contains(shell("tlife run lwss -f %s | tlife run -", formats[_i]).out,
                    "\no2bo$4bo$o3bo$b4o!\n");
}

TEST(the_format_option_overrides_the_extension)
{
    ck_assert_str_eq(output_of("tlife run blinker -s 3x3 -f neighbours -o a.rle && cat a.rle"),
                     "2 3 2\n1 2 1\n2 3 2\n");
    assert_contains(output_of("tlife run blinker -o -"), "\n3o!\n");
}

TEST(a_bad_file_is_named_with_its_line)
{
    write_file("bad.txt", "0 1 0\n0 7 0\n0 1 0\n");
    assert_refused("run bad.txt", 1, "tlife: bad.txt:2: ");
}

TEST(a_bounded_b0_rle_warns_both_ways)
{
    assert_contains(shell("tlife run -s 4x4 -r B0/S8 -g 1 -o b0.rle").err, "Golly");
    assert_contains(shell("tlife run b0.rle --stats").err, "Golly");
}

TEST(a_grid_for_cells_that_are_stored_inverted_warns)
{
    for (int generation = 1; generation <= 2; generation++) {
        const Outcome outcome =
            shell("tlife run glider -r B03/S23 -g %d | tlife run - -s 20x20 --stats", generation);
        ck_assert_int_eq(strstr(outcome.err, "are stored inverted") != NULL, generation == 1);
    }
}

TEST(a_still_life_code_that_was_cut_off_is_refused)
{
    const Outcome outcome = shell("tlife run xs14_g88m95");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "it encodes 10 cells");
}

TEST(rain_does_not_depend_on_engine_threads_or_pauses)
{
    output_of("rain() { tlife run --rain 3 --interval 7 --rng 9 \"$@\"; }; "
              "rain acorn -s 90x70 -b torus -g 200 --engine dense --threads 2 >whole.rle && "
              "rain acorn -s 90x70 -b torus -g 90 --engine hashlife | "
              "rain - -g 110 --engine tiles --kernel portable | cmp - whole.rle");
}

static const struct {
    const char *format, *signature, *package;
    bool is_built;
} pictures[] = {{"png", "PNG", "libpng", HAVE_PNG}, {"gif", "GIF89a", "cgif", HAVE_GIF}};

TEST_EACH(pictures_take_a_cell_size_and_a_theme, LENGTH(pictures))
{
    const char *format = pictures[_i].format;
    if (!pictures[_i].is_built) {
        const Outcome outcome = shell("tlife " ENDLESS " -o a.%s", format);
        ck_assert_int_eq(outcome.status, 1);
        assert_contains(outcome.err, pictures[_i].package);
        return;
    }
    assert_contains(output_of("tlife run glider -g 8 -f %s | tee a | head -c 6", format),
                    pictures[_i].signature);
    output_of("draw() { tlife run glider -g 8 -f %s \"$@\"; }; draw -o same && cmp a same && "
              "draw --cell-size 3 -o b && ! cmp a b && draw --theme amber -o c && ! cmp a c",
              format);

    ShellJob job;
    char arguments[64];
    snprintf(arguments, sizeof arguments, "run glider -f %s", format);
    job_start(&job, arguments, true);
    ck_assert_int_eq(job_finish(&job), 2);
    assert_contains(job.seen, "terminal");
}

#if HAVE_GIF
TEST(a_gif_has_a_frame_every_k_generations)
{
    /* Each frame has one extension block, "21 F9 04", that holds its delay in hundredths. */
    ck_assert_str_eq(
        output_of("tlife run glider -g 9 --every 2 --delay 70 -f gif | od -An -v -tx1 | "
                  "tr -s ' \\n' ' ' | grep -o '21 f9 04 .. 07 00' | grep -c ."),
        "6\n");
    assert_refused("run glider -g 1e6 --every 2 -o a.gif", 2, "--every must be at least 101");
}
#endif

TEST(a_file_that_cannot_be_written_is_refused_before_the_run)
{
    assert_refused(ENDLESS " -o nowhere/a.rle", 1, "nowhere/a.rle");
    assert_refused(ENDLESS " -f rle -o .", 1, "directory");
    assert_refused(ENDLESS " -o /dev/stdin", 1, "descriptor 0 is not open for writing");
    assert_refused(ENDLESS " -o /dev/fd/9 9>&-", 1, "descriptor 9 is not open for writing");
    output_of("ln -s nowhere/a.rle link.rle && ln -s loop.rle loop.rle && touch file");
    assert_refused(ENDLESS " -o link.rle", 1, "link.rle: No such file");
    assert_refused(ENDLESS " -o loop.rle", 1, "loop.rle: ");
    assert_refused(ENDLESS " -o file/a.rle", 1, "Not a directory");
    assert_refused(ENDLESS " -o $(printf %0300d 0).rle", 1, "too long");
    assert_refused("run nothing -o a.rle", 1, "nothing");
    ck_assert_str_eq(output_of("ls -A | grep 'rle\\|tmp'"), "link.rle\nloop.rle\n");
}

TEST(a_descriptor_is_written_through)
{
    static const char *const lines[] = {
        "-o /dev/stdout", "-o /dev/stderr 2>&1",         "-o /dev/fd/7 7>&1",
        "-o link.rle",    "-f none -c 'save! link.rle'",
    };
    write_file("in.rle", "o!");
    for (size_t i = 0; i < LENGTH(lines); i++) {
        output_of("ln -sf /dev/stdout link.rle && echo old >log && tlife run in.rle >>log %s && "
                  "(echo old; tlife run in.rle) | cmp - log",
                  lines[i]);
        output_of("(echo a; tlife run in.rle %s; echo b) >log && "
                  "(echo a; tlife run in.rle; echo b) | cmp - log",
                  lines[i]);
    }
}

static const char *const small_formats[] = {"rle",     "cells",  "life105",
                                            "life106", "matrix", "neighbours"};

TEST_EACH(a_result_too_large_for_its_format_is_kept_in_another, LENGTH(small_formats))
{
    write_file("x.out", "old");
    write_file("x.gen1000000.mc", "other");
    const Outcome outcome =
        shell("tlife run max -g 1e6 --engine hashlife -f %s -o x.out", small_formats[_i]);
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(outcome.out, "");
    assert_contains(outcome.err,
                    "x.out was not written; the pattern was saved as x.gen1000000-2.mc\n");
    ck_assert_str_eq(output_of("cat x.out x.gen1000000.mc; ls x.*"),
                     "oldotherx.gen1000000-2.mc\nx.gen1000000.mc\nx.out\n");
    output_of("tlife run max -g 1e6 --engine hashlife -f mc | cmp - x.gen1000000-2.mc");
}

TEST(a_result_too_large_for_standard_output_is_kept_in_a_file)
{
    assert_refused("run max -g 1e6 --engine hashlife", 1, "saved as tlife.gen1000000.mc");
    assert_refused("run max -g 1e6 --engine hashlife -o /dev/stdout", 1,
                   "saved as tlife.gen1000000-2.mc");
}

TEST(a_result_that_macrocell_cannot_hold_is_kept_as_rle)
{
    write_file("top.rle", "#CXRLE Pos=0,-4611686018427387904\nx = 1, y = 1\no!\n");
    assert_refused("run top.rle -o x.mc", 1, "saved as x.gen0.rle");
    ck_assert_str_eq(output_of("ls x.*"), "x.gen0.rle\n");
}

TEST(a_full_disk_is_reported_and_the_old_file_kept)
{
    if (path_exists("/dev/full")) {
        assert_refused("run glider >/dev/full", 1, "No space left");
        assert_refused("list >/dev/full", 1, "standard output");
    }
    write_file("a.rle", "old");
    const Outcome outcome = shell("ulimit -f 1; tlife run -s 200x200 --random .5 -o a.rle");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "a.rle: File too large");
    ck_assert_str_eq(output_of("cat a.rle; ls -A | grep tmp || :"), "old");
}

TEST(a_closed_pipe_ends_the_run)
{
    const Outcome outcome = shell("(tlife " ENDLESS " --stats --every 1; echo $? >&2) | head -n 1");
    assert_contains(outcome.err, "standard output: Broken pipe\n1\n");
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

TEST_EACH(a_signal_saves_the_generation_reached_beside_the_file, LENGTH(stop_signals))
{
    write_file("out/a.rle", "old");
    signal(stop_signals[_i], SIG_DFL);
    ShellJob job;
    job_start(&job, ENDLESS " --stats --every 1000 -o out/a.rle", false);
    job_await(&job, "\"generation\":1000,");
    kill(job.pid, stop_signals[_i]);
    ck_assert_int_eq(job_finish(&job), 128 + stop_signals[_i]);
    assert_contains(job.seen, "out/a.gen");
    ck_assert_str_eq(output_of("cat out/a.rle"), "old");
    output_of("n=$(ls out | sed -n 's/^a.gen\\(.*\\).rle$/\\1/p') && [ $n -ge 1000 ] && "
              "tlife " ENDLESS " -g $n | cmp - out/a.gen$n.rle");
}

TEST(under_nohup_a_hangup_is_ignored)
{
    void (*const before)(int) = signal(SIGHUP, SIG_IGN);
    ShellJob job;
    job_start(&job, ENDLESS " -c info -c 'goto 1e15' -o a.rle", false);
    signal(SIGHUP, before);
    job_await(&job, "\"generation\":0,");
    kill(job.pid, SIGHUP);
    kill(job.pid, SIGTERM);
    ck_assert_int_eq(job_finish(&job), 143);
    assert_contains(output_of("tlife run a.gen*.rle --stats"), "\"size\":[64,64]");
}

TEST(the_pattern_is_kept_when_nobody_reads_the_statistics_any_more)
{
    shell("tlife " ENDLESS " --stats --every 1 -o a.rle 2>&1 | head -n 1");
    assert_contains(output_of("tlife run a.gen*.rle --stats"), "\"size\":[64,64]");
}

TEST(progress_shows_on_a_terminal_and_is_wiped)
{
    ShellJob job;
    job_start(&job, ENDLESS, true);
    job_await(&job, " of 1,000,000,000,000,000,000 (0%)");
    kill(job.pid, SIGINT);
    ck_assert_int_eq(job_finish(&job), 130);
    assert_contains(job.seen, "  \rtlife: interrupted at generation");
    assert_contains(output_of("tlife run tlife.gen*.rle --stats"), "\"size\":[64,64]");
}

TEST(at_a_limit_the_pattern_is_kept)
{
    write_file("edge.rle", "#CXRLE Pos=4611686018427387800,0\nx = 3, y = 3\nbo$2bo$3o!\n");
    assert_refused("run edge.rle -g 1e6 -o a.rle", 1, "a.gen");
    ck_assert(!path_exists("a.rle"));
    assert_contains(output_of("tlife run a.gen*.rle --stats"), "\"population\":5,");
}
