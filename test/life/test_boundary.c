/* Tests boundaries: how edges and corners are joined, and how suffixes and sizes are read. */
#include "support/cells.h"
#include "support/harness.h"
#include "tlife/base/buffer.h"
#include "tlife/base/memory.h"

/*
 * Each picture shows a grid whose cells are lettered in reading order, surrounded by the cells that
 * lie one step outside it. A dot is a cell that is always dead.
 */
static const struct {
    const char *suffix, *picture;
} joins[] = {
    {"P2,2", "..../.AB./.CD./..../"},
    {"T4,3", "LIJKLI/DABCDA/HEFGHE/LIJKLI/DABCDA/"},
    {"T4+1,3", "KLIJKL/DABCDA/HEFGHE/LIJKLI/ABCDAB/"},
    {"T4,3+1", "HIJKLA/LABCDE/DEFGHI/HIJKLA/LABCDE/"},
    {"K4*,3", "ILKJIL/DABCDA/HEFGHE/LIJKLI/ADCBAD/"},
    {"K4,3*", "DIJKLA/LABCDI/HEFGHE/DIJKLA/LABCDI/"},
    {"K4*+1,3", "LKJILK/DABCDA/HEFGHE/LIJKLI/DCBADC/"},
    {"K3,4*+1", "LJKLJ/IABCG/FDEFD/CGHIA/LJKLJ/IABCG/"},
    {"C4,3", "ALKJID/LABCDI/HEFGHE/DIJKLA/IDCBAL/"},
    {"S3", "AADGC/AABCG/BDEFH/CGHII/GCFII/"},
    {"T1,1", "AAA/AAA/AAA/"},
};

TEST_EACH(edges_and_corners_are_joined_as_in_golly, LENGTH(joins))
{
    const Boundary boundary = boundary_from(joins[_i].suffix);
    const Rect grid = boundary_rect(&boundary);
    Buffer picture = {0};
    for (int64_t y = grid.top - 1; y <= grid.bottom; y++) {
        for (int64_t x = grid.left - 1; x <= grid.right; x++) {
            Point cell = {x, y};
            const bool exists = boundary_resolve(&boundary, &cell);
            const int64_t index = (cell.y - grid.top) * boundary.width + cell.x - grid.left;
            buffer_add_char(&picture, (char)(exists ? 'A' + index : '.'));
        }
        buffer_add_char(&picture, '/');
    }
    ck_assert_str_eq(buffer_text(&picture), joins[_i].picture);
    buffer_free(&picture);
}

TEST(a_tube_wraps_one_way_only)
{
    const Boundary tube = boundary_from("T0,5");
    Point cell = {1000000000000, 3};
    ck_assert(boundary_resolve(&tube, &cell) && point_equal(cell, (Point){1000000000000, -2}));
    ck_assert(!boundary_is_finite(&tube) && !boundary_is_plain(&tube));
    ck_assert(rect_equal(boundary_rect(&tube), (Rect){-COORDINATE_LIMIT, -2, COORDINATE_LIMIT, 3}));
}

static const struct {
    const char *typed, *written;
} suffixes[] = {
    {"t40, 20", "T40,20"}, {"T30", "T30,30"},          {"P30,0", "P30,0"},
    {"T0,0", ""},          {"T30,20-2", "T30,20-2"},   {"T30+35,20", "T30+5,20"},
    {"K10,20", "K10,20*"}, {"K30*+7,20", "K30*+1,20"}, {"K31*+1,20", "K31*,20"},
    {"C4,3", "C4,3"},      {"S30,30", "S30"},
};

TEST_EACH(suffixes_are_written_in_one_way, LENGTH(suffixes))
{
    const Boundary boundary = boundary_from(suffixes[_i].typed);
    const BoundaryText written = boundary_suffix(&boundary);
    ck_assert_str_eq(written.text, suffixes[_i].written);
}

static const struct {
    const char *typed, *message;
} errors[] = {
    {"23/3:", "T40,20"},
    {"23/3:Q4,4", "T40,20"},
    {"23/3:T4,4,4", "T40,20"},
    {"23/3:S4,5", "as wide as"},
    {"23/3:K0,5", "both a width"},
    {"23/3:T4+1,4+1", "one pair"},
    {"23/3:P4+1,4", "only a torus"},
    {"23/3:T4*,4", "Klein"},
    {"23/3:T0,4+1", "both a width"},
    {"23/3:T99999999999999999999,4", "at most"},
    {"9/3:T4,4", "only 8"},
};

TEST_EACH(impossible_suffixes_are_explained, LENGTH(errors))
{
    Boundary boundary = {0};
    Error error;
    ck_assert(!boundary_parse_with_rule(errors[_i].typed, &boundary, &error));
    assert_contains(error.message, errors[_i].message);
    ck_assert_int_eq(boundary.kind, BOUNDARY_PLANE);
}

TEST(a_rule_without_a_suffix_keeps_the_boundary)
{
    Boundary boundary = boundary_from("T8,6");
    Error error;
    const Rule *rule = rule_kept(boundary_parse_with_rule("seeds", &boundary, &error));
    ck_assert(boundary.kind == BOUNDARY_TORUS && boundary.width == 8);
    ck_assert_str_eq(rule_text(rule), "B2/S");
}

TEST(sizes_have_two_positive_sides)
{
    int64_t width, height;
    Error error;
    assert_ok(boundary_parse_size("200X100", &width, &height, &error), error);
    ck_assert(width == 200 && height == 100);
    static const char *const wrong[] = {"", "200", "0x5", "-1x5", "5x5x5", "3000000000x1"};
    for (size_t i = 0; i < LENGTH(wrong); i++)
        ck_assert_msg(!boundary_parse_size(wrong[i], &width, &height, &error), "%s", wrong[i]);
}
