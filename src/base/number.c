/* Parses and formats numbers. Counts are parsed without floating point, so that they are exact. */
#include "tlife/base/number.h"

#include "tlife/base/ascii.h"
#include "tlife/base/memory.h"

#include <stdio.h>
#include <string.h>

/* Results are capped at this value, which is above any limit and far below overflow. */
#define SATURATED ((uint128)1 << 100)

static NumberText digits_of(uint128 value, bool grouped)
{
    NumberText result;
    char *at = result.text + sizeof result.text;
    *--at = '\0';
    for (int count = 0; count == 0 || value; count++, value /= 10) {
        if (grouped && count && count % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + (int)(value % 10));
    }
    memmove(result.text, at, strlen(at) + 1);
    return result;
}

NumberText number_text(uint128 value)
{
    return digits_of(value, false);
}

NumberText number_grouped(uint128 value)
{
    return digits_of(value, true);
}

NumberText number_abbreviated(uint128 value)
{
    const NumberText digits = number_text(value);
    NumberText result;
    snprintf(result.text, sizeof result.text, "%c.%ce%zu", digits.text[0], digits.text[1],
             strlen(digits.text) - 1);
    return result;
}

NumberText number_bytes(uint128 bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1000 && unit + 1 < LENGTH(units); unit++)
        size /= 1024;
    NumberText result;
    snprintf(result.text, sizeof result.text, "%.*f %s", unit && size < 10, size, units[unit]);
    return result;
}

static bool is_thousands_mark(const char *at)
{
    return (*at == ',' || *at == '_') && strspn(at + 1, "0123456789") == 3;
}

/* Appends digits to *value and returns how many there were. */
static int read_digits(const char **at, uint128 *value, bool grouped)
{
    int count = 0;
    for (; is_digit(**at) || (grouped && count && is_thousands_mark(*at)); ++*at) {
        if (is_digit(**at)) {
            *value = MIN(*value * 10 + (unsigned)(**at - '0'), SATURATED);
            count++;
        }
    }
    return count;
}

/* Reads a number such as "12.5", giving a *value of 125 and 1 in *decimals. */
static bool read_decimal(const char **at, uint128 *value, int *decimals, bool grouped)
{
    const int whole = read_digits(at, value, grouped);
    *decimals = 0;
    if (**at == '.') {
        ++*at;
        *decimals = read_digits(at, value, false);
    }
    return whole + *decimals > 0;
}

static uint128 times_power(uint128 value, uint128 base, uint128 exponent)
{
    for (int i = 0; i < (int)MIN(exponent, 128); i++)
        value = base && value > SATURATED / base ? SATURATED : value * base;
    return value;
}

static bool read_count(const char *at, uint128 *value)
{
    int decimals;
    if (!read_decimal(&at, value, &decimals, true))
        return false;
    const char sign = *at;
    if (sign == '^' || sign == 'e' || sign == 'E') {
        uint128 exponent = 0;
        at += sign != '^' && at[1] == '+' ? 2 : 1;
        if (!read_digits(&at, &exponent, false) || (sign == '^' && decimals))
            return false;
        *value = sign == '^' ? times_power(1, *value, exponent) : times_power(*value, 10, exponent);
    }
    for (; decimals > 0 && *value < SATURATED; decimals--, *value /= 10)
        if (*value % 10)
            return false;
    return *at == '\0';
}

bool number_parse_count(const char *text, uint64_t limit, uint64_t *count, Error *error)
{
    uint128 value = 0;
    if (!read_count(text, &value))
        return error_set(error, "'%.40s' is not a whole number such as 1103, 1e6 or 2^30", text);
    if (value > limit)
        return error_set(error, "'%.40s' is too large; the maximum is %s", text,
                         number_grouped(limit).text);
    *count = (uint64_t)value;
    return true;
}

bool number_parse_fraction(const char *text, double *fraction, Error *error)
{
    const char *at = text;
    uint128 value = 0;
    int decimals;
    const bool read = read_decimal(&at, &value, &decimals, false);
    const bool percent = *at == '%';
    const uint128 whole = times_power(percent ? 100 : 1, 10, (uint128)decimals);
    if (!read || at[percent] != '\0' || value > whole || whole >= SATURATED)
        return error_set(error, "'%.40s' is not a fraction from 0 to 1, such as 0.35 or 35%%",
                         text);
    *fraction = (double)value / (double)whole;
    return true;
}
