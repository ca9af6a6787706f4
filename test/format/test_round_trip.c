/* Tests saving and then loading: random documents, truncated files and failing allocations. */
#include "support/documents.h"
#include "tlife/base/path.h"

#include <stdlib.h>

static const Format lossless[] = {FORMAT_GRD, FORMAT_RLE, FORMAT_MACROCELL};
static const Format two_state[] = {FORMAT_CELLS, FORMAT_LIFE105, FORMAT_LIFE106, FORMAT_MATRIX};

static Document random_document(Random *random, const char *rule)
{
    Document document = document_of(NULL, rule);
    const uint64_t side = random_below(random, 2) ? 12 : 150;
    const Point corner = {(int64_t)random_below(random, 100) - 80,
                          (int64_t)random_below(random, 100) - 80};
    const Rect area =
        rect_at(corner, 1 + random_below(random, side), 1 + random_below(random, side));
    document.cells =
        random_cells(random, rect_intersection(area, boundary_rect(&document.boundary)),
                     (int)random_below(random, 101), rule_states(document.rule));
    document.name = memory_copy_text("Caf\u00E9 <b>x = 1, y = 1</b>");
    document.comments = memory_copy_text("end\n\n  3o!\n#CXRLE Pos=1,1\n");
    return document;
}

static void assert_round_trip(const Document *document, Format format)
{
    Document again = read_document(written(document, format));
    assert_same_cells(again.cells, document->cells);
    ck_assert(rule_equal(again.rule, document->rule) && again.has_rule && again.has_position);
    ck_assert(boundary_equal(&again.boundary, &document->boundary));
    ck_assert_pstr_eq(again.name, document->name);
    ck_assert_pstr_eq(again.comments, document->comments);
    ck_assert_uint_eq(again.generation, format == FORMAT_GRD ? 0 : document->generation);
    document_free(&again);
}

TEST_EACH(grd_rle_and_macrocell_keep_everything, LENGTH(lossless))
{
    static const char *const rules[] = {"B3/S23",       "B2-a/S12:T130,70", "345/2/4:P99,101",
                                        "/2/256H",      "B2/S1V:T0,40",     "B03/S23:K90*+1,80",
                                        "MAPAAD//w:S77"};
    Random random = {.key = 10 + (uint64_t)_i};
    for (size_t i = 0; i < 10 * LENGTH(rules); i++) {
        Document document = random_document(&random, rules[i % LENGTH(rules)]);
        document.generation = random_below(&random, GENERATION_LIMIT);
        assert_round_trip(&document, lossless[_i]);
        document_free(&document);
    }
}

TEST_EACH(cells_may_lie_at_the_ends_of_the_plane, LENGTH(lossless))
{
    PatternBuilder *builder = builder_create();
    builder_add_cell(builder, (Point){-COORDINATE_LIMIT, 1 - COORDINATE_LIMIT}, 1);
    builder_add_cell(builder, (Point){COORDINATE_LIMIT - 1, COORDINATE_LIMIT - 1}, 1);
    Document document = document_of(builder_finish(builder), "23/3");
    assert_round_trip(&document, lossless[_i]);
    document_free(&document);
}

TEST_EACH(the_other_formats_keep_the_cells, LENGTH(two_state))
{
    const Format format = two_state[_i];
    Random random = {.key = 20 + (uint64_t)_i};
    for (int i = 0; i < 50; i++) {
        Document document =
            random_document(&random, format == FORMAT_MATRIX ? "23/3:P131,90" : "23/3");
        Document again = read_document(written(&document, format));
        const Rect from = pattern_box(again.cells), to = pattern_box(document.cells);
        if (format == FORMAT_CELLS)
            pattern_replace(&again.cells,
                            pattern_moved(again.cells, to.left - from.left, to.top - from.top));
        assert_same_cells(again.cells, document.cells);
        ck_assert(boundary_equal(&again.boundary, &document.boundary));
        if (format == FORMAT_CELLS || format == FORMAT_LIFE105) {
            ck_assert_pstr_eq(again.name, document.name);
            ck_assert_pstr_eq(again.comments, document.comments);
        }
        document_free(&again);
        document_free(&document);
    }
}

static const Format with_comments[] = {FORMAT_GRD, FORMAT_RLE, FORMAT_MACROCELL, FORMAT_CELLS,
                                       FORMAT_LIFE105};

#define CREDITS "#N Glider\n#O Richard K. Guy\n#C The smallest spaceship.\n#O Author: two\n"

TEST_EACH(the_author_comes_back_as_an_o_line, LENGTH(with_comments))
{
    Document post = read_document(CREDITS "x = 3, y = 3\nbo$2bo$3o!\n");
    Document again = read_document(written(&post, with_comments[_i]));
    assert_contains(written(&again, FORMAT_RLE), "\n" CREDITS "x = 3");
    document_free(&again);
    document_free(&post);
}

TEST(the_author_line_of_plaintext_is_the_o_line_of_rle)
{
    Document document = read_document("!Name: Block\n!Author: John Conway\nOO\nOO\n");
    assert_contains(written(&document, FORMAT_RLE), "\n#N Block\n#O John Conway\nx = 2");
    assert_contains(written(&document, FORMAT_CELLS), "\n!Author: John Conway\nOO");
    document_free(&document);
}

static const struct {
    const char *file, *rule, *name;
    uint64_t population;
    Rect box;
} fixtures[] = {
    {"picture.grd", "B3/S23:T40,20", "Glider", 5, {3, -2, 6, 1}},
    {"states.grd", "345/2/4:P20,10", "Photon", 6, {-1, 0, 2, 2}},
    {"runs.grd", "B36/S23", "Two blocks", 8, {-100, -1, 102, 3}},
    {"macrocell.grd", "B3/S23", "Blocks", 4 << 20, {-4096, -4095, 4090, 4091}},
};

static char *fixture(size_t index)
{
    Path path;
    Error error;
    assert_ok(path_format(&path, &error, "%s/test/format/fixtures/%s", source_root(),
                          fixtures[index].file),
              error);
    return read_file(path.text);
}

/* These files never change: every version must open them. */
TEST_EACH(version_1_files_open, LENGTH(fixtures))
{
    char *text = fixture((size_t)_i);
    Document document = read_document(text);
    assert_rule(&document, fixtures[_i].rule);
    ck_assert_str_eq(document.name, fixtures[_i].name);
    ck_assert_uint_eq(pattern_population(document.cells), fixtures[_i].population);
    ck_assert(rect_equal(pattern_box(document.cells), fixtures[_i].box));
    document_free(&document);
    free(text);
}

TEST_EACH(a_grd_that_is_cut_anywhere_is_refused, LENGTH(fixtures))
{
    char *text = fixture((size_t)_i);
    for (size_t length = 0; length + 1 < strlen(text); length++) {
        const ReadResult result = read_bytes(text, length);
        const bool has_version_line = length >= strcspn(text, "\n");
        ck_assert_msg(!result.succeeded, "%.*s", (int)length, text);
        if (has_version_line && text[length - 1] == '\n')
            assert_contains(result.error.message, "truncated");
    }
    free(text);
}

static const char *const samples[] = {
    "#N a\n#C b\nx = 3, y = 3, rule = 23/3:P2,2\nbo$2bo$3o!\n",
    "o100000o$o!",
    "x = 2, y = 1, rule = /2/3\nAB!",
    "!Name: a\n.O\nOO\n",
    "0 1\n1 1\n",
    "#Life 1.05\n#P 0 0\n*\n",
    "#Life 1.06\n0 0\n900 0\n",
    "! a\n2k@!\n3O\n",
    "#MCell\n#BOARD 9x9\n#L 3A\n",
    "[M2]\n*$\n4 1 0 0 1\n5 2 0 0 2\n6 3 0 0 3\n7 4 0 0 4\n8 5 0 0 5\n",
};

TEST_EACH(reading_survives_each_failed_allocation, LENGTH(samples))
{
    Document expected = read_document(samples[_i]);
    for (uint64_t nth = 1;; nth++) {
        memory_fail_at(nth);
        ReadResult result = read_bytes(samples[_i], strlen(samples[_i]));
        const bool none_failed = memory_failure_pending();
        memory_fail_at(0);
        if (result.succeeded)
            assert_same_cells(result.document.cells, expected.cells);
        else
            ck_assert_msg(!none_failed && result.error.kind == ERROR_NO_MEMORY, "%s",
                          result.error.message);
        document_free(&result.document);
        if (none_failed)
            break;
    }
    document_free(&expected);
}

TEST_EACH(writing_survives_each_failed_allocation, FORMAT_COUNT)
{
    Document document = read_document("x = 0, y = 0, rule = /2/3\nA130.B70$2A!");
    Buffer expected = {0};
    Error error;
    const Report report = {.error = &error};
    const bool available = format_check_available((Format)_i, &error);
    ck_assert(format_write_buffer(&expected, (Format)_i, &document, report) == available);
    for (uint64_t nth = 1, done = !available; !done; nth++) {
        Buffer text = {0};
        memory_fail_at(nth);
        const bool wrote = format_write_buffer(&text, (Format)_i, &document, report);
        done = memory_failure_pending();
        memory_fail_at(0);
        if (wrote)
            ck_assert(text.length == expected.length &&
                      memcmp(text.bytes, expected.bytes, text.length) == 0);
        else
            ck_assert_msg(!done && error.kind == ERROR_NO_MEMORY, "%s", error.message);
        buffer_free(&text);
    }
    buffer_free(&expected);
    document_free(&document);
}
