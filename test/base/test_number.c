/* Tests the parsing and formatting of numbers. */
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"

static const struct {
    const char *text;
    uint64_t count;
} counts[] = {
    {"0", 0},        {"1103", 1103},    {"1,000,000", 1000000}, {"1e6", 1000000},
    {"2.5E3", 2500}, {"2^30", 1 << 30}, {"1e+2", 100},          {"1e18", 1000000000000000000},
};

TEST_EACH(counts_are_read_exactly, LENGTH(counts))
{
    uint64_t count;
    Error error;
    assert_ok(number_parse_count(counts[_i].text, UINT64_MAX, &count, &error), error);
    ck_assert_uint_eq(count, counts[_i].count);
}

static const char *const not_counts[] = {"", "-1", "1.5", "1,5", "e6", "2^", "1e-3", "12x", "."};

TEST_EACH(other_text_is_refused_as_a_count, LENGTH(not_counts))
{
    uint64_t count;
    Error error;
    ck_assert(!number_parse_count(not_counts[_i], UINT64_MAX, &count, &error));
    assert_contains(error.message, "whole number");
}

static const char *const huge[] = {"2^64", "1e400", "99999999999999999999999999999999999999999999"};

TEST_EACH(huge_counts_do_not_wrap, LENGTH(huge))
{
    uint64_t count;
    Error error;
    ck_assert(!number_parse_count(huge[_i], UINT64_MAX, &count, &error));
    assert_contains(error.message, "too large");
}

TEST(a_fraction_is_a_decimal_or_a_percentage)
{
    double fraction, percentage;
    Error error;
    assert_ok(number_parse_fraction("0.35", &fraction, &error), error);
    assert_ok(number_parse_fraction("35%", &percentage, &error), error);
    ck_assert(fraction == 0.35 && percentage == 0.35);
    ck_assert(!number_parse_fraction("35", &fraction, &error));
    ck_assert(!number_parse_fraction("%", &fraction, &error));
}

TEST(numbers_are_written_past_64_bits)
{
    ck_assert_str_eq(number_text((uint128)1 << 70).text, "1180591620717411303424");
    ck_assert_str_eq(number_grouped(1234567).text, "1,234,567");
    ck_assert_uint_eq(strlen(number_grouped(~(uint128)0).text), 51);
    ck_assert_str_eq(number_abbreviated(1299999).text, "1.2e6");
    ck_assert_str_eq(number_bytes(3 << 19).text, "1.5 MB");
}
