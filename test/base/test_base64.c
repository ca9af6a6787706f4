/* Base64, against the test vectors of RFC 4648 and the ends of the alphabet. */
#include "support/harness.h"

#include "tlife/base/base64.h"
#include "tlife/base/memory.h"

#include <string.h>

static const char *const vectors[][2] = {
    {"", ""},
    {"f", "Zg=="},
    {"fo", "Zm8="},
    {"foo", "Zm9v"},
    {"foob", "Zm9vYg=="},
    {"fooba", "Zm9vYmE="},
    {"foobar", "Zm9vYmFy"},
    {"\xFB\xFF\xFE", "+//+"},
};

TEST_EACH(bytes_and_digits_convert_both_ways, LENGTH(vectors))
{
    const char *plain = vectors[_i][0], *encoded = vectors[_i][1];
    char text[16];
    uint8_t bytes[16] = {0};
    base64_encode(plain, strlen(plain), text);
    ck_assert_str_eq(text, encoded);
    ck_assert_uint_eq(base64_span(encoded), BASE64_DIGITS(strlen(plain)));
    base64_decode(encoded, bytes, strlen(plain));
    ck_assert_str_eq((const char *)bytes, plain);
}
