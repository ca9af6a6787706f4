/* Makes patterns for tests from text pictures or random numbers, and compares patterns. */
#include "support/cells.h"

#include "support/harness.h"
#include "tlife/base/buffer.h"

#include <inttypes.h>
#include <stdio.h>

static Pattern *finish(PatternBuilder *builder)
{
    Pattern *pattern = builder_finish(builder);
    ck_assert_ptr_nonnull(pattern);
    return pattern;
}

Pattern *cells_from_picture(const char *picture, Point corner)
{
    PatternBuilder *builder = builder_create();
    for (Point cell = corner; *picture; picture++) {
        if (*picture != '.' && *picture != '/')
            builder_add_cell(builder, cell, *picture == 'o' ? 1 : (uint8_t)(*picture - '0'));
        cell = *picture == '/' ? (Point){corner.x, cell.y + 1} : (Point){cell.x + 1, cell.y};
    }
    return finish(builder);
}

const char *picture_of(const Pattern *pattern)
{
    static Buffer picture;
    const Rect box = pattern_box(pattern);
    ck_assert(rect_area(box) < 1000000);
    buffer_clear(&picture);
    for (int64_t y = box.top; y < box.bottom; y++) {
        if (y > box.top)
            buffer_add_char(&picture, '/');
        for (int64_t x = box.left; x < box.right; x++) {
            const uint8_t state = pattern_state(pattern, (Point){x, y});
            buffer_add_char(&picture, ".o23456789+"[MIN(state, 10)]);
        }
    }
    return buffer_text(&picture);
}

Pattern *random_cells(Random *random, Rect area, int percent, int states)
{
    PatternBuilder *builder = builder_create();
    for (int64_t y = area.top; y < area.bottom; y++)
        for (int64_t x = area.left; x < area.right; x++)
            if (random_below(random, 100) < (uint64_t)percent)
                builder_add_cell(builder, (Point){x, y},
                                 (uint8_t)(1 + random_below(random, (uint64_t)states - 1)));
    return finish(builder);
}

static bool store_first_cell(void *context, Point start, uint64_t length, uint8_t state)
{
    (void)length, (void)state;
    *(Point *)context = start;
    return false;
}

void compare_cells(const Pattern *actual, const Pattern *expected, const char *file, int line)
{
    ck_assert_msg(actual && expected, "%s:%d: a pattern is NULL", file, line);
    if (pattern_equal(actual, expected))
        return;
    Point cell = rect_corner(pattern_box(actual));
    pattern_each_run(pattern_combined(actual, expected, COMBINE_XOR), store_first_cell, &cell);
    ck_abort_msg("%s:%d: %s cells, expected %s; (%" PRId64 ", %" PRId64 ") is %d, expected %d",
                 file, line, number_text(pattern_population(actual)).text,
                 number_text(pattern_population(expected)).text, cell.x, cell.y,
                 pattern_state(actual, cell), pattern_state(expected, cell));
}
