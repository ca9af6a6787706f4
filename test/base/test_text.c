/* Tests UTF-8, and the replacement of text that is not safe to show. */
#include "support/harness.h"
#include "tlife/base/text.h"

TEST(every_character_survives_encoding)
{
    int wrong = 0;
    for (uint32_t character = 1; character <= 0x10FFFF; character++) {
        char bytes[UTF8_MAX + 1] = {0};
        const char *at = bytes, *end = bytes + utf8_encode(character, bytes);
        const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
        const uint32_t read = utf8_next(&at);
        wrong += surrogate ? read != REPLACEMENT_CHARACTER : read != character || at != end;
    }
    ck_assert_int_eq(wrong, 0);
}

TEST(controls_and_malformed_bytes_are_replaced)
{
    char text[] = "a\033[2J\tb\n\xC2\x9B \xC0\xAF caf\xC3\xA9 \xE2\x82";
    text_make_printable(text);
    ck_assert_str_eq(text, "a?[2J b?? ?? caf\xC3\xA9 ??");
}

TEST(a_copy_is_cut_between_characters)
{
    char copy[5];
    ck_assert(!text_copy(copy, sizeof copy, "caf\xC3\xA9"));
    ck_assert_str_eq(copy, "caf");
    ck_assert(text_copy(copy, sizeof copy, "cafe"));
}

TEST(an_error_message_is_one_printable_line)
{
    Error error;
    error_set(&error, "bad name '%s'", "x\n\033]0;y");
    error_prefix(&error, "%s:%d: ", "a.grd", 3);
    ck_assert_str_eq(error.message, "a.grd:3: bad name 'x??]0;y'");
}
