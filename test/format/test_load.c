/* Tests how the syntax of a file is recognised. */
#include "format/syntax.h"
#include "support/documents.h"

#define SAMPLE "#N g\nx = 3, y = 3\nbo$2bo$\n3o!\n"

TEST(a_pattern_is_found_after_long_comments)
{
    Buffer text = {0};
    for (int i = 0; i < 100000; i++)
        buffer_add_text(&text, i % 30000 ? "ooo " : "\n#C ");
    buffer_add_text(&text, "\n" SAMPLE);
    assert_reads((ReadCase){text.bytes, GLIDER, NULL});
    buffer_free(&text);
}

/* If the comments were scanned again for each line after them, this test would never finish. */
TEST(many_comments_before_many_lines_are_scanned_once)
{
    Buffer text = {0};
    for (int i = 0; i < 400000; i++)
        buffer_add_text(&text, i < 200000 ? "#C\n" : "b\n");
    assert_contains(read_bytes(text.bytes, text.length).error.message, "no pattern found");
    buffer_free(&text);
}

/* Given an RLE file, each syntax gives a document or an error, and the two for RLE read it. */
TEST(each_syntax_can_be_run_alone)
{
    size_t count, gliders_read = 0;
    const PatternSyntax *const *table = syntax_table(&count);
    for (size_t i = 0; i < count; i++) {
        Document document;
        Error error;
        if (syntax_read_memory(table[i], SAMPLE, strlen(SAMPLE), &document,
                               (Report){.error = &error}))
            gliders_read += strcmp(picture_of(document.cells), GLIDER) == 0;
        else
            assert_contains(error.message, table[i]->name);
        document_free(&document);
    }
    ck_assert_uint_eq(gliders_read, 2);
}
