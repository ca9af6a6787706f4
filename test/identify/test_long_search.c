/* Tests identify() on patterns that take too long to be checked at every generation. */
#include "support/analysis.h"

#include "tlife/base/memory.h"
#include "tlife/life/velocity.h"

#include <math.h>
#include <stdio.h>

enum { NEAR = 100, FAR = 1000000100 };

static Document glider_aimed_at(const char *target, Point offset, int64_t distance)
{
    Document document = open_document(".", NULL);
    add_to_document(&document, GLIDER, SYMMETRY_NONE, (Point){0, 0});
    add_to_document(&document, target, SYMMETRY_NONE,
                    (Point){distance + offset.x, distance + offset.y});
    return document;
}

/* The lanes give a death, a moved block, a honey farm and a pi. */
TEST_EACH(a_distant_collision_ends_as_a_near_one_does, 4)
{
    const Point lane = {2 * _i - 3, 0};
    const Identification *result = identification_of(glider_aimed_at("oo/oo", lane, NEAR), 0);
    const Identification near = *result;
    char census[256];
    snprintf(census, sizeof census, "%s", object_counts_text(&result->census));

    result = identification_of(glider_aimed_at("oo/oo", lane, FAR), 0);
    ck_assert_int_eq(result->kind, near.kind);
    ck_assert_uint_eq(result->lifespan, near.lifespan + 4 * (uint64_t)(FAR - NEAR));
    ck_assert(result->final_population == near.final_population);
    ck_assert_uint_eq(result->period, near.period);
    ck_assert_str_eq(object_counts_text(&result->census), census);
    ck_assert(result->has_skipped_generations);
}

TEST(the_range_of_the_population_is_completed_where_that_is_cheap)
{
    const Population highest =
        identification_of(glider_aimed_at("ooo", (Point){0, 0}, NEAR), 0)->max_population;
    const Identification *result =
        identification_of(glider_aimed_at("ooo", (Point){0, 0}, NEAR + 9000), 0);
    ck_assert(result->lifespan > 36000 && !result->has_skipped_generations);
    ck_assert(result->max_population == highest);
}

TEST(a_budget_is_not_exceeded_by_skipping)
{
    const Identification *result =
        identification_of(glider_aimed_at("oo/oo", (Point){0, 0}, 20000), 39999);
    ck_assert(result->kind == KIND_UNKNOWN && result->generations_run == 39999);
    ck_assert(result->final_population == 9);
    ck_assert_str_eq(result->growth.name, "bounded");
}

TEST(a_long_period_is_found_by_long_steps)
{
    /* The spaceship is back after 4 * 401 generations, and the others have periods 14 and 3. */
    Document document = open_document(".", "life:T401,40");
    add_to_document(&document, "lwss", SYMMETRY_NONE, (Point){0, 0});
    add_to_document(&document, "tumbler", SYMMETRY_NONE, (Point){100, -14});
    add_to_document(&document, "pulsar", SYMMETRY_NONE, (Point){150, -13});
    const Identification *result = identification_of(document, 0);
    ck_assert(result->kind == KIND_OSCILLATOR);
    ck_assert_uint_eq(result->period, (uint64_t)4 * 401 * 7 * 3);
}

TEST(a_pattern_that_is_still_growing_when_skipping_begins_may_fill_its_grid)
{
    const Identification *result =
        identification_of(open_document("o", "B1/S012345678:P66000,1"), 0);
    ck_assert(result->kind == KIND_SETTLES && result->final_population == 66000);
    ck_assert_uint_eq(result->lifespan, 33000);
}

TEST(a_budget_that_is_enough_for_stepping_is_enough)
{
    /* The spaceship is back after 4 * 1201 generations, and the tumbler has period 14. */
    Document document = open_document(".", "life:T1201,40");
    add_to_document(&document, "lwss", SYMMETRY_NONE, (Point){0, 0});
    add_to_document(&document, "tumbler", SYMMETRY_NONE, (Point){100, -14});
    const Identification *result = identification_of(document, (uint64_t)4 * 1201 * 7);
    ck_assert(result->kind == KIND_OSCILLATOR && result->growth.name == NULL);
    ck_assert_uint_eq(result->period, (uint64_t)4 * 1201 * 7);
}

static Document collection(void)
{
    static const char *const objects[] = {"pulsar", "figure-eight", "tumbler", "pentadecathlon",
                                          "block"};
    Document document = open_document(".", NULL);
    for (size_t i = 0; i < LENGTH(objects); i++)
        add_to_document(&document, objects[i], SYMMETRY_NONE, (Point){25 * (int64_t)i, 0});
    return document;
}

TEST(a_collection_is_taken_apart_long_before_it_repeats)
{
    const Identification *result = identification_of(collection(), 200);
    ck_assert(result->kind == KIND_OSCILLATOR && result->period == 840);
    ck_assert_uint_eq(object_counts_total(&result->census), 5);
}

TEST_EACH(a_spaceship_counts_only_if_it_is_leaving_the_collection, 2)
{
    Document document = collection();
    add_to_document(&document, GLIDER, SYMMETRY_NONE, _i ? (Point){-200, -200} : (Point){50, 50});
    const Identification *result = identification_of(document, 200);
    ck_assert_int_eq(result->kind, _i ? KIND_UNKNOWN : KIND_SETTLES);
    ck_assert_uint_eq(result->period, _i ? 0 : 840);
}

TEST(oscillators_that_will_touch_are_not_taken_apart)
{
    /* Every pair of phases of the two comes round within 120 generations. */
    for (int64_t gap = 10; gap < 16; gap++) {
        Document document = open_document("pentadecathlon", NULL), later;
        add_to_document(&document, "figure-eight", SYMMETRY_NONE, (Point){gap, 1});
        ck_assert(document_copy(&later, &document, &(Error){0}));
        advance_document(&later, 120);
        const bool repeats = pattern_equal(later.cells, document.cells);
        document_free(&later);
        ck_assert_int_eq(identification_of(document, 100)->kind == KIND_OSCILLATOR && !repeats, 0);
    }
}

TEST(a_joint_period_may_have_any_number_of_digits)
{
    static const int primes[] = {3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61};
    Document document = open_document(".", "WireWorld");
    PatternBuilder *loops = builder_create();
    /* A signal goes round each loop in twice that prime. */
    for (size_t i = 0; i < LENGTH(primes); i++) {
        const int64_t y = 6 * (int64_t)i;
        builder_add_cell(loops, (Point){0, y + 1}, 2);
        builder_add_cell(loops, (Point){1, y}, 1);
        builder_add_run(loops, (Point){2, y}, (uint64_t)primes[i] - 2, 3);
        builder_add_cell(loops, (Point){primes[i], y + 1}, 3);
        builder_add_run(loops, (Point){1, y + 2}, (uint64_t)primes[i] - 1, 3);
    }
    pattern_replace(&document.cells, builder_finish(loops));
    const Identification *result = identification_of(document, 400);
    ck_assert(result->kind == KIND_OSCILLATOR && result->period == UINT64_MAX);
    ck_assert_str_eq(identification_period_text(result), "117288381359406970983270");
}

static const char *emissions_text(const Identification *result)
{
    static char text[512];
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < result->emissions.count; i++) {
        const Emission *emission = &result->emissions.items[i];
        const char *direction = direction_name(emission->shift);
        length += (size_t)snprintf(text + length, sizeof text - length, "[%s; %s; %d]",
                                   object_counts_text(&emission->objects),
                                   direction ? direction : "still", (int)emission->period);
    }
    return text;
}

static const char *const sources[][3] = {
    {"gosper", NULL, "[1 xq4_153; south-east; 30]"},
    {"simkin", NULL, "[1 xq4_153; north-west; 120]"},
    {"space-rake", NULL, "[1 xq4_153; north-east; 20]"},
    {"blinker-puffer", NULL, "[1 xp2_7; still; 8]"},
    {"puffer", NULL, "[4 xp2_7, 1 xs14_39e0e93; still; 128]"},
    {"ten-cell-growth", NULL, "[8 xs4_33; still; 288]"},
    {"oo/.ooo/.o.oo/...ooo/...oo/.o.o/.ooo/oo", "12345/3", "[; still; 12]"},
};

TEST_EACH(what_a_source_emits_is_listed, LENGTH(sources))
{
    const Document document = open_document(sources[_i][0], sources[_i][1]);
    ck_assert_str_eq(emissions_text(identification_of(document, 0)), sources[_i][2]);
}

TEST(each_stream_has_its_own_period)
{
    Document document = open_document("gosper", NULL);
    add_to_document(&document, "simkin", SYMMETRY_NONE, (Point){-60, -60});
    const Identification *result = identification_of(document, 0);
    ck_assert(result->kind == KIND_GUN && result->period == 120);
    assert_contains(emissions_text(result), sources[0][2]);
    assert_contains(emissions_text(result), sources[1][2]);
}

TEST(parallel_streams_are_one_batch)
{
    Document document = open_document("gosper", NULL);
    advance_document(&document, 15);
    add_to_document(&document, "gosper", SYMMETRY_NONE, (Point){60, 0});
    ck_assert_str_eq(emissions_text(identification_of(document, 0)), "[2 xq4_153; south-east; 30]");
}

/* A distant collision keeps the proof from succeeding until every generation is no longer run. */
TEST_EACH(a_source_is_proved_after_a_long_wait, 2)
{
    static const struct {
        size_t source;
        Point collision;
        uint64_t period;
    } cases[] = {{0, {-30, -30}, 30}, {2, {-100, 300}, 20}};
    Document document = open_document(sources[cases[_i].source][0], NULL);
    const Point at = cases[_i].collision;
    add_to_document(&document, "oo/oo", SYMMETRY_NONE, at);
    add_to_document(&document, GLIDER, SYMMETRY_NONE, (Point){at.x - 9001, at.y - 9000});
    const Identification *result = identification_of(document, 0);
    ck_assert(result->has_skipped_generations);
    ck_assert_uint_eq(result->period, cases[_i].period);
    ck_assert_str_eq(emissions_text(result), sources[cases[_i].source][2]);
}

TEST(a_spacefiller_is_estimated_to_be_quadratic)
{
    const Identification *result = identification_of(open_document("max", NULL), 600);
    ck_assert_int_eq(result->kind, KIND_UNKNOWN);
    ck_assert_str_eq(result->growth.name, "quadratic");
}

TEST_EACH(growth_is_estimated_whatever_the_starting_size_and_the_oscillation, 6)
{
    static const char *const names[] = {"bounded", "logarithmic", "sublinear",
                                        "linear",  "superlinear", "quadratic"};
    PopulationPeaks peaks = {0};
    for (uint64_t time = 1, root = 1, bits = 1; time < 50000 << 8; time += 1 + time / 1000) {
        while ((root + 1) * (root + 1) <= time)
            root++;
        bits += time >> bits;
        const uint64_t gains[] = {0, 100 * bits, 40 * root, time, time * root, time * time};
        population_peaks_add(&peaks, time, 1000 + time % 7 + gains[_i]);
    }
    ck_assert_str_eq(growth_estimate(&peaks).name, names[_i]);
}

/* As in a long search, the first generations are all seen, and then one in each doubling. */
static GrowthEstimate estimate_by_leaps(uint64_t period, uint64_t burst, uint64_t gain, int leaps)
{
    PopulationPeaks peaks = {0};
    for (uint64_t time = 1; time <= UINT64_C(512) << leaps; time += time < 512 ? 1 : time)
        population_peaks_add(&peaks, time,
                             50 + time * 37 % period + (time < 100 ? burst : gain * time));
    return growth_estimate(&peaks);
}

TEST(an_oscillation_that_is_seen_in_few_phases_is_not_taken_for_growth)
{
    static const uint64_t periods[] = {14, 30, 46, 59, 177};
    for (size_t i = 0; i < LENGTH(periods); i++)
        for (int leaps = 1; leaps < 40; leaps++) {
            const char *name = estimate_by_leaps(periods[i], 0, 0, leaps).name;
            ck_assert(name ? strcmp(name, "bounded") == 0 : leaps < 9);
        }
}

TEST(steady_growth_is_seen_below_the_peak_of_an_early_burst)
{
    ck_assert_str_eq(estimate_by_leaps(30, 100000000, 1, 10).name, "linear");
}

/* The figures are those of a large rake: it varies by thousands of cells, and emits few gliders. */
TEST(slow_growth_under_a_large_oscillation_is_not_misjudged)
{
    enum { PERIOD = 6108 };
    PopulationPeaks peaks = {0};
    for (uint64_t time = 1; time < UINT64_C(1) << 32; time += time < 20000 ? 1 : time / 3) {
        population_peaks_add(&peaks, time, 15500 + time * 37 % PERIOD + time / PERIOD * 5);
        const GrowthEstimate estimate = growth_estimate(&peaks);
        ck_assert_msg(!estimate.name || fabs(estimate.exponent - 1) < 0.5, "%s at %g",
                      estimate.name, (double)time);
    }
    ck_assert_str_eq(growth_estimate(&peaks).name, "linear");
}

TEST_EACH(part_of_the_first_period_of_a_gun_gives_no_estimate, 3)
{
    const Identification *result =
        identification_of(open_document(sources[0][0], NULL), 8U * (uint64_t)(_i + 1));
    ck_assert_int_eq(result->kind, KIND_UNKNOWN);
    ck_assert_ptr_null(result->growth.name);
}

TEST(running_out_of_memory_while_skipping_gives_an_error_and_never_a_wrong_answer)
{
    Document document = collection();
    const IdentifyOptions options = {.engine.threads = 1, .has_budget = true, .budget = 100};
    bool injected = true;
    for (uint64_t nth = 1; injected; nth += 1 + nth / 4) {
        Identification result;
        Error error;
        memory_fail_at(nth);
        const bool done = identify(&document, &options, &result, &error);
        injected = !memory_failure_pending();
        memory_fail_at(0);
        ck_assert(done ? result.period == 840 : error.kind == ERROR_NO_MEMORY);
        identification_free(&result);
    }
    document_free(&document);
}
