/* Reads and writes pattern files in memory, for the tests of streams, formats and images. */
#include "support/documents.h"

static char last_warnings[2048];

static void join_warnings(const Warnings *warnings, char text[2048])
{
    *text = '\0';
    for (int i = 0; i < warnings->count; i++)
        text += sprintf(text, "%s\n", warnings->lines[i]);
}

ReadResult read_bytes(const void *bytes, size_t length)
{
    ReadResult result = {0};
    Warnings warnings = {0};
    result.succeeded = format_read_memory(bytes, length, "in", &result.document,
                                          (Report){NULL, &warnings, &result.error});
    join_warnings(&warnings, result.warnings);
    return result;
}

Document read_document(const char *text)
{
    const ReadResult result = read_bytes(text, strlen(text));
    ck_assert_msg(result.succeeded, "%s, for:\n%.500s", result.error.message, text);
    return result.document;
}

void assert_reads(ReadCase expected)
{
    ReadResult result = read_bytes(expected.text, strlen(expected.text));
    ck_assert_msg(result.succeeded, "%s, for:\n%s", result.error.message, expected.text);
    const char *picture = picture_of(result.document.cells);
    ck_assert_msg(strcmp(picture, expected.picture) == 0, "got %s for:\n%s", picture,
                  expected.text);
    if (expected.warning)
        assert_contains(result.warnings, expected.warning);
    else
        ck_assert_msg(!*result.warnings, "%sfor:\n%s", result.warnings, expected.text);
    document_free(&result.document);
}

void assert_read_fails(ErrorCase expected)
{
    const ReadResult result = read_bytes(expected.text, strlen(expected.text));
    ck_assert_msg(!result.succeeded, "got %s for:\n%s", picture_of(result.document.cells),
                  expected.text);
    assert_contains(result.error.message, expected.message);
    ck_assert(pattern_is_empty(result.document.cells) && !result.document.name &&
              !*result.warnings);
}

Document document_of(Pattern *cells, const char *rule_and_suffix)
{
    Document document = {.cells = cells};
    Error error;
    assert_ok(rule_replace(&document.rule,
                           boundary_parse_with_rule(rule_and_suffix, &document.boundary, &error)),
              error);
    return document;
}

void assert_rule(const Document *document, const char *rule_and_suffix)
{
    Document expected = document_of(NULL, rule_and_suffix);
    ck_assert_msg(rule_equal(document->rule, expected.rule) &&
                      boundary_equal(&document->boundary, &expected.boundary),
                  "got %s:%s, not %s", rule_text(document->rule),
                  boundary_suffix(&document->boundary).text, rule_and_suffix);
    document_free(&expected);
}

void assert_corner(const Document *document, int64_t x, int64_t y)
{
    ck_assert_int_eq(pattern_box(document->cells).left, x);
    ck_assert_int_eq(pattern_box(document->cells).top, y);
}

const char *written(const Document *document, Format format)
{
    static Buffer text;
    Warnings warnings = {0};
    Error error;
    buffer_clear(&text);
    assert_ok(format_write_buffer(&text, format, document, (Report){NULL, &warnings, &error}),
              error);
    join_warnings(&warnings, last_warnings);
    return buffer_text(&text);
}

const char *written_warnings(void)
{
    return last_warnings;
}
