/* Writes apgcodes. */
#include "tlife/apgcode/apgcode_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Apgcode code;
    size_t length;
} Spelling;

/* False once it is too long. */
static bool put(Spelling *spelling, char letter)
{
    if (spelling->length <= APGCODE_LONGEST_SPELLING)
        spelling->code.text[spelling->length++] = letter;
    return spelling->length <= APGCODE_LONGEST_SPELLING;
}

static void put_gap(Spelling *spelling, int64_t columns)
{
    while (columns >= 4 && put(spelling, 'y')) {
        const int64_t taken = MIN(columns, 39);
        put(spelling, SPELLING_DIGITS[taken - 4]);
        columns -= taken;
    }
    if (columns > 0 && columns < 4)
        put(spelling, " 0wx"[columns]);
}

/* The y of each of `columns` is its strip, and its tag the row within that. */
static void put_layer(Spelling *spelling, const Cells *columns, int layer, unsigned states)
{
    Point next = {0, 0};
    for (size_t i = 0; i < columns->count;) {
        const Point at = columns->items[i].at;
        unsigned digit = 0;
        for (; i < columns->count && point_equal(columns->items[i].at, at); i++)
            digit |= (spelling_value(columns->items[i].state, states) >> layer & 1)
                     << columns->items[i].tag;
        while (next.y < at.y && put(spelling, 'z'))
            next = (Point){0, next.y + 1};
        if (digit) {
            put_gap(spelling, at.x - next.x);
            put(spelling, SPELLING_DIGITS[digit]);
            next.x = at.x + 1;
        }
    }
}

static void spell(Spelling *spelling, const Cells *cells, Turn turn, Cells *columns,
                  unsigned states)
{
    unsigned values = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Point at = point_minus(cells->items[i].at, cells->items[0].at);
        columns->items[i].at =
            (Point){turn.xx * at.x + turn.xy * at.y, turn.yx * at.x + turn.yy * at.y};
        columns->items[i].state = cells->items[i].state;
        values |= spelling_value(cells->items[i].state, states);
    }
    const Point corner = rect_corner(cells_box(columns));
    for (size_t i = 0; i < columns->count; i++) {
        const Point at = point_minus(columns->items[i].at, corner);
        columns->items[i].at = (Point){at.x, at.y / STRIP_HEIGHT};
        columns->items[i].tag = (uint32_t)(at.y % STRIP_HEIGHT);
    }
    qsort(columns->items, columns->count, sizeof(Cell), cell_compare);

    spelling->length = 0;
    for (int layer = 0; values >> layer; layer++) {
        if (layer)
            put(spelling, '_');
        put_layer(spelling, columns, layer, states);
    }
    spelling->code.text[spelling->length] = '\0';
}

static bool could_be_spelt(const Cells *cells)
{
    if (cells->count == 0 || cells->count > MOST_SPELT_CELLS)
        return false;
    const Rect box = cells_box(cells);
    return MAX(rect_width(box), rect_height(box)) < UINT64_C(20) * APGCODE_LONGEST_SPELLING;
}

void spelling_improve(Lab *lab, const Cells *cells, Apgcode *best)
{
    if (!could_be_spelt(cells))
        return;
    Cells columns = cells_copy(lab, cells);
    for (int i = 0; columns.count && i < lab->turn_count; i++) {
        Spelling spelling;
        spell(&spelling, cells, lab->turns[i], &columns, lab->rules[0].states);
        const size_t length = strlen(best->text);
        if (spelling.length <= APGCODE_LONGEST_SPELLING &&
            (length == 0 || spelling.length < length ||
             (spelling.length == length && strcmp(spelling.code.text, best->text) < 0)))
            memcpy(best->text, spelling.code.text, spelling.length + 1);
    }
    cells_free(&columns);
}

static Apgcode prefixed(const char *prefix, Population population, Motion motion)
{
    const bool moves = point_length(motion.shift) > 0, is_still = !moves && motion.period == 1;
    Apgcode code;
    snprintf(code.text, sizeof code.text, "%s%s%s", prefix,
             is_still ? "s"
             : moves  ? "q"
                      : "p",
             number_text(is_still ? population : motion.period).text);
    return code;
}

Apgcode apgcode_oversized(Population population, Motion motion)
{
    return prefixed("ov_", population, motion);
}

Apgcode apgcode_of(Lab *lab, const Cells *cells, Motion motion)
{
    Apgcode best = {""};
    Course course = course_begin(lab, cells);
    for (; course.generation < motion.period && lab_is_working(lab); course_step(&course))
        if (course.generation % lab->beat == 0)
            spelling_improve(lab, &course.now, &best);
    course_end(&course);
    if (!best.text[0])
        return apgcode_oversized(cells->count, motion);

    Apgcode code = prefixed("x", cells->count, motion);
    const size_t length = strlen(code.text);
    snprintf(code.text + length, sizeof code.text - length, "_%.*s", APGCODE_LONGEST_SPELLING,
             best.text);
    return code;
}
