/* Turns an apgcode into a pattern. wechsler.h describes how the cells are encoded. */
#include "tlife/apgcode/apgcode.h"

#include "wechsler.h"

#include "tlife/base/ascii.h"
#include "tlife/base/text.h"
#include "tlife/cell_list/cell_list.h"
#include "tlife/life/rule_range.h"

#include <stdlib.h>
#include <string.h>

/* Returns what follows a prefix such as "xs4_" that begins with the two `letters`, or NULL. */
static const char *after_prefix(const char *text, const char *letters)
{
    const size_t digits = text_starts_with(text, letters) ? strspn(text + 2, DIGITS) : 0;
    return digits && text[2 + digits] == '_' ? text + 3 + digits : NULL;
}

/* Returns the part of a code that encodes cells, or NULL if this kind of code has none. */
static const char *encoded_cells_in(const char *code)
{
    const char *encoded = after_prefix(code, "xs");
    encoded = encoded ? encoded : after_prefix(code, "xp");
    return encoded ? encoded : after_prefix(code, "xq");
}

bool apgcode_has_prefix(const char *text)
{
    return !strpbrk(text, "./") &&
           (encoded_cells_in(text) || after_prefix(text, "yl") || text_starts_with(text, "ov_") ||
            text_starts_with(text, "zz_") || strcmp(text, APGCODE_UNCLASSIFIED) == 0);
}

static int digit_value(char letter)
{
    const char *found = letter ? strchr(WECHSLER_DIGITS, letter) : NULL;
    return found ? (int)(found - WECHSLER_DIGITS) : -1;
}

/*
 * Decodes the text. A cell is listed once for each layer that has it, tagged with the layer's bit.
 */
static bool read_layers(StudyContext *study, const char *text, CellList *layer_cells, Error *error)
{
    Point at = {0, 0};
    for (int layer = 0; *text; text++) {
        const int digit = digit_value(*text);
        if (*text == '_' && ++layer < MAX_LAYERS) {
            at = (Point){0, 0};
        } else if (digit < 0) {
            return error_set(error, "it can contain only digits and lower-case letters");
        } else if (*text == 'z') {
            at = (Point){0, at.y + STRIP_HEIGHT};
        } else if (*text == 'y') {
            if (digit_value(*++text) < 0)
                return error_set(error, "a 'y' must be followed by a digit or a lower-case letter");
            at.x += 4 + digit_value(*text);
        } else if (*text == 'w' || *text == 'x') {
            at.x += *text == 'w' ? 2 : 3;
        } else {
            for (int row = 0; row < STRIP_HEIGHT; row++)
                if (digit >> row & 1)
                    cell_list_add(study, layer_cells,
                                  (TaggedCell){{at.x, at.y + row}, 1U << layer, 0});
            at.x++;
        }
    }
    return study_check(study, error);
}

/* Makes a centred pattern, in which each cell's state follows from the layers that it is in. */
static Pattern *combine_layers(CellList *layer_cells, const Rule *rule, Error *error)
{
    const Rect box = cell_list_box(layer_cells);
    const Point shift =
        point_minus(rect_corner(rect_centred(rect_width(box), rect_height(box))), rect_corner(box));
    cell_list_sort(layer_cells);
    /* The layers encode the dying states of Generations, which tables and History rules do not
     * have. */
    const unsigned states =
        rule_as_3x3(rule) || rule_as_range(rule) ? (unsigned)rule_states(rule) : 2;
    PatternBuilder *builder = builder_create();
    for (size_t i = 0; i < layer_cells->count;) {
        const Point at = layer_cells->items[i].at;
        unsigned value = 0, state = 1;
        for (; i < layer_cells->count && point_equal(layer_cells->items[i].at, at); i++)
            value |= layer_cells->items[i].tag;
        while (state < states && layer_bits(state, states) != value)
            state++;
        if (state == states) {
            builder_discard(builder);
            error_set(error,
                      "it has a state that the rule %s does not have; give its Generations rule",
                      rule_text(rule));
            return NULL;
        }
        builder_add_cell(builder, point_plus(at, shift), (uint8_t)state);
    }
    return pattern_or_error(builder_finish(builder), error);
}

/*
 * The number in a still life's prefix is its population. Checking that number catches a code that
 * was cut off or mistyped.
 */
static bool has_stated_population(const char *code, const Pattern *cells, Error *error)
{
    const Population population = pattern_population(cells);
    return !after_prefix(code, "xs") || strtoull(code + 2, NULL, 10) == population ||
           error_set(error, "it encodes %s cells, which does not match the number in its prefix",
                     number_grouped(population).text);
}

Pattern *apgcode_read(const char *code, const Rule *rule, Error *error)
{
    const char *encoded = encoded_cells_in(code);
    /*
     * Nothing is stepped here, so the context needs no rule. It only records a failed allocation.
     */
    StudyContext study = {0};
    CellList layer_cells = {0};
    Pattern *cells = NULL;
    if (!encoded || !encoded[0])
        error_set(error, "it does not encode any cells");
    else if (read_layers(&study, encoded, &layer_cells, error))
        cells = combine_layers(&layer_cells, rule, error);
    cell_list_free(&layer_cells);
    if (cells && !has_stated_population(code, cells, error))
        pattern_replace(&cells, NULL);
    if (!cells)
        error_prefix(error, "apgcode '%.100s': ", code);
    return cells;
}
