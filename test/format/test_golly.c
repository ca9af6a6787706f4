/* Tests the warnings about files that Golly reads differently, and the order of hexagonal MAP
 * rules. */
#include "support/documents.h"
#include "tlife/life/rule3x3.h"

#define TWO_31 (INT64_C(1) << 31)
/* A live cell survives alone, and causes a birth to its south-east or, in the mirror image, north.
 */
#define HEX_MAP "MAPIIAAAAAAAAAAAAAAAAAAAA"
#define HEX_MAP_REFLECTED "MAPAIAAAAAAAACAAAAAAAAAAA"

static const Format with_coordinates[] = {FORMAT_RLE, FORMAT_GRD, FORMAT_LIFE105, FORMAT_LIFE106};
static const Format with_rule[] = {FORMAT_RLE, FORMAT_GRD, FORMAT_LIFE105, FORMAT_MACROCELL};

/* These are the limits that bgolly showed. */
static const struct {
    Point cell;
    bool is_misread;
} far_cells[] = {
    {{TWO_31 - 1, TWO_31}, false}, {{-TWO_31, 1 - TWO_31}, false}, {{TWO_31, 0}, true},
    {{0, TWO_31 + 1}, true},       {{-TWO_31 - 1, 0}, true},       {{0, -TWO_31}, true},
};

TEST_EACH(cells_beyond_32_bits_give_a_warning_except_in_macrocell, LENGTH(far_cells))
{
    Document document = document_of(cells_from_picture("o", far_cells[_i].cell), "23/3");
    for (size_t i = 0; i < LENGTH(with_coordinates); i++) {
        written(&document, with_coordinates[i]);
        ck_assert((strstr(written_warnings(), "beyond 2^31") != NULL) == far_cells[_i].is_misread);
    }
    written(&document, FORMAT_MACROCELL);
    ck_assert_str_eq(written_warnings(), "");
    document_free(&document);
}

TEST(a_wide_grd_is_a_macrocell_and_needs_no_warning)
{
    Document document = read_document("#CXRLE Pos=0,0\nx = 0, y = 0\no5000000000bo!");
    assert_contains(written(&document, FORMAT_GRD), "[M2]");
    ck_assert_str_eq(written_warnings(), "");
    written(&document, FORMAT_RLE);
    assert_contains(written_warnings(), "beyond 2^31");
    document_free(&document);
}

static const struct {
    const char *rule, *warning;
} rules[] = {
    {"B2o/S2m34H", "change the rule in the file to MAPFAMgVwhXAP4AP4B+gH4A6A\n"},
    {"2m34/2o/3H", "change the rule in the file to MAPFAMgVwhXAP4AP4B+gH4A6A/3\n"},
    {HEX_MAP "/3", "mirror image"},
    {HEX_MAP, NULL},
    {"B2/S34H", NULL},
    {"B2-a/S12", NULL},
    {"MAPSgAAAA/3", NULL},
};

TEST_EACH(a_rule_that_golly_refuses_or_misreads_gives_a_warning, LENGTH(rules))
{
    Document document = document_of(cells_from_picture("o", (Point){0, 0}), rules[_i].rule);
    for (size_t i = 0; i < LENGTH(with_rule); i++) {
        written(&document, with_rule[i]);
        if (rules[_i].warning)
            assert_contains(written_warnings(), rules[_i].warning);
        else
            ck_assert_str_eq(written_warnings(), "");
    }
    written(&document, FORMAT_CELLS);
    assert_lacks(written_warnings(), "Golly");
    document_free(&document);
}

TEST(reading_warns_of_a_rule_that_golly_runs_differently)
{
    assert_reads((ReadCase){"x = 1, y = 1, rule = " HEX_MAP "/3\nA!", "o", "mirror image"});
    assert_reads((ReadCase){"x = 1, y = 1, rule = " HEX_MAP "\no!", "o", NULL});
}

static const char *const old_grds[] = {
    "#CXRLE Pos=0,0 Grd=1\nx = 1, y = 1, rule = " HEX_MAP "\no!\n",
    "[M2] (tlife) Grd=1\n#R " HEX_MAP "\n*$\n4 1 0 0 0\n#C end\n",
};

TEST_EACH(a_grd_with_no_hex_map_key_runs_as_it_always_did, LENGTH(old_grds))
{
    enum { SOUTH = 0200, NORTH_WEST = 0001 };
    assert_reads((ReadCase){old_grds[_i], "o", "converted to " HEX_MAP_REFLECTED});
    Document document = read_document(old_grds[_i]);
    const Rule3x3 *table = rule_as_3x3(document.rule);
    ck_assert(rule3x3_lives(table, SOUTH) && !rule3x3_lives(table, NORTH_WEST));
    document_free(&document);
}

TEST_EACH(a_new_grd_keeps_its_hexagonal_map_rule, 2)
{
    Document document = read_document(_i ? "o5000000000bo!" : "o!");
    Error error;
    assert_ok(rule_replace(&document.rule, rule_parse(HEX_MAP, &error)), error);
    const char *text = written(&document, FORMAT_GRD);
    assert_contains(text, _i ? "(tlife) Grd=1 HexMap=2\n" : "0 Grd=1 HexMap=2\n");
    ReadResult again = read_bytes(text, strlen(text));
    assert_rule(&again.document, HEX_MAP);
    ck_assert_str_eq(again.warnings, "");
    document_free(&again.document);
    document_free(&document);
}
