/* Tests soups, running a census, and reading, writing and merging its logs. */
#include "support/analysis.h"

#include "support/wide_rule.h"
#include "tlife/base/memory.h"
#include "tlife/census/census.h"

#include <stdlib.h>

static Error error;

#define HEAD "@ROOT r\n@RULE b3s23\n@SYMMETRY C1\n"
#define TOTALS "@NUM_SOUPS 3\n@NUM_OBJECTS 5\n"
#define TABLE "\n@CENSUS TABLE\nxs4_33 3\nxp2_7 2\n"
#define SAMPLES "\n@SAMPLE_SOUPIDS\nxs4_33 0 7\nxp2_7 1\n"
#define LOG HEAD TOTALS "@SOUPS 0-1,7-7\n" TABLE SAMPLES

#define APGSEARCH_HEAD(root) \
    "token\n@VERSION v5.43-ll2.5.9\n@MD5 0f\n@ROOT " root "\n@RULE b3s23\n@SYMMETRY C1\n"
#define APGSEARCH_LOG(root) \
    APGSEARCH_HEAD(root) TOTALS TABLE "\n@TOP 100\n2 17\n\n@SAMPLE_SOUPIDS\nxs4_33 2 0\nxp2_7 1\n"

static bool read_log(Census *census, const char *text)
{
    write_file("log", text);
    FILE *stream = fopen("log", "r");
    const bool was_read = census_read(census, stream, "log", &error);
    fclose(stream);
    return was_read;
}

/* Returns the census's log, which is valid until the next call, and frees the census. */
static const char *log_of(Census *census)
{
    static char *text;
    FILE *stream = fopen("log", "w");
    census_write(census, NULL, stream);
    fclose(stream);
    census_free(census);
    free(text);
    return text = read_file("log");
}

TEST(a_log_is_written_as_it_was_read)
{
    Census census;
    assert_ok(read_log(&census, LOG), error);
    ck_assert_str_eq(log_of(&census), LOG);
}

static const char *const bad_logs[][2] = {
    {"", "log: no @ROOT"},
    {"x = 3, y = 3\n", "log:1: not a valid line of a census log"},
    {HEAD TOTALS TABLE, "no @SOUPS"},
    {HEAD TOTALS "@SOUPS 0-5\n" TABLE, "@NUM_SOUPS is 3, but @SOUPS has 6"},
    {HEAD TOTALS "@SOUPS 0-1,1\n" TABLE, "log:6: soups 1-1 would be counted twice"},
    {HEAD TOTALS "@SOUPS 2-0\n" TABLE, "ends before it begins"},
    {HEAD TOTALS "@SOUPS 0-2\n@CENSUS TABLE\nxs4_33 3\n", "@NUM_OBJECTS is 5, but the table has 3"},
    {HEAD TOTALS "@SOUPS 0-2\n" TABLE "xp2_7 1\n", "listed twice"},
    {HEAD TOTALS "@SOUPS 0-2\n" TABLE "\033[2J 1\n", "not a valid line"},
    {LOG "xs4_33 1", "unterminated line"},
    {LOG "xs5_253 1\n", "not in the table"},
    {LOG LOG, "a second log"},
    {LOG "xs4_33 1:0\n", "log:15: "},
    {"token\n" LOG, "log:1: not a valid line"},
    {"@OTHER_ROOT s\n" LOG, "@ROOT must come before"},
    {APGSEARCH_HEAD("r") TABLE, "no @NUM_SOUPS"},
    {APGSEARCH_HEAD("r") "@NUM_SOUPS 3\n@NUM_OBJECTS 6\n" TABLE, "but the table has 5"},
    {HEAD "@SYMMETRY G1\n", "log:4: unknown symmetry 'G1'"},
};

TEST_EACH(a_damaged_log_is_refused, LENGTH(bad_logs))
{
    Census census;
    ck_assert(!read_log(&census, bad_logs[_i][0]));
    assert_contains(error.message, bad_logs[_i][1]);
    census_free(&census);
}

TEST(merging_adds_counts_and_joins_ranges)
{
    Census census, other;
    assert_ok(read_log(&census, LOG), error);
    assert_ok(read_log(&other, HEAD "@NUM_SOUPS 5\n@NUM_OBJECTS 4\n@SOUPS 2-6\n"
                                    "@CENSUS TABLE\nxp2_7 4\n@SAMPLE_SOUPIDS\nxp2_7 3\n"),
              error);
    assert_ok(census_merge(&census, &other, &error), error);
    ck_assert(!census_merge(&census, &other, &error));
    assert_contains(error.message, "soups 2-6 would be counted twice");
    census_free(&other);
    ck_assert_str_eq(log_of(&census), HEAD "@NUM_SOUPS 8\n@NUM_OBJECTS 9\n@SOUPS 0-7\n\n"
                                           "@CENSUS TABLE\nxp2_7 6\nxs4_33 3\n\n"
                                           "@SAMPLE_SOUPIDS\nxp2_7 1 3\nxs4_33 0 7\n");
}

TEST(a_byte_order_mark_and_padded_lines_change_nothing)
{
    Census census;
    assert_ok(read_log(&census, "\xEF\xBB\xBF@ROOT r  \n@RULE b3s23 \n@SYMMETRY C1 \n" TOTALS
                                "@SOUPS 0-1,7-7 \n" TABLE SAMPLES),
              error);
    ck_assert_str_eq(log_of(&census), LOG);
}

static const char *const rule_names[] = {"b36s23",         "g4b2s345",       "g3b2-as12",
                                         "r5b34t45s34t58", "g3r2b9t11s6t11", "R2,C0,S5-9,B7-8,NN"};

TEST_EACH(a_rule_is_named_as_in_catagolue_if_it_can_be, LENGTH(rule_names))
{
    Census census = {"r", .rule = rule_retain(rule_from(rule_names[_i]))};
    assert_contains(log_of(&census), rule_names[_i]);
}

static bool merge_log(Census *census, const char *text)
{
    Census other;
    const bool merged = read_log(&other, text) && census_merge(census, &other, &error);
    census_free(&other);
    return merged;
}

#define SEVERAL_ROOTS                                                                         \
    HEAD "@NUM_SOUPS 9\n@NUM_OBJECTS 15\n@SOUPS 0-1,7-7\n@OTHER_ROOT s\n@SOUPS 0-2\n"         \
         "@OTHER_ROOT t\n@SOUPS 0-2\n\n@CENSUS TABLE\nxs4_33 9\nxp2_7 6\n\n@SAMPLE_SOUPIDS\n" \
         "xs4_33 0 7 1:0 1:2 2:0 2:2\nxp2_7 1 1:1 2:1\n"

TEST(logs_of_apgsearch_are_merged_whatever_their_roots)
{
    Census census;
    assert_ok(read_log(&census, LOG) && merge_log(&census, APGSEARCH_LOG("s")) &&
                  merge_log(&census, APGSEARCH_LOG("t")),
              error);
    ck_assert(!merge_log(&census, APGSEARCH_LOG("t")));
    assert_contains(error.message, "soups 0-2 would be counted twice");
    ck_assert_uint_eq(census_next_soup(&census), 8);
    ck_assert_str_eq(census_sample_name(&census, census.counts.rows[0].samples[2]).text,
                     "soup:t:1");
    ck_assert(!census_check_resumable(&census, &census, (SoupRange){0, 9}, &error));
    assert_contains(error.message, "different roots");
    ck_assert_str_eq(log_of(&census), SEVERAL_ROOTS);
}

TEST(a_merge_renumbers_the_roots)
{
    Census census;
    assert_ok(read_log(&census, "@ROOT t\n@RULE b3s23\n@NUM_SOUPS 1\n@SOUPS 3\n") &&
                  merge_log(&census, SEVERAL_ROOTS),
              error);
    const char *log = log_of(&census);
    assert_contains(log,
                    "@SOUPS 0-3\n@OTHER_ROOT r\n@SOUPS 0-1,7-7\n@OTHER_ROOT s\n@SOUPS 0-2\n\n");
    assert_contains(log, "xs4_33 0 2 1:0 1:7 2:0 2:2\n");
}

TEST(shards_are_consecutive_and_cover_everything)
{
    uint64_t next = 0;
    for (uint64_t index = 1; index <= 70000; index++) {
        const SoupRange range = census_shard(SOUP_LIMIT, index, 70000);
        next = range.first == next ? range.end : 0;
    }
    ck_assert_uint_eq(next, SOUP_LIMIT);
}

TEST(a_rule_of_another_family_is_refused)
{
    Census census = {"t", .rule = wide_rule()};
    ck_assert(!census_run(&census, (SoupRange){0, 1}, &(CensusOptions){0}, &error));
    ck_assert_str_eq(error.message, "a census does not apply to Wide, a test rule");
    census_free(&census);
}

#if HAVE_OPENSSL

static Census census_of(const char *root, const char *rule, SoupRange range, EngineOptions engine)
{
    Census census = {.rule = rule_retain(rule_from(rule))};
    snprintf(census.root, sizeof census.root, "%s", root);
    assert_ok(census_run(&census, range, &(CensusOptions){.engine = engine}, &error), error);
    return census;
}

/* According to sha256sum, the digest of "tlife0" begins with 5adcfec5. */
TEST(a_soup_is_its_digest_from_the_top_left)
{
    Pattern *soup = soup_read("soup:tlife:0", &error);
    ck_assert(rect_contains(rect_centred(16, 16), pattern_box(soup)));
    pattern_replace(&soup, pattern_inside(soup, (Rect){-8, -8, 8, -6}));
    Pattern *expected = cells_from_picture(".o.oo.o.oo.ooo../ooooooo.oo...o.o", (Point){-8, -8});
    assert_same_cells(soup, expected);
    pattern_release(soup);
    pattern_release(expected);
}

/*
 * The population of soup 0 of the root "t", and the sum of the squares of the distances between all
 * pairs of its cells. The values are those of the soups that apgsearch 5.43 makes.
 */
static const int64_t soup_moments[SOUP_SYMMETRY_COUNT][2] = {
    {128, 667612},   {256, 10121216}, {256, 10626048}, {256, 11142144}, {504, 39380544},
    {512, 44568576}, {248, 6060335},  {256, 6815744},  {127, 672468},   {482, 36777564},
    {496, 40257344}, {512, 44568576}, {504, 39380544}, {512, 44568576}, {476, 35271600},
    {508, 43435016}, {128, 1357052},  {128, 5050343},  {128, 23144951}, {128, 90089984},
};

static bool add_moment(void *context, Point start, uint64_t length, uint8_t state)
{
    (void)state;
    int64_t *sums = context;
    for (; length; length--, start.x++) {
        sums[0] += start.x;
        sums[1] += start.y;
        sums[2] += start.x * start.x + start.y * start.y;
    }
    return true;
}

TEST_EACH(a_symmetric_soup_is_the_one_that_apgsearch_makes, SOUP_SYMMETRY_COUNT)
{
    Pattern *soup = soup_read(soup_name("t", 0, (SoupSymmetry)_i).text, &error);
    const Rect box = pattern_box(soup);
    const int64_t cells = (int64_t)pattern_population(soup);
    int64_t sums[3] = {0};
    pattern_each_run(soup, add_moment, sums);
    ck_assert_int_eq(cells, soup_moments[_i][0]);
    ck_assert_int_eq(cells * sums[2] - sums[0] * sums[0] - sums[1] * sums[1], soup_moments[_i][1]);
    ck_assert_int_le(llabs(box.left + box.right), 4);
    ck_assert_int_le(llabs(box.top + box.bottom), 1);
    pattern_release(soup);
}

TEST(only_a_last_part_that_is_no_number_names_a_symmetry)
{
    Pattern *named = soup_read("soup:a:D8_1:2:3", &error);
    Pattern *made = soup_make("a:D8_1:2", 3, SOUP_C1, &error);
    assert_same_cells(named, made);
    pattern_replace(&named, soup_read("soup:a:2:3:d4_X4", &error));
    pattern_replace(&made, soup_make("a:2", 3, SOUP_D4_X4, &error));
    assert_same_cells(named, made);
    pattern_release(named);
    pattern_release(made);
    ck_assert_ptr_null(soup_read("soup:a:2:D8", &error));
    assert_contains(error.message, "unknown symmetry 'D8'; use one of C1, C2_1,");
    assert_contains(error.message, "1x256");
    ck_assert_ptr_null(soup_read("soup:a:C1", &error));
}

TEST_EACH(a_soup_leaves_what_identify_says_that_it_does, 20)
{
    char name[32];
    snprintf(name, sizeof name, "soup:a:b:%d", _i);
    const char *rule = _i % 2 ? "life" : "B38/S23";
    Census census =
        census_of("a:b", rule, (SoupRange){(uint64_t)_i, (uint64_t)_i + 1}, (EngineOptions){0});
    object_counts_rank(&census.counts);
    char *counted = memory_copy_text(object_counts_text(&census.counts));
    ck_assert_str_eq(counted,
                     object_counts_text(&identification_of(open_document(name, rule), 0)->census));
    free(counted);
    census_free(&census);
}

/* A glider and a block annihilate at generation 1961, after apgsearch has counted them. */
TEST(a_late_collision_is_missed_just_as_apgsearch_misses_it)
{
    Census census = census_of("tlife", "life", (SoupRange){1041, 1042}, (EngineOptions){0});
    const Identification *result = identification_of(open_document("soup:tlife:1041", NULL), 0);
    ck_assert_uint_eq(result->lifespan, 1961);
    ck_assert_uint_eq(object_counts_total(&census.counts),
                      object_counts_total(&result->census) + 2);
    census_free(&census);
}

TEST(a_switch_engine_is_counted_with_its_debris_and_its_trail)
{
    Census census = census_of("tlife", "life", (SoupRange){14726, 14727}, (EngineOptions){0});
    const char *text = object_counts_text(&census.counts);
    assert_contains(text, "3 xp2_7, 6 xq4_153, ");
    assert_contains(text, "8 xs6_696, 2 xs7_2596, 1 xs8_6996, 1 xs8_69ic, "
                          "1 yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    /* apgsearch counts 997 blocks, and the engine lays eight in a period. */
    ck_assert_int_le(llabs((int64_t)object_counts_row(&census.counts, "xs4_33")->count - 997), 8);
    census_free(&census);
}

TEST_EACH(threads_and_kernels_change_nothing, LESS_UNDER_TSAN(KERNEL_COUNT, 1))
{
    const SoupRange range = {5, 125};
    const Kernel kernel = _i && kernel_is_usable((Kernel)_i) ? (Kernel)_i : KERNEL_AUTO;
    Census alone = census_of("t", "life", range, (EngineOptions){.threads = 1});
    Census shared =
        census_of("t", "life", range, (EngineOptions){.kernel = kernel, .threads = 2 + _i});
    char *expected = memory_copy_text(log_of(&alone));
    ck_assert_str_eq(log_of(&shared), expected);
    free(expected);
}

static void cancel_at_thirty(void *cancel, uint64_t done)
{
    if (done >= 30)
        atomic_store((CancelFlag *)cancel, true);
}

TEST(a_cancelled_census_is_exactly_that_of_the_soups_done)
{
    CancelFlag cancel = false;
    Census cancelled = {"t", .rule = rule_life()};
    const CensusOptions options = {
        .engine.threads = 3, .cancel = &cancel, .progress = cancel_at_thirty, .context = &cancel};
    assert_ok(census_run(&cancelled, (SoupRange){0, SOUP_LIMIT}, &options, &error), error);
    ck_assert_uint_ge(census_soups(&cancelled), 30);
    Census whole =
        census_of("t", "life", (SoupRange){0, census_soups(&cancelled)}, (EngineOptions){0});
    char *expected = memory_copy_text(log_of(&whole));
    ck_assert_str_eq(log_of(&cancelled), expected);
    free(expected);
}

TEST(running_out_of_memory_never_gives_a_wrong_count)
{
    Census right = census_of("t", "B3/S2", (SoupRange){0, 2}, (EngineOptions){.threads = 1});
    bool injected = true;
    for (uint64_t nth = 1; injected; nth++) {
        Census census = {"t", .rule = rule_retain(right.rule)};
        memory_fail_at(nth);
        const bool done =
            census_run(&census, (SoupRange){0, 2}, &(CensusOptions){.engine.threads = 1}, &error);
        injected = !memory_failure_pending();
        memory_fail_at(0);
        ck_assert(done ? object_counts_total(&census.counts) == object_counts_total(&right.counts)
                       : error.kind == ERROR_NO_MEMORY);
        census_free(&census);
    }
    ck_assert_uint_gt(object_counts_total(&right.counts), 0);
    census_free(&right);
}

#else

TEST(without_openssl_soups_name_the_package)
{
    ck_assert_ptr_null(soup_read("soup:tlife:0", &error));
    assert_contains(error.message, "libssl-dev");
}

#endif
