/* The chords that changes on the board give. */
#include "snapshots.h"

#include "support/driver.h"
#include "support/wide_rule.h"

#include <math.h>

#define ORIGIN ((Point){0, 0})
#define ACROSS ".../ooo/"
#define UPRIGHT ".o./.o./.o./"

static Chord chord_of(const char *from, const char *to, Point corner)
{
    Snapshot before = snapshot_of(from, corner, 0), after = snapshot_of(to, corner, 1);
    const Chord chord = notes_between(&before, &after);
    snapshot_free(&before);
    snapshot_free(&after);
    return chord;
}

static bool is_same(Chord a, Chord b)
{
    bool same = a.count == b.count;
    for (int i = 0; i < a.count && same; i++)
        same = a.tones[i].frequency == b.tones[i].frequency &&
               a.tones[i].loudness == b.tones[i].loudness && a.tones[i].pan == b.tones[i].pan;
    return same;
}

static Tone melody_of(Chord chord)
{
    ck_assert_int_ge(chord.count, 2);
    return chord.tones[chord.count - 1];
}

/* The chord of the editor's next generation. */
static Chord step(Driver *driver)
{
    Snapshot before = {0};
    snapshot_copy_stats(&before, driver_snapshot(driver));
    ck_assert(sample_copy(&before.cells, &driver_snapshot(driver)->cells));
    driver_type(driver, "n");
    const Chord chord = notes_between(&before, driver_snapshot(driver));
    snapshot_free(&before);
    return chord;
}

TEST(a_still_or_empty_board_is_quiet)
{
    ck_assert_int_eq(chord_of("oo/oo/", "oo/oo/", ORIGIN).count, 0);
    ck_assert_int_eq(chord_of("", "", ORIGIN).count, 0);
    ck_assert_int_eq(chord_of("o/", "", ORIGIN).count, 0);
}

TEST(a_blinker_plays_e3_under_g5_and_d5_by_turns)
{
    const Chord rising = chord_of(ACROSS, UPRIGHT, ORIGIN),
                lying = chord_of(UPRIGHT, ACROSS, ORIGIN);
    ck_assert_int_eq(rising.count, 2);
    ck_assert_double_eq_tol(rising.tones[0].frequency, 164.81, 0.01);
    ck_assert_double_eq_tol(melody_of(rising).frequency, 783.99, 0.01);
    ck_assert_double_eq_tol(melody_of(lying).frequency, 587.33, 0.01);
}

TEST(where_a_pattern_lies_makes_no_difference)
{
    ck_assert(
        is_same(chord_of(ACROSS, UPRIGHT, ORIGIN), chord_of(ACROSS, UPRIGHT, (Point){-13, 7})));
}

TEST(the_melody_comes_from_where_the_births_are)
{
    const char *before = ".o..../o....o/....../....../o....o/.o..../";
    const Tone top_left = melody_of(chord_of(before, "oo..../o....o///o....o/.o..../", ORIGIN));
    const Tone low_right = melody_of(chord_of(before, ".o..../o....o///o....o/.o...o/", ORIGIN));
    ck_assert(top_left.frequency > low_right.frequency);
    ck_assert(top_left.pan < -0.5 && low_right.pan > 0.5);
}

TEST(a_change_out_of_sight_plays_the_bass_alone)
{
    Snapshot before = snapshot_of("oo/oo/", ORIGIN, 0), after = snapshot_of("oo/oo/", ORIGIN, 1);
    after.population = (Population)1 << 100;
    ck_assert_int_eq(notes_between(&before, &after).count, 1);
    snapshot_free(&before);
    snapshot_free(&after);
}

TEST(scrolling_and_zooming_a_still_board_is_quiet)
{
    Driver *driver = driver_open("block");
    Snapshot before = snapshot_of("", ORIGIN, 0);
    Sample cells = before.cells;
    before = *driver_snapshot(driver);
    ck_assert(sample_copy(&cells, &driver_snapshot(driver)->cells));
    before.cells = cells;
    static const char *const moves[] = {"5lz", "[", "[[[[", "]]]]]]"};
    for (size_t i = 0; i < 4; i++) {
        driver_type(driver, moves[i]);
        ck_assert_int_eq(notes_between(&before, driver_snapshot(driver)).count, 0);
    }
    sample_free(&cells);
    driver_close(driver);
}

TEST(an_oscillator_makes_a_loop)
{
    enum { PERIOD = 15 };
    Driver *driver = driver_open("pentadecathlon");
    Chord first[PERIOD];
    int changes = 0;
    for (int i = 0; i < PERIOD; i++) {
        first[i] = step(driver);
        changes += i > 0 && !is_same(first[i], first[i - 1]);
    }
    ck_assert_int_ge(changes, PERIOD / 2);
    for (int i = 0; i < PERIOD; i++)
        ck_assert(is_same(step(driver), first[i]));
    driver_close(driver);
}

TEST(a_torus_sounds_the_same_across_its_seam_and_only_once)
{
    const Point two_turns_away = {-20, -20};
    Snapshot before = snapshot_of("/ooo.......ooo/", two_turns_away, 0);
    Snapshot after = snapshot_of(".o.........o/.o.........o/.o.........o/", two_turns_away, 1);
    after.boundary = (Boundary){.kind = BOUNDARY_TORUS, .width = 10, .height = 10};
    after.population = 3;
    after.box = (Rect){1, 0, 2, 3};
    ck_assert(is_same(notes_between(&before, &after), chord_of(ACROSS, UPRIGHT, ORIGIN)));
    snapshot_free(&before);
    snapshot_free(&after);
}

TEST_EACH(every_tone_of_a_long_life_is_on_the_scale, 2)
{
    Driver *driver = driver_open("r-pentomino");
    driver_type(driver, _i ? ":scale 1:4\n" : "");
    unsigned heard = 0;
    for (int generation = 0; generation < 150; generation++) {
        const Chord chord = step(driver);
        for (int i = 0; i < chord.count; i++) {
            const double semitones = 12 * log2(chord.tones[i].frequency / 130.8128);
            if (fabs(semitones - round(semitones)) > 0.001 || semitones < -0.5 || semitones > 36.5)
                ck_abort_msg("%f Hz", chord.tones[i].frequency);
            heard |= 1U << lround(semitones) % 12;
        }
    }
    ck_assert_uint_eq(heard, 1 << 0 | 1 << 2 | 1 << 4 | 1 << 7 | 1 << 9);
    driver_close(driver);
}

TEST(a_cell_that_comes_alive_on_a_mark_is_a_birth)
{
    Snapshot before = snapshot_of(ACROSS, ORIGIN, 0), after = snapshot_of(UPRIGHT, ORIGIN, 1);
    const Chord unmarked = notes_between(&before, &after);
    before.rule = after.rule = wide_rule();
    /* This is the cell (1, 0), which is born. */
    sample_row(&before.cells, 20)[21] = WIDE_MARK;
    ck_assert(is_same(notes_between(&before, &after), unmarked));
    snapshot_free(&before);
    snapshot_free(&after);
}
