/*
 * Every command ends with exactly one result, which reaches whoever asked, with no screen at all.
 */
#include "support/boards.h"
#include "support/harness.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/board/tools.h"
#include "tlife/commands/command.h"
#include "tlife/commands/run.h"

#include <stdio.h>

/* What a requester has received. */
typedef struct {
    int count;
    /* Its page and its JSON have been freed, but `json` has a copy of the text. */
    Result result;
    char json[1000];
} Received;

static void receive(void *context, const Request *request, Result *result)
{
    (void)request;
    Received *received = context;
    received->count++;
    received->result = *result;
    text_copy(received->json, sizeof received->json, buffer_text(&result->json.text));
}

static Editor *open_editor(const char *pattern)
{
    Error error;
    Editor *editor = editor_create(&error);
    assert_ok(editor && editor_open_local_board(editor, universe_for_test(pattern, 20, 20),
                                                &(BoardStart){.fit = false}, &error),
              error);
    return editor;
}

static void start(Editor *editor, const char *line, Received *received)
{
    received->count = 0;
    command_run_line(editor, line, "", (Requester){receive, received});
}

/* Runs a line to its end. What it returns is valid until the next call. */
static const Received *run(Editor *editor, const char *line)
{
    static Received received;
    start(editor, line, &received);
    board_settle(editor_mutable_board(editor), NEVER);
    ck_assert_msg(received.count == 1, "'%s' gave %d results", line, received.count);
    return &received;
}

static void run_ok(Editor *editor, const char *line)
{
    const Result *result = &run(editor, line)->result;
    ck_assert_msg(result->kind == RESULT_DONE, "%s: %s", line, result->error.message);
}

TEST(every_command_ends_once_whatever_its_argument)
{
    static const char *const arguments[] = {"", "1", "nonsense"};
    Editor *editor = open_editor("glider");
    for (size_t i = 0; command_at(i); i++) {
        for (size_t j = 0; j < LENGTH(arguments); j++) {
            char line[100];
            snprintf(line, sizeof line, "%s %s", command_at(i)->name, arguments[j]);
            const Result *result = &run(editor, line)->result;
            if (command_at(i)->flags & COMMAND_NEEDS_SCREEN)
                ck_assert_msg(result->kind == RESULT_FAILED, "'%s' ran without a screen", line);
        }
    }
    ck_assert(!board_snapshot(editor_board(editor))->playing);
    editor_destroy(editor);
}

TEST(a_failure_on_the_worlds_thread_reaches_the_requester_and_not_the_messages)
{
    Editor *editor = open_editor("glider");
    const Result *result = &run(editor, "undo")->result;
    ck_assert_int_eq(result->kind, RESULT_FAILED);
    ck_assert_str_eq(result->error.message, "nothing to undo");
    ck_assert_uint_eq(message_count_shown(editor_messages(editor)), 0);
    editor_destroy(editor);
}

TEST(commands_in_flight_together_each_get_their_own_result)
{
    static Received step, bad_open, info;
    Editor *editor = open_editor("glider");
    start(editor, "step 4", &step);
    start(editor, "open! no-such-file.rle", &bad_open);
    start(editor, "info", &info);
    ck_assert_int_eq(step.count + bad_open.count + info.count, 0);
    board_settle(editor_mutable_board(editor), NEVER);
    ck_assert(step.count == 1 && step.result.kind == RESULT_DONE);
    ck_assert(bad_open.count == 1 && bad_open.result.kind == RESULT_FAILED);
    assert_contains(bad_open.result.error.message, "no-such-file.rle");
    assert_contains(info.json, "{\"generation\":4,\"population\":5,");
    editor_destroy(editor);
}

TEST(a_question_from_the_worlds_thread_carries_the_request_that_answers_it)
{
    static Received answered;
    Editor *editor = open_editor("gosper");
    const Result asked = run(editor, "size 10x10")->result;
    ck_assert(asked.kind == RESULT_QUESTION && asked.question.kind == QUESTION_CONFIRM);
    assert_contains(asked.question.confirmation.text, "will be deleted");
    ck_assert_int_eq(board_snapshot(editor_board(editor))->boundary.kind, BOUNDARY_PLANE);

    command_run(editor, &asked.question.confirmation.yes, (Requester){receive, &answered});
    board_settle(editor_mutable_board(editor), NEVER);
    ck_assert_str_eq(answered.result.message, "The grid is now 10x10.");
    editor_destroy(editor);
}

TEST(a_jump_that_is_cancelled_or_whose_board_closes_ends_as_cancelled)
{
    static Received first, second;
    Editor *editor = open_editor(NULL);
    run_ok(editor, "size 300x300");
    run_ok(editor, "rule 34/34");
    run_ok(editor, "random");
    start(editor, "goto 1e15", &first);
    ck_assert(board_cancel(editor_mutable_board(editor)));
    board_settle(editor_mutable_board(editor), NEVER);
    ck_assert(first.count == 1 && first.result.error.kind == ERROR_CANCELLED);

    start(editor, "goto 1e15", &first);
    start(editor, "info", &second);
    editor_destroy(editor);
    ck_assert(first.count == 1 && first.result.error.kind == ERROR_CANCELLED);
    ck_assert(second.count == 1 && second.result.error.kind == ERROR_CANCELLED);
}

TEST(a_command_gives_one_result_whichever_allocation_fails)
{
    Editor *editor = open_editor("glider");
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        memory_fail_at(nth);
        const Received *received = run(editor, "info");
        has_failed = !memory_failure_pending();
        memory_fail_at(0);
        if (received->result.kind == RESULT_DONE)
            ck_assert(text_ends_with(received->json, "\"rng\":1}"));
        else
            ck_assert(has_failed && received->result.error.kind == ERROR_NO_MEMORY);
    }
    editor_destroy(editor);
}

static const struct {
    const char *line;
    Rect area;
} selections[] = {
    {"select 1,2,3,4", {1, 2, 4, 6}},
    {"select -3, -4, 1, 1", {-3, -4, -2, -3}},
    {"select 5,-100,100,101", {5, -10, 10, 1}},
    {"select 0,0,9223372036854775807,1", {0, 0, 10, 1}},
};

TEST_EACH(select_takes_a_rectangle_and_keeps_it_on_the_grid, LENGTH(selections))
{
    Editor *editor = open_editor(NULL);
    run_ok(editor, selections[_i].line);
    ck_assert(rect_equal(board_selection(editor_board(editor)).area, selections[_i].area));
    editor_destroy(editor);
}

static const char *const bad_selections[][2] = {
    {"select 1,2,3", "takes [all|none|X,Y,W,H]"},
    {"select 1,2,3,4,5", "takes"},
    {"select 1,2,3,x", "takes"},
    {"select 0,0,99999999999999999999,1", "takes"},
    {"select 1,2,0,4", "at least 1"},
    {"select 1,2,3,-4", "at least 1"},
    {"select 10,0,5,5", "outside the grid"},
    {"select 9223372036854775807,0,5,5", "outside the grid"},
};

TEST_EACH(a_bad_rectangle_leaves_the_selection_alone, LENGTH(bad_selections))
{
    Editor *editor = open_editor(NULL);
    run_ok(editor, selections[0].line);
    const Result *result = &run(editor, bad_selections[_i][0])->result;
    ck_assert_int_eq(result->kind, RESULT_FAILED);
    assert_contains(result->error.message, bad_selections[_i][1]);
    ck_assert(rect_equal(board_selection(editor_board(editor)).area, selections[0].area));
    editor_destroy(editor);
}

TEST(settings_that_are_changed_in_quick_succession_all_take_effect)
{
    static Received rain, interval, first_toggle, second_toggle;
    Editor *editor = open_editor(NULL);
    start(editor, "rain 3", &rain);
    start(editor, "interval 7", &interval);
    start(editor, "auto-pause", &first_toggle);
    start(editor, "auto-pause", &second_toggle);
    board_settle(editor_mutable_board(editor), NEVER);
    const Snapshot *snapshot = board_snapshot(editor_board(editor));
    ck_assert(snapshot->rain.count == 3 && snapshot->rain.interval == 7);
    assert_contains(first_toggle.result.message, "Auto-pause on");
    assert_contains(second_toggle.result.message, "Auto-pause off");
    editor_destroy(editor);
}
