/* Fuzzes the reader of apgcodes. */
#include "target.h"

#include "tlife/apgcode/apgcode.h"
#include "tlife/life/rule3x3.h"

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
    REQUIRE(apgcode_has_prefix(bytes) || !(two || few || many));
    return two || few || many;
}
