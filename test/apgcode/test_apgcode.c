/* Tests reading and writing apgcodes. */
#include "support/analysis.h"

#include "support/reference.h"
#include "support/wide_rule.h"
#include "tlife/apgcode/apgcode_write.h"
#include "tlife/base/memory.h"

static Error error;

/* The names of built-in patterns, with the codes that Catagolue lists for them. */
static const char *const published[][2] = {
    {"block", "xs4_33"},
    {"beehive", "xs6_696"},
    {"eater", "xs7_178c"},
    {"ship-tie", "xs12_g8o653z11"},
    {"bi-pond", "xs16_g88m996z1221"},
    {"blinker", "xp2_7"},
    {"beacon", "xp2_318c"},
    {"pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"},
    {"pentadecathlon", "xp15_4r4z4r4"},
    {"queen-bee-shuttle", "xp30_w33z8kqrqk8zzzw33"},
    {"glider", "xq4_153"},
    {"hwss", "xq4_27deee6"},
    {"copperhead", "xq10_o5995ozes88sezw33"},
};

TEST_EACH(an_object_has_its_published_code_and_name_in_any_orientation, LENGTH(published))
{
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        Document document = document_blank();
        add_to_document(&document, published[_i][symmetry % 2], symmetry, (Point){61, -70});
        advance_document(&document, symmetry);
        const Identification *result = identification_of(document, 0);
        ck_assert_str_eq(result->apgcode.text, published[_i][1]);
        ck_assert_str_eq(result->name.name, published[_i][0]);
    }
}

TEST(a_code_is_read_in_its_own_orientation_and_centred)
{
    const Rule *life = rule_life();
    Pattern *glider = apgcode_read("xq4_153", life, &error);
    ck_assert_str_eq(picture_of(glider), "ooo/..o/.o.");
    ck_assert(rect_equal(pattern_box(glider), rect_centred(3, 3)));
    pattern_release(glider);
}

TEST_EACH(gaps_of_every_length_are_encoded, 8)
{
    static const struct {
        int gap;
        const char *encoded;
    } gaps[] = {{1, "101"},   {2, "1w1"},    {3, "1x1"},    {4, "1y01"},
                {39, "1yz1"}, {40, "1yz01"}, {42, "1yzx1"}, {78, "1yzyz1"}};
    const Rule *life = rule_life();
    StudyContext study = study_context_make(life, NULL);
    study.symmetry_count = 1;
    TaggedCell pair[] = {{{0, 0}, 0, 1}, {{gaps[_i].gap + 1, 0}, 0, 1}};
    Apgcode code = {""};
    apgcode_keep_shortest_encoding(&study, &(CellList){pair, 2, 0}, &code);
    ck_assert_str_eq(code.text, gaps[_i].encoded);
}

TEST_EACH(any_cells_are_read_back_from_their_code, 40)
{
    Random random = {.key = (uint64_t)_i};
    const Rule *rule = random_rule(&random, _i % 2 ? FAMILY_GENERATIONS : FAMILY_LIFE, false);
    Pattern *cells =
        random_cells(&random, (Rect){0, 0, _i % 2 ? 9 : 90, 12}, 10 + _i, rule_states(rule));
    StudyContext study = study_context_make(rule, NULL);
    study.symmetry_count = 1;
    CellList list = cell_list_from_pattern(&study, cells);
    Pattern *read =
        apgcode_read(apgcode_of(&study, &list, (Motion){.period = 1}).text, rule, &error);
    assert_ok(read, error);
    CellList again = cell_list_from_pattern(&study, read);
    ck_assert(cell_list_matches(&list, &again, &(Point){0, 0}));
    cell_list_free(&list);
    cell_list_free(&again);
    pattern_release(cells);
    pattern_release(read);
}

TEST(dying_cells_are_encoded_in_layers_by_the_time_they_have_left)
{
    const Rule *brain = rule_from("/2/3"), *longer = rule_from("/2/5");
    Pattern *cells = apgcode_read("xq1_3_03", brain, &error);
    ck_assert_str_eq(picture_of(cells), "o2/o2");
    pattern_replace(&cells, apgcode_read("xq1_3_0333_003_03", longer, &error));
    ck_assert_str_eq(picture_of(cells), "o234/o234");
    pattern_release(cells);
}

TEST(a_hexagonal_object_has_one_code_in_all_six_directions)
{
    const Rule *rule = rule_from("B/S0123456H");
    StudyContext study = study_context_make(rule, NULL);
    ck_assert_int_eq(study.symmetry_count, 12);
    TaggedCell across[] = {{{0, 0}, 0, 1}, {{1, 0}, 0, 1}},
               slanting[] = {{{0, 0}, 0, 1}, {{1, 1}, 0, 1}};
    ck_assert_str_eq(apgcode_of(&study, &(CellList){across, 2, 0}, (Motion){.period = 1}).text,
                     "xs2_3");
    ck_assert_str_eq(apgcode_of(&study, &(CellList){slanting, 2, 0}, (Motion){.period = 1}).text,
                     "xs2_3");
}

TEST(what_is_too_large_to_encode_is_oversized)
{
    Document document = open_document("block", NULL);
    add_to_document(&document, "block", SYMMETRY_NONE, (Point){1000000000000, 0});
    const Identification *result = identification_of(document, 0);
    ck_assert_str_eq(result->apgcode.text, "ov_s8");
    ck_assert_str_eq(object_counts_text(&result->census), "2 xs4_33");
}

static const char *const malformed[][2] = {
    {"xs4_3!", "digits and lower-case letters"},
    {"xs4_3y", "must be followed"},
    {"xs4_", "does not encode"},
    {"ov_p30", "does not encode"},
    {"yl144_1_16_afb5", "does not encode"},
    {"xq1_3_03", "Generations"},
    {"xs1_1__________1", "digits"},
};

TEST_EACH(a_bad_code_is_refused_by_name, LENGTH(malformed))
{
    const Rule *life = rule_life();
    ck_assert(apgcode_has_prefix(malformed[_i][0]));
    ck_assert_ptr_null(apgcode_read(malformed[_i][0], life, &error));
    assert_contains(error.message, malformed[_i][0]);
    assert_contains(error.message, malformed[_i][1]);
}

TEST(under_another_family_a_code_can_give_live_cells_but_no_dying_ones)
{
    Pattern *block = apgcode_read("xs4_33", wide_rule(), &error);
    ck_assert_str_eq(picture_of(block), "oo/oo");
    pattern_release(block);
    ck_assert_ptr_null(apgcode_read("xq1_3_03", wide_rule(), &error));
    assert_contains(error.message, "Generations");
}
