/* Tests the decoding of UTF-16, UTF-32 and Windows-1252, including text that is malformed. */
#include "support/harness.h"
#include "tlife/base/buffer.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/stream/encoding.h"
#include "tlife/stream/line_source.h"

/* A LineSource reads this many bytes at a time. */
enum { CHUNK_SIZE = 1 << 16 };

static const struct {
    size_t unit_size;
    bool is_big_endian;
} encodings[] = {{2, false}, {2, true}, {4, false}, {4, true}};

static void add_unit(Buffer *file, int encoding, uint32_t unit)
{
    const size_t size = encodings[encoding].unit_size;
    for (size_t i = 0; i < size; i++)
        buffer_add_char(file,
                        (char)(unit >> 8 * (encodings[encoding].is_big_endian ? size - 1 - i : i)));
}

/* Returns false if reading fails. Otherwise `text` has the lines, each followed by '\n'. */
static bool read_lines(const Buffer *file, Buffer *text, Error *error)
{
    LineSource *source = line_source_open((ByteOrigin){-1, file->bytes, file->length}, NULL, error);
    for (SourceLine line; source && line_source_next(source, &line);)
        buffer_printf(text, "%s%s", line.text, line.is_last_piece ? "\n" : "");
    const bool succeeded = source && !line_source_failed(source);
    line_source_close(source);
    return succeeded;
}

/* Asserts that the file has `skipped` bytes of text and then `expected`. Frees the file. */
static void assert_decodes(Buffer *file, size_t skipped, const char *expected)
{
    Buffer text = {0};
    Error error;
    assert_ok(read_lines(file, &text, &error), error);
    ck_assert_uint_ge(text.length, skipped);
    ck_assert_str_eq(buffer_text(&text) + skipped, expected);
    buffer_free(&text);
    buffer_free(file);
}

/* Each list of code units ends at its first zero. */
static const struct {
    uint32_t units[6];
    const char *text;
} sequences[] = {
    {{0xE9, 0x25A0, 0xFFFF, 'z'}, "\u00E9\u25A0\xEF\xBF\xBFz\n"},
    {{0xD83D, 0xDE80, 'z'}, "\U0001F680z\n"},
    {{0xD83D, 'z'}, "z\n"},
    {{0xDE80, 'z'}, "\uFFFDz\n"},
    {{0xDE80, 0xD83D, 'z'}, "\uFFFDz\n"},
    {{0xD800, 0xD83D, 0xDE80, 0xDE80}, "\U0001F680\uFFFD\n"},
    {{'z', 0xD83D}, "z\n"},
    {{'z', 0xDE80}, "z\uFFFD\n"},
    {{'\r', '\r', '\n', 'z'}, "\nz\n"},
    {{'\r', 0xD83D, '\n', 'z'}, "\nz\n"},
};

TEST_EACH(surrogates_and_line_ends_decode_wherever_a_chunk_ends, LENGTH(encodings))
{
    const size_t chunk_units = CHUNK_SIZE / encodings[_i].unit_size;
    for (size_t s = 0; s < LENGTH(sequences); s++) {
        for (size_t padding = chunk_units - 5; padding <= chunk_units; padding++) {
            Buffer file = {0};
            for (size_t i = 0; i < padding; i++)
                add_unit(&file, _i, 'a');
            for (const uint32_t *unit = sequences[s].units; *unit; unit++)
                add_unit(&file, _i, *unit);
            assert_decodes(&file, padding, sequences[s].text);
        }
    }
}

TEST_EACH(a_truncated_last_character_is_dropped, LENGTH(encodings))
{
    for (size_t cut = 1; cut < encodings[_i].unit_size; cut++) {
        Buffer file = {0};
        for (const char *at = "text"; *at; at++)
            add_unit(&file, _i, (uint32_t)*at);
        file.length -= cut;
        assert_decodes(&file, 0, "tex\n");
    }
}

TEST_EACH(a_byte_order_mark_identifies_text_that_has_no_ascii, LENGTH(encodings))
{
    Buffer file = {0};
    add_unit(&file, _i, 0xFEFF);
    for (int i = 0; i < 3; i++)
        add_unit(&file, _i, 0x25A0);
    assert_decodes(&file, 0, "\uFEFF\u25A0\u25A0\u25A0\n");
}

TEST_EACH(utf32_beyond_unicode_becomes_the_replacement_character, 2)
{
    static const uint32_t units[] = {0xFEFF, 0x10FFFF, 0x110000, 0xFFFFFFFF, 0, 'z'};
    Buffer file = {0};
    for (size_t i = 0; i < LENGTH(units); i++)
        add_unit(&file, 2 + _i, units[i]);
    assert_decodes(&file, 0, "\uFEFF\U0010FFFF\uFFFD\uFFFD\x1Az\n");
}

TEST(decoding_survives_each_failed_allocation)
{
    Buffer file = {0}, text = {0};
    for (const char *at = "one\ntwo"; *at; at++)
        add_unit(&file, 0, (uint32_t)*at);
    /* With room for the result, `text` itself needs no allocation that could fail. */
    buffer_printf(&text, "%100s", "");
    bool none_failed = false;
    for (uint64_t nth = 1; !none_failed; nth++) {
        Error error;
        buffer_clear(&text);
        memory_fail_at(nth);
        const bool succeeded = read_lines(&file, &text, &error);
        none_failed = memory_failure_pending();
        memory_fail_at(0);
        ck_assert(succeeded == none_failed && (succeeded || error.kind == ERROR_NO_MEMORY));
    }
    ck_assert_str_eq(text.bytes, "one\ntwo\n");
    buffer_free(&text);
    buffer_free(&file);
}

static const struct {
    const char *bytes, *text;
} legacy_texts[] = {
    {"Caf\xE9 \xA0\xFF", "Caf\u00E9 \u00A0\u00FF"},
    {"\x80\x85\x93\x94\x9F", "\u20AC\u2026\u201C\u201D\u0178"},
    {"\x81\x8D\x8F\x90\x9D", "?????"},
    {"\xC3\xA9 \xE9 \xEF\xBF\xBD", "\u00E9 \u00E9 \uFFFD"},
    {"\xE2\x82", "\u00E2\u201A"},
};

TEST_EACH(bytes_that_are_not_utf8_are_read_as_windows_1252, LENGTH(legacy_texts))
{
    char text[64] = "", *end = text;
    for (const char *at = legacy_texts[_i].bytes; *at;)
        end += utf8_encode(utf8_next_leniently(&at), end);
    ck_assert_str_eq(text, legacy_texts[_i].text);
}
