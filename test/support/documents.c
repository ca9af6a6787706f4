/* Reading and writing in memory, for the tests of formats. */
#include "support/documents.h"

static char last_warnings[2048];

static void join(const Warnings *warnings, char text[2048])
{
    *text = '\0';
    for (int i = 0; i < warnings->count; i++)
        text += sprintf(text, "%s\n", warnings->lines[i]);
}

Opened open_bytes(const void *bytes, size_t length)
{
    Opened opened = {0};
    Warnings warnings = {0};
    opened.read = format_read_memory(bytes, length, "in", &opened.document,
                                     (Report){NULL, &warnings, &opened.error});
    join(&warnings, opened.warnings);
    return opened;
}

Document open_text(const char *text)
{
    const Opened opened = open_bytes(text, strlen(text));
    ck_assert_msg(opened.read, "%s, for:\n%.500s", opened.error.message, text);
    return opened.document;
}

void assert_reading(Reading reading)
{
    Opened opened = open_bytes(reading.text, strlen(reading.text));
    ck_assert_msg(opened.read, "%s, for:\n%s", opened.error.message, reading.text);
    const char *picture = picture_of(opened.document.cells);
    ck_assert_msg(strcmp(picture, reading.picture) == 0, "got %s for:\n%s", picture, reading.text);
    if (reading.warning)
        assert_contains(opened.warnings, reading.warning);
    else
        ck_assert_msg(!*opened.warnings, "%sfor:\n%s", opened.warnings, reading.text);
    document_free(&opened.document);
}

void assert_refusal(Refusal refusal)
{
    const Opened opened = open_bytes(refusal.text, strlen(refusal.text));
    ck_assert_msg(!opened.read, "got %s for:\n%s", picture_of(opened.document.cells), refusal.text);
    assert_contains(opened.error.message, refusal.message);
    ck_assert(pattern_is_empty(opened.document.cells) && !opened.document.name &&
              !*opened.warnings);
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
    join(&warnings, last_warnings);
    return buffer_text(&text);
}

const char *written_warnings(void)
{
    return last_warnings;
}
