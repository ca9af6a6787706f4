/* The JSON writer: commas, nesting, numbers and escapes. */
#include "support/harness.h"

#include "tlife/base/json.h"
#include "tlife/base/memory.h"

TEST(values_nest_with_commas_between_them)
{
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "empty");
    json_close_array(&json);
    json_open_array(&json, "numbers");
    json_add_signed(&json, NULL, INT64_MIN);
    json_add_unsigned(&json, NULL, (uint128)1 << 100);
    json_add_decimal(&json, NULL, 2.999);
    json_close_array(&json);
    json_open_object(&json, "inner");
    json_add_bool(&json, "yes", true);
    json_add_string(&json, "none", NULL);
    json_close_object(&json);
    json_close_object(&json);
    ck_assert_str_eq(
        buffer_text(&json.text),
        "{\"empty\":[],\"numbers\":[-9223372036854775808,"
        "1267650600228229401496703205376,3.00],\"inner\":{\"yes\":true,\"none\":null}}");
    buffer_free(&json.text);
}

static const char *const strings[][2] = {
    {"say \"hi\"", "\"say \\\"hi\\\"\""},
    {"C:\\life", "\"C:\\\\life\""},
    {"two\nlines\t\033", "\"two\\nlines\\u0009\\u001b\""},
    {"Gödel ✓", "\"Gödel ✓\""},
    {"caf\xE9", "\"caf\xEF\xBF\xBD\""},
};

TEST_EACH(keys_and_strings_are_escaped, LENGTH(strings))
{
    Json json = {0};
    Buffer expected = {0};
    json_add_string(&json, strings[_i][0], strings[_i][0]);
    buffer_printf(&expected, "%s:%s", strings[_i][1], strings[_i][1]);
    ck_assert_str_eq(buffer_text(&json.text), buffer_text(&expected));
    buffer_free(&json.text);
    buffer_free(&expected);
}
