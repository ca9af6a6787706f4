/* The editor's commands without a screen: `tlife run -c`. */
#include "support/shell.h"

#include "tlife/base/memory.h"
#include "tlife/base/path.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

TEST(a_glider_is_turned_stepped_and_saved)
{
    ck_assert_str_eq(
        output_of("tlife run glider -c 'select all' -c 'rotate right' -c 'step 8' -o out.grd"), "");
    assert_contains(output_of("tlife identify --json out.grd"), "\"dx\":-1,\"dy\":1,");
    assert_contains(output_of("tlife run out.grd --stats"), "\"box\":[-3,1,3,3]");
}

static const char *const results[][2] = {
    {"-c 'select 0,0,3,1' -c invert -g 1", "x = 1, y = 3, rule = B3/S23\no$o$o!\n"},
    {"-c 'cursor 5,5' -c toggle --command 'right 2' -command=toggle",
     "Pos=5,5 Gen=0\nx = 3, y = 1,"},
    {"-c 'open gosper' -c 'select -18,-4,2,9' -c crop", "\n2o$2o!\n"},
    {"block -c 'stamp block' -c 'cursor 10,0' -c place", "\n2o8b2o$2o8b2o!\n"},
    {"blinker -c 'set rule highlife' -c 'size 8x6' -c 'boundary torus'", "rule = B36/S23:T8,6\n"},
    {"blinker -r 23/36 -c 'stamp! block' -c 'cursor 9,9' -c place", "rule = B36/S23\n"},
    {"glider -c 'step 40' -c 'back 36' -c 'step 100' -c undo --stats", "{\"generation\":4,"},
    {"glider -c 'goto 1e12' -g 4 --stats", "{\"generation\":1000000000004,"},
    {"-c 'seed r-pentomino' --stats", "{\"generation\":0,\"population\":5,"},
    {"glider -c 'engine hashlife' -g 4 --stats", "\"engine\":\"hashlife\""},
    {"-c 'scale 1:16' -c right -c toggle", "Pos=1,0 "},
    {"glider -c '' -c 'name Mine' -c 'scale 1:4' -c fit", "#N Mine\n"},
};

TEST_EACH(the_lines_run_in_order_before_the_generations, LENGTH(results))
{
    assert_contains(output_of("tlife run %s", results[_i][0]), results[_i][1]);
}

static const char *const starts[] = {"acorn --rain 2",
                                     "-s 30x20 --random 0.3 --rain 5 --interval 3",
                                     "gosper -s 60x60 -b plane --rain 4"};

TEST_EACH(step_gives_the_same_cells_as_generations, LENGTH(starts))
{
    char *wanted = memory_copy_text(output_of("tlife run %s --rng 7 -g 60", starts[_i]));
    ck_assert_str_eq(output_of("tlife run %s --rng 7 -c 'step 25' -g 35", starts[_i]), wanted);
    free(wanted);
}

TEST(identify_prints_the_line_that_the_subcommand_does)
{
    char *wanted = memory_copy_text(output_of("tlife identify --json r-pentomino"));
    ck_assert_str_eq(output_of("tlife run r-pentomino -c identify -f none"), wanted);
    free(wanted);
    assert_contains(output_of("tlife run gosper -c 'select -18,-4,2,9' -c identify -f none"),
                    "\"apgcode\":\"xs4_33\"");
}

TEST(info_prints_one_line_with_its_text_escaped)
{
    write_file("a.rle", "#N Say \"hi\"\n#C C:\\life\n#C two\nx = 3, y = 1\n3o!\n");
    const char *out = output_of("tlife run a.rle --rng 5 -c step -c info -f none");
    assert_contains(out, "{\"generation\":1,\"population\":3,\"rule\":\"B3/S23\",");
    assert_contains(out,
                    "\"name\":\"Say \\\"hi\\\"\",\"comments\":\"C:\\\\life\\ntwo\\n\",\"file\":\"");
    assert_contains(out, "a.rle\",\"rng\":5}\n");
    ck_assert_ptr_eq(strchr(out, '\n'), out + strlen(out) - 1);
}

static const char *const failures[][2] = {
    {"glider -c stpe", "-c 'stpe': unknown command 'stpe'; did you mean 'step'?"},
    {"glider -c 'rotate right'", "nothing is selected; use 'select all'"},
    {"glider -c 'step x'", "-c 'step x': "},
    {"glider -c undo", "nothing to undo"},
    {"glider -c 'open missing.rle'", "missing.rle"},
    {"gosper -c 'size 5x5'", "will be deleted. Continue? To skip this question, write 'size!'"},
    {"glider -c toggle -c 'open block'", "write 'open!'"},
    {"glider -c toggle -c step -c 'save a.rle'",
     "use 'save-start a.rle' for the starting pattern, or 'save-now a.rle'"},
    {"glider -r 23/36 -c 'stamp block'", "Switch to that rule?"},
    {"glider -c goto", "missing argument; use 'goto [GENERATION]"},
    {"glider -c rule", "missing argument"},
    {"glider -c play", "'play' works only in the editor"},
    {"glider -c 'host 0'", "works only in the editor"},
    {"glider -c 'boundary torus'", "needs a size"},
    {"glider -c random", "need a size"},
};

TEST_EACH(a_failure_or_a_question_stops_the_run_and_nothing_is_written, LENGTH(failures))
{
    const Outcome outcome = shell("tlife run %s -c 'save! late.rle' -o out.rle", failures[_i][0]);
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, failures[_i][1]);
    ck_assert_str_eq(output_of("find . -name '*.rle'"), "");
}

TEST(a_file_is_overwritten_only_with_an_exclamation_mark)
{
    write_file("a.rle", "o!\n");
    assert_refused("run block -c 'save a.rle' -f none", 1, "a.rle already exists");
    ck_assert_str_eq(output_of("cat a.rle"), "o!\n");
    ck_assert_str_eq(output_of("tlife run block -c 'save! a.rle' -f none"), "");
    assert_contains(output_of("cat a.rle"), "2o$2o!");
}

TEST(warnings_go_to_standard_error_and_the_run_goes_on)
{
    const Outcome outcome = shell("tlife run block -r 23/36 -c 'save! a.cells' -c 'stamp! block'");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.err, "warning: the cells format cannot hold the rule");
    assert_contains(outcome.err, "warning: the pasted cells were not placed");
    assert_contains(outcome.out, "2o$2o!");
}

TEST(quit_ends_the_run_and_the_users_own_files_are_left_alone)
{
    write_file(".config/tlife/config", "rule 23/36\nnonsense\n");
    assert_contains(output_of("tlife run -c toggle"), "rule = B3/S23\n");
    ck_assert_str_eq(output_of("tlife run glider -c toggle -c 'quit!' -c nonsense"), "");
    ck_assert(!path_exists(".local"));
}

TEST(a_jump_that_reaches_a_limit_keeps_what_was_reached)
{
    write_file("late.rle", "#CXRLE Pos=0,0 Gen=999999999999999990\nx = 3, y = 1\n3o!\n");
    assert_refused("run late.rle -c 'step 100' -o out.rle", 1, "saved as out.gen");
    assert_contains(output_of("tlife run out.gen*.rle --stats"),
                    "\"generation\":1000000000000000000,");
}

#if HAVE_PNG

TEST(a_report_is_not_mixed_with_an_image_and_a_saved_image_takes_the_theme)
{
    assert_refused("run glider -c info -f png", 1, "add '-o FILE'");
    output_of("tlife run glider --theme amber -o a.png");
    output_of("tlife run glider --theme amber -c 'save b.png' -f none && cmp a.png b.png");
}

#endif

TEST(format_none_writes_no_pattern)
{
    ck_assert_str_eq(output_of("tlife run glider -g 4 -f none"), "");
    assert_contains(output_of("tlife run glider -g 4 -f none --stats"), "\"generation\":4,");
    assert_refused("run glider -f none -o a.rle", 2, "--output cannot be used");
}

TEST(ctrl_c_during_a_command_keeps_what_was_reached)
{
    ShellJob job;
    job_start(&job, "run -s 300x300 -r 34/34 --random 0.3 -c 'goto 1e15' -o out.rle", true);
    job_await(&job, "of 1,000,000,000,000,000");
    kill(job.pid, SIGINT);
    ck_assert_int_eq(job_finish(&job), 130);
    assert_contains(job.seen, "was saved as out.gen");
    ck_assert(!path_exists("out.rle"));
}

TEST(a_script_may_revert_after_saving_a_later_generation_and_then_open)
{
    assert_contains(output_of("tlife run glider -c toggle -c step -c 'save-now a.rle' -c revert -c "
                              "'open block' --stats"),
                    "\"population\":4,");
}
