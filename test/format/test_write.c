/* Tests the exact bytes that each writer produces, and its warnings. */
#include "support/documents.h"

#include <stdlib.h>

static Document glider(const char *rule)
{
    Document document = document_of(cells_from_picture(GLIDER, (Point){3, -2}), rule);
    document.name = memory_copy_text("Glider");
    document.comments = memory_copy_text("One.\n\nTwo.\n");
    document.generation = 5;
    return document;
}

static const char *const gliders[] = {
    [FORMAT_GRD] = "#CXRLE Pos=3,-2 Grd=1\n#N Glider\n#C One.\n#C\n#C Two.\n"
                   "x = 3, y = 3, rule = B3/S23\n.o.$\n..o$\nooo!\n",
    [FORMAT_RLE] = "#CXRLE Pos=3,-2 Gen=5\n#N Glider\n#C One.\n#C\n#C Two.\n"
                   "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    [FORMAT_CELLS] = "!Name: Glider\n!One.\n!\n!Two.\n.O\n..O\nOOO\n",
    [FORMAT_LIFE105] =
        "#Life 1.05\n#D Name: Glider\n#D One.\n#D\n#D Two.\n#N\n#P 3 -2\n.*\n..*\n***\n",
    [FORMAT_LIFE106] = "#Life 1.06\n4 -2\n5 -1\n3 0\n4 0\n5 0\n",
    [FORMAT_MACROCELL] = "[M2] (tlife)\n#R B3/S23\n#G 5\n#N Glider\n#C One.\n#C\n#C Two.\n"
                         "$$$$$....*$.....*$...***$\n4 0 0 1 0\n5 0 0 2 0\n6 0 0 3 0\n7 0 4 0 0\n",
    [FORMAT_MATRIX] = "0 1 0\n0 0 1\n1 1 1\n",
    [FORMAT_NEIGHBOURS] = "1 1 2\n3 5 3\n1 3 2\n",
};

TEST_EACH(a_glider_in_each_text_format, LENGTH(gliders))
{
    Document document = glider("B3/S23");
    const char *text = written(&document, (Format)_i);
    ck_assert_str_eq(text, gliders[_i]);
    document_free(&document);
}

static const struct {
    const char *picture, *rule;
    Format format;
    const char *part, *warning;
} cases[] = {
    {"o.../..../..../..oo", "23/3", FORMAT_RLE, "\no3$2b2o!\n", NULL},
    {"o.23", "345/2/4:T8,8", FORMAT_RLE, "rule = 345/2/4:T8,8\nA.BC!\n", NULL},
    {"o.23", "345/2/4", FORMAT_GRD, "\nA.BC!\n", NULL},
    {"", "23/3", FORMAT_GRD, "x = 0, y = 0, rule = B3/S23\n!\n", NULL},
    {"o", "23/3:P3,2", FORMAT_MATRIX, "0 0 0\n0 1 0\n", NULL},
    {"o", "23/3:T3,2", FORMAT_NEIGHBOURS, "2 2 2\n1 0 1\n", NULL},
    {"o", "/2H:P3,3", FORMAT_NEIGHBOURS, "1 1 0\n1 0 1\n0 1 1\n", NULL},
    {"o2", "/2/3", FORMAT_NEIGHBOURS, "0 1\n", NULL},
    {"o/./o", "23/36", FORMAT_CELLS, "O\n.\nO\n", "cannot hold the rule B36/S23"},
    {"o", "23/36:T4,4", FORMAT_LIFE105, "#R 23/36\n", "cannot hold the boundary (torus)"},
    {"o2", "/2/3", FORMAT_LIFE105, "\n*\n", "dying cells are left out"},
    {"o", "23/3:T2,2", FORMAT_MATRIX, "0 1\n", "boundary"},
    {"o", "B0/S:T4,4", FORMAT_RLE, "o!", "Golly inverts"},
    {"o", "B0/S:T4,4", FORMAT_GRD, "o!", "Golly inverts"},
};

TEST_EACH(each_format_says_what_it_cannot_hold, LENGTH(cases))
{
    Document document =
        document_of(cells_from_picture(cases[_i].picture, (Point){0, 0}), cases[_i].rule);
    assert_contains(written(&document, cases[_i].format), cases[_i].part);
    if (cases[_i].warning)
        assert_contains(written_warnings(), cases[_i].warning);
    else
        ck_assert_str_eq(written_warnings(), "");
    document_free(&document);
}

TEST(life_106_warns_that_it_drops_the_name_and_comments)
{
    Document document = glider("23/3");
    written(&document, FORMAT_LIFE106);
    assert_contains(written_warnings(), "the life106 format cannot hold the name and comments");
    written(&document, FORMAT_LIFE105);
    ck_assert_str_eq(written_warnings(), "");
    document_free(&document);
}

TEST(a_file_with_too_many_short_lines_is_not_written)
{
    PatternBuilder *builder = builder_create();
    builder_add_cell(builder, (Point){0, 0}, 1);
    builder_add_cell(builder, (Point){0, 1 << 22}, 1);
    Document document = document_of(builder_finish(builder), "23/3");
    Buffer text = {0};
    Error error;
    ck_assert(!format_write_buffer(&text, FORMAT_CELLS, &document, (Report){.error = &error}));
    assert_contains(error.message, "4,194,304 lines");
    buffer_free(&text);
    document_free(&document);
}

TEST(a_grd_has_a_generation_only_when_its_cells_are_inverted)
{
    Document odd = glider("B03/S23"), bounded = glider("B03/S23:T20,20");
    assert_contains(written(&odd, FORMAT_GRD), " Gen=5 Grd=1\n");
    assert_lacks(written(&bounded, FORMAT_GRD), "Gen=");
    odd.generation++;
    assert_lacks(written(&odd, FORMAT_GRD), "Gen=");
    document_free(&odd);
    document_free(&bounded);
}

TEST(a_grd_is_a_picture_up_to_100_cells_each_way)
{
    Document document = document_of(pattern_filled((Rect){0, 0, 100, 1}, 1), "23/3");
    assert_contains(written(&document, FORMAT_GRD), "oooooooooo!");
    pattern_replace(&document.cells, pattern_filled((Rect){0, 0, 101, 1}, 1));
    assert_contains(written(&document, FORMAT_GRD), "\n101o!");
    document_free(&document);
}

TEST(lines_of_runs_are_full_but_never_over_70_or_broken_in_a_run)
{
    Random random = {.key = 3};
    Document document =
        document_of(random_cells(&random, (Rect){0, 0, 300, 40}, 10, 200), "/2/200");
    const char *line = strchr(strstr(written(&document, FORMAT_RLE), "rule"), '\n') + 1;
    for (size_t length; *line; line += length + 1) {
        length = strcspn(line, "\n");
        const char last = line[length - 1];
        ck_assert(length <= 70 && (length > 65 || last == '!'));
        ck_assert(strchr(".$!", last) || (last >= 'A' && last <= 'X'));
    }
    document_free(&document);
}

TEST(a_name_cannot_add_lines_to_a_file)
{
    Document document = glider("23/3");
    free(document.name);
    document.name = memory_copy_text("a\nx = 1, y = 1\ro!\033");
    assert_contains(written(&document, FORMAT_GRD), "\n#N a?x = 1, y = 1?o!?\n");
    document_free(&document);
}

TEST(formats_are_known_by_name_and_extension)
{
    Format format;
    Error error;
    for (Format each = 0; each < FORMAT_COUNT; each++)
        ck_assert(format_parse(format_name(each), &format, &error) && format == each);
    ck_assert(format_for_path("a.b/c.LIF", &format, &error) && format == FORMAT_LIFE105);
    ck_assert(!format_for_path("a.grd/c", &format, &error));
    assert_contains(error.message, ".rle");
    ck_assert(format_is_pattern_name("a.mc.gz") && format_is_pattern_name("A.RLE"));
    ck_assert(!format_is_pattern_name("a.tar.gz") && !format_is_pattern_name("a.png"));
}

TEST(a_save_that_fails_leaves_the_old_file)
{
    Document document = glider("23/3");
    const CancelFlag cancelled = true;
    Error error;
    write_file("old.grd", "old");
    ck_assert(
        !format_save("old.grd", FORMAT_GRD, &document, NULL, (Report){&cancelled, NULL, &error}));
    ck_assert_int_eq(error.kind, ERROR_CANCELLED);
    char *text = read_file("old.grd");
    ck_assert_str_eq(text, "old");
    free(text);
    document_free(&document);
}
