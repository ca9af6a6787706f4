/* Tests the list of changes behind undo: its memory budget, and finding where to replay from. */
#include "worlds.h"

#include "tlife/base/memory.h"
#include "world/history.h"

#include <inttypes.h>
#include <stdio.h>

static History history = {.budget = UINT64_MAX};

static void add_change(ChangeKind kind, const char *label, uint64_t generation)
{
    Change change = {kind, label, .state.document = document_of(GLIDER, "life", "")};
    change.state.document.generation = generation;
    ck_assert(history_reserve(&history));
    history_update_size(&history, history_add(&history, change), pattern_empty());
}

/*
 * The checkpoint's rain has the generation as its count, so that tests can tell where it is from.
 */
static void add_checkpoint(uint64_t generation, bool changes_rain)
{
    Pattern *cells = cells_from_picture("ooo", (Point){0, 0});
    const Checkpoint checkpoint = {.cells = cells,
                                   .generation = generation,
                                   .rain.count = generation,
                                   .changes_rain = changes_rain};
    ck_assert(history_add_checkpoint(&history, checkpoint));
    pattern_release(cells);
}

/* Lists the labels, each with the generations of its checkpoints. Undone changes follow a '|'. */
static const char *listing(void)
{
    static Buffer text;
    buffer_clear(&text);
    for (size_t i = 0; i < history.count; i++) {
        const Change *change = &history.changes[i];
        buffer_printf(&text, "%s%s%s", i ? " " : "", i == history.done ? "| " : "", change->label);
        for (size_t n = 0; n < change->checkpoint_count; n++)
            buffer_printf(&text, ":%" PRIu64, change->checkpoints[n].generation);
    }
    return buffer_text(&text);
}

/* Sets a budget that is one byte too small, and returns what history_trim() does. */
static bool trim_one_byte(void)
{
    history.budget = history.bytes - 1;
    return history_trim(&history);
}

TEST(a_new_change_replaces_the_undone_ones_and_their_memory)
{
    ck_assert_ptr_null(history_latest(&history));
    add_change(CHANGE_EDIT, "a", 0);
    const uint64_t one_change = history.bytes;
    add_change(CHANGE_RUN, "b", 0);
    add_checkpoint(5, false);
    add_change(CHANGE_EDIT, "c", 9);
    history.done = 1;
    ck_assert_str_eq(history_latest(&history)->label, "a");
    add_change(CHANGE_EDIT, "d", 0);
    ck_assert_str_eq(listing(), "a d");
    ck_assert_uint_eq(history.bytes, 2 * one_change);
    history_free(&history);
}

TEST(cells_that_a_change_shares_with_the_present_are_not_counted)
{
    add_change(CHANGE_EDIT, "a", 0);
    const uint64_t unshared = history.bytes;
    Change *change = history_latest(&history);
    const Pattern *cells = change->state.document.cells;
    history_update_size(&history, change, cells);
    ck_assert_uint_eq(history.bytes, unshared - pattern_bytes(cells));
    history_free(&history);
}

TEST(a_history_that_just_fits_is_left_alone)
{
    add_change(CHANGE_EDIT, "a", 0);
    add_change(CHANGE_RUN, "b", 0);
    add_checkpoint(5, false);
    history.budget = history.bytes;
    ck_assert(!history_trim(&history));
    ck_assert_str_eq(listing(), "a b:5");
    history_free(&history);
}

TEST(every_second_optional_checkpoint_goes_before_any_change)
{
    add_change(CHANGE_EDIT, "a", 0);
    add_change(CHANGE_RUN, "b", 0);
    for (uint64_t generation = 1; generation <= 6; generation++)
        add_checkpoint(generation, generation == 3);
    ck_assert(!trim_one_byte());
    ck_assert_str_eq(listing(), "a b:2:3:5");
    ck_assert(!trim_one_byte());
    ck_assert_str_eq(listing(), "a b:3:5");
    ck_assert(!trim_one_byte());
    ck_assert_str_eq(listing(), "a b:3");
    ck_assert(trim_one_byte());
    ck_assert_str_eq(listing(), "b:3");
    history_free(&history);
}

TEST(the_oldest_changes_go_first_and_then_the_last_to_be_redone)
{
    static const char *const labels[] = {"a", "b", "c", "d", "e"};
    static const char *const expected[] = {"b c | d e", "c | d e", "c | d"};
    for (size_t i = 0; i < LENGTH(labels); i++)
        add_change(CHANGE_EDIT, labels[i], 0);
    history.done = 3;
    for (size_t i = 0; i < LENGTH(expected); i++) {
        ck_assert(trim_one_byte());
        ck_assert_str_eq(listing(), expected[i]);
    }
    history.budget = 0;
    ck_assert(!history_trim(&history));
    ck_assert_str_eq(listing(), "c | d");
    history_free(&history);
}

/* Returns the run, the generation to reach and the one to replay from, such as "a 7 from 5". */
static const char *found_for(uint64_t generation)
{
    static char text[64];
    Checkpoint from;
    const Change *run = history_find(&history, &generation, &from);
    if (!run)
        return "none";
    snprintf(text, sizeof text, "%s %" PRIu64 " from %" PRIu64, run->label, generation,
             from.generation);
    return text;
}

TEST(a_run_that_is_too_large_begins_later_with_the_cells_and_rain_of_that_time)
{
    add_change(CHANGE_RUN, "a", 0);
    add_checkpoint(10, true);
    add_checkpoint(20, true);
    ck_assert(trim_one_byte());
    ck_assert_str_eq(listing(), "a:20");
    ck_assert_uint_le(history.bytes, history.budget);
    uint64_t generation = 3;
    Checkpoint from;
    ck_assert_ptr_nonnull(history_find(&history, &generation, &from));
    ck_assert(generation == 10 && from.generation == 10 && from.rain.count == 10);
    ck_assert_str_eq(picture_of(from.cells), "ooo");
    history_free(&history);
}

TEST(replay_starts_from_the_nearest_earlier_checkpoint)
{
    add_change(CHANGE_RUN, "a", 2);
    add_checkpoint(10, false);
    add_checkpoint(20, false);
    add_change(CHANGE_EDIT, "b", 30);
    add_change(CHANGE_RUN, "c", 30);
    ck_assert_str_eq(found_for(0), "a 2 from 2");
    ck_assert_str_eq(found_for(9), "a 9 from 2");
    ck_assert_str_eq(found_for(10), "a 10 from 10");
    ck_assert_str_eq(found_for(29), "a 29 from 20");
    ck_assert_str_eq(found_for(30), "c 30 from 30");
    history_free(&history);
}

TEST(the_latest_applied_run_through_a_generation_is_replayed)
{
    add_change(CHANGE_RUN, "a", 0);
    add_change(CHANGE_RUN, "b", 20);
    add_change(CHANGE_EDIT, "back", 50);
    add_change(CHANGE_RUN, "c", 10);
    ck_assert_str_eq(found_for(25), "c 25 from 10");
    ck_assert_str_eq(found_for(5), "a 5 from 0");
    history.done = 2;
    ck_assert_str_eq(found_for(25), "b 25 from 20");
    history_free(&history);
}

TEST(no_run_before_a_restart_is_replayed)
{
    add_change(CHANGE_RUN, "a", 0);
    add_change(CHANGE_RESTART, "open", 50);
    ck_assert_str_eq(found_for(5), "none");
    add_change(CHANGE_RUN, "b", 40);
    ck_assert_str_eq(found_for(5), "b 40 from 40");
    history_free(&history);
}

TEST(a_checkpoint_that_runs_out_of_memory_is_not_added)
{
    add_change(CHANGE_RUN, "a", 0);
    const uint64_t bytes = history.bytes;
    memory_fail_at(1);
    ck_assert(!history_add_checkpoint(&history, (Checkpoint){.cells = pattern_empty()}));
    ck_assert_str_eq(listing(), "a");
    ck_assert_uint_eq(history.bytes, bytes);
    history_free(&history);
}
