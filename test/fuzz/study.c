/* Fuzzes apgcodes and census logs. */
#include "target.h"

#include "tlife/apgcode/apgcode.h"
#include "tlife/census/census.h"
#include "tlife/life/rule3x3.h"

#include <stdlib.h>
#include <string.h>

static bool try_apgcode(const char *code, uint16_t states)
{
    const Rule3x3 table = rule3x3_totalistic(NEIGHBOURS_MOORE, 1 << 3, 1 << 2 | 1 << 3, states);
    Error error;
    Rule *rule = rule_from_3x3(&table, &error);
    REQUIRE(rule);
    Pattern *cells = apgcode_read(code, rule, &error);
    rule_release(rule);
    if (!cells)
        return refused(&error);
    Pattern *limited = pattern_limited(cells, states);
    REQUIRE(pattern_equal(limited, cells));
    const Rect box = pattern_box(cells);
    REQUIRE(pattern_is_empty(cells) ||
            rect_equal(box, rect_centred(rect_width(box), rect_height(box))));
    pattern_release(limited);
    pattern_release(cells);
    return true;
}

bool fuzz_apgcode(const char *name, const char *bytes, size_t length)
{
    (void)name, (void)length;
    const bool two = try_apgcode(bytes, 2), few = try_apgcode(bytes, 4),
               many = try_apgcode(bytes, RULE_MAX_STATES);
    REQUIRE(apgcode_is_meant(bytes) || !(two || few || many));
    return two || few || many;
}

/* The log as tlife would write it, for free(); NULL if it is refused. */
static char *rewritten(const char *bytes, size_t length)
{
    FILE *in = fmemopen((void *)bytes, length, "r");
    REQUIRE(in);
    Census census;
    Error error;
    char *text = NULL;
    if (census_read(&census, in, "log", &error) || refused(&error)) {
        size_t size;
        FILE *out = open_memstream(&text, &size);
        REQUIRE(out);
        census_write(&census, NULL, out);
        fclose(out);
    }
    census_free(&census);
    fclose(in);
    return text;
}

bool fuzz_census(const char *name, const char *bytes, size_t length)
{
    (void)name;
    char *once = length ? rewritten(bytes, length) : NULL;
    if (!once)
        return false;
    require_printable(once, "\n");
    char *twice = rewritten(once, strlen(once));
    REQUIRE(twice && strcmp(once, twice) == 0);
    free(once);
    free(twice);
    return true;
}
