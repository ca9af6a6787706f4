/* An analysis that needs a rule of the 3x3 family says that it does not apply to another. */
#include "specimen.h"

#include "support/wide_rule.h"
#include "tlife/study/census.h"

TEST(identify_does_not_apply)
{
    Document document = specimen(GLIDER, NULL);
    rule_replace(&document.rule, wide_rule());
    Identification identity;
    Error error;
    ck_assert(!identify(&document, &(IdentifyOptions){0}, &identity, &error));
    ck_assert_str_eq(error.message, "identify does not apply to Wide, a test rule");
    identification_free(&identity);
    document_free(&document);
}

TEST(a_census_does_not_apply)
{
    Census census = {"t", .rule = wide_rule()};
    Error error;
    ck_assert(!census_run(&census, (SoupRange){0, 1}, &(CensusOptions){0}, &error));
    ck_assert_str_eq(error.message, "a census does not apply to Wide, a test rule");
    census_free(&census);
}

TEST(an_apgcode_can_give_live_cells_but_no_dying_ones)
{
    Error error;
    Pattern *block = apgcode_read("xs4_33", wide_rule(), &error);
    ck_assert_str_eq(picture_of(block), "oo/oo");
    pattern_release(block);
    ck_assert_ptr_null(apgcode_read("xq1_3_03", wide_rule(), &error));
    assert_contains(error.message, "Generations");
}
