/* Tests writing under a rule that is not of the 3x3 family, where a writer must ask the rule. */
#include "support/documents.h"

#include "support/wide_rule.h"

static Document wide_document(const char *picture, const char *boundary)
{
    Document document = {cells_from_picture(picture, (Point){0, 0}), wide_rule(),
                         .boundary = boundary_from(boundary)};
    return document;
}

TEST(formats_of_two_states_write_the_live_cells)
{
    Document document = wide_document("o234", "");
    ck_assert_str_eq(written(&document, FORMAT_CELLS), "O.OO\n");
    assert_contains(written_warnings(), "all live cells are written as state 1");
    ck_assert_str_eq(written(&document, FORMAT_LIFE105), "#Life 1.05\n#P 0 0\n*.**\n");
    assert_contains(written_warnings(), "cannot hold the rule Wide");
    assert_contains(written(&document, FORMAT_RLE), "rule = Wide\nABCD!");
    document_free(&document);
}

TEST(the_neighbours_matrix_reaches_the_rules_range_across_a_torus)
{
    /* The cells are in the last two columns of the middle row. */
    Document document = wide_document("..23", "T8,5");
    ck_assert_str_eq(written(&document, FORMAT_NEIGHBOURS), "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 0\n"
                                                            "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 1\n");
    document_free(&document);
}
