/* Reads apgcodes. */
#include "tlife/apgcode/apgcode_write.h"

#include "tlife/base/ascii.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

/* What follows "xs4_" or the like, or NULL. */
static const char *after_prefix(const char *text, const char *letters)
{
    const size_t digits = text_starts_with(text, letters) ? strspn(text + 2, DIGITS) : 0;
    return digits && text[2 + digits] == '_' ? text + 3 + digits : NULL;
}

static const char *spelling_in(const char *code)
{
    const char *spelling = after_prefix(code, "xs");
    spelling = spelling ? spelling : after_prefix(code, "xp");
    return spelling ? spelling : after_prefix(code, "xq");
}

bool apgcode_is_meant(const char *text)
{
    return !strpbrk(text, "./") &&
           (spelling_in(text) || after_prefix(text, "yl") || text_starts_with(text, "ov_") ||
            text_starts_with(text, "zz_") || strcmp(text, APGCODE_UNCLASSIFIED) == 0);
}

static int digit_value(char letter)
{
    const char *found = letter ? strchr(SPELLING_DIGITS, letter) : NULL;
    return found ? (int)(found - SPELLING_DIGITS) : -1;
}

/* Lists a cell once for each layer that has it, with that layer's bit as its tag. */
static bool read_layers(Lab *lab, const char *text, Cells *marks, Error *error)
{
    Point at = {0, 0};
    for (int layer = 0; *text; text++) {
        const int digit = digit_value(*text);
        if (*text == '_' && ++layer < MOST_LAYERS) {
            at = (Point){0, 0};
        } else if (digit < 0) {
            return error_set(error, "it has something other than digits and small letters");
        } else if (*text == 'z') {
            at = (Point){0, at.y + STRIP_HEIGHT};
        } else if (*text == 'y') {
            if (digit_value(*++text) < 0)
                return error_set(error, "a 'y' must be followed by a digit or a small letter");
            at.x += 4 + digit_value(*text);
        } else if (*text == 'w' || *text == 'x') {
            at.x += *text == 'w' ? 2 : 3;
        } else {
            for (int row = 0; row < STRIP_HEIGHT; row++)
                if (digit >> row & 1)
                    cells_add(lab, marks, (Cell){{at.x, at.y + row}, 1U << layer, 0});
            at.x++;
        }
    }
    return lab_check(lab, error);
}

static Pattern *gather_layers(Cells *marks, const Rule *rule, Error *error)
{
    const Rect box = cells_box(marks);
    const Point shift =
        point_minus(rect_corner(rect_centred(rect_width(box), rect_height(box))), rect_corner(box));
    if (marks->count)
        qsort(marks->items, marks->count, sizeof(Cell), cell_compare);
    /* The layers spell the dying states of Generations, which other families do not have. */
    const unsigned states = rule_as_3x3(rule) ? (unsigned)rule_states(rule) : 2;
    PatternBuilder *builder = builder_create();
    for (size_t i = 0; i < marks->count;) {
        const Point at = marks->items[i].at;
        unsigned value = 0, state = 1;
        for (; i < marks->count && point_equal(marks->items[i].at, at); i++)
            value |= marks->items[i].tag;
        while (state < states && spelling_value(state, states) != value)
            state++;
        if (state == states) {
            builder_discard(builder);
            error_set(error, "it has a state that %s lacks: give the Generations rule it is for",
                      rule_text(rule));
            return NULL;
        }
        builder_add_cell(builder, point_plus(at, shift), (uint8_t)state);
    }
    Pattern *cells = builder_finish(builder);
    if (!cells)
        error_no_memory(error);
    return cells;
}

/* A still life's number is its population, which shows up a code that was cut off or mistyped. */
static bool has_stated_population(const char *code, const Pattern *cells, Error *error)
{
    const Population population = pattern_population(cells);
    return !after_prefix(code, "xs") || strtoull(code + 2, NULL, 10) == population ||
           error_set(error, "it spells out %s cells, not the number that it begins with",
                     number_grouped(population).text);
}

Pattern *apgcode_read(const char *code, const Rule *rule, Error *error)
{
    const char *spelling = spelling_in(code);
    /* Nothing is stepped here, so the lab needs no rule. It only notes a failed allocation. */
    Lab lab = {0};
    Cells marks = {0};
    Pattern *cells = NULL;
    if (!spelling || !spelling[0])
        error_set(error, "it does not spell out any cells");
    else if (read_layers(&lab, spelling, &marks, error))
        cells = gather_layers(&marks, rule, error);
    cells_free(&marks);
    if (cells && !has_stated_population(code, cells, error))
        pattern_replace(&cells, NULL);
    if (!cells)
        error_prefix(error, "apgcode %.100s: ", code);
    return cells;
}
