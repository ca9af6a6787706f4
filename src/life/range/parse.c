/*
 * Reads the four notations, and spells the rule again as Golly does:
 *
 *     R5,C0,M1,S34..58,B34..45,NM    Larger than Life
 *     5,34,45,34,58                  Kellie Evans's: range, birth and survival, with M1 and NM
 *     r5b34t45s34t58                 Catagolue's, with M1 and NM, and first g3 for three states
 *     R5,C0,S33-57,B34-45            HROT, whose S and B are lists
 *
 * Unlike Golly, it takes the parts after R in any order, and does without C and N.
 */
#include "internal.h"

#include "tlife/base/ascii.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS DIGITS "ABCDEF"

/* No neighbourhood reaches this count, and it is far enough from INT32_MAX to add a weight to. */
enum { NUMBER_LIMIT = 2000000000, EVANS_NUMBERS = 5 };

typedef struct {
    const char *at;
    RangeNotation *notation;
    /* The text after N@ or NW: the digits of the neighbourhood, and any state weights. */
    const char *digits, *state_digits;
    size_t digit_count, state_digit_count;
    /* The H or L after those digits, or '\0'. */
    char grid;
    /* The largest count that the notation allows for, with the middle cell's weight in it. */
    int32_t highest_count;
    Error *error;
} Parser;

/*
 * Returns the next character that is not white space, as a capital, or '\0' at the end. Dashes and
 * an ellipsis, as pasted from web pages, become '-'.
 */
static char next_character(const char **text)
{
    while (**text) {
        const uint32_t c = utf8_next(text);
        if (text_is_dash(c) || c == 0x2026)
            return '-';
        if (c >= 'a' && c <= 'z')
            return (char)(c - 'a' + 'A');
        if (c > ' ' && c != 0xA0)
            return (char)(c < 0x7F ? c : '?');
    }
    return '\0';
}

/* The letters of Catagolue's notation, each of which a number follows. The first is optional. */
#define CATAGOLUE_LETTERS "GRBTST"

static bool is_catagolue_notation(const char *text)
{
    char c = next_character(&text);
    for (const char *letter = &CATAGOLUE_LETTERS[c != 'G']; *letter; letter++) {
        if (c != *letter || !is_digit(next_character(&text)))
            return false;
        do
            c = next_character(&text);
        while (is_digit(c));
    }
    return !c;
}

bool range_notation_recognises(const char *text)
{
    if (is_catagolue_notation(text))
        return true;
    char c = next_character(&text);
    const bool is_lettered = c == 'R';
    if (is_lettered)
        c = next_character(&text);
    for (int numbers = 1; is_digit(c); numbers++) {
        while (is_digit(c))
            c = next_character(&text);
        /* A rule of the 3x3 family has at most three numbers. */
        if (is_lettered ? c == ',' : numbers > 3)
            return true;
        if (c != ',')
            break;
        c = next_character(&text);
    }
    return false;
}

static bool accept(Parser *parser, const char *token)
{
    const bool found = text_starts_with(parser->at, token);
    parser->at += found ? strlen(token) : 0;
    return found;
}

/* Reads a number, which `after` comes before. One above NUMBER_LIMIT is read as that limit. */
static bool read_number(Parser *parser, const char *after, int32_t *number)
{
    if (!is_digit(*parser->at))
        return error_set(parser->error, "a number must follow %s", after);
    int64_t value = 0;
    for (; is_digit(*parser->at); parser->at++)
        value = MIN(value * 10 + (*parser->at - '0'), NUMBER_LIMIT);
    *number = (int32_t)value;
    return true;
}

static bool add_span(Parser *parser, CountSet *set, size_t *capacity, CountSpan span)
{
    if (span.first > span.last)
        return error_set(parser->error, "put the lower count first: %" PRId32 " is above %" PRId32,
                         span.first, span.last);
    CountSpan *spans = memory_grow(set->spans, capacity, set->length + 1, sizeof span);
    if (!spans)
        return error_no_memory(parser->error);
    set->spans = spans;
    spans[set->length++] = span;
    return true;
}

/* Reads a list such as "2,5-7" or "34..58", which may be empty. */
static bool read_counts(Parser *parser, CountSet *set)
{
    size_t capacity = 0;
    while (is_digit(*parser->at)) {
        CountSpan span = {0};
        read_number(parser, "", &span.first);
        span.last = span.first;
        if ((accept(parser, "..") || accept(parser, "-")) &&
            !read_number(parser, "'-' or '..'", &span.last))
            return false;
        if (!add_span(parser, set, &capacity, span))
            return false;
        accept(parser, ",");
    }
    count_set_normalise(set);
    return true;
}

static size_t read_hex_digits(Parser *parser, const char **digits)
{
    *digits = parser->at;
    parser->at += strspn(parser->at, HEX_DIGITS);
    return (size_t)(parser->at - *digits);
}

static bool read_neighbourhood(Parser *parser)
{
    RangeShape shape = RANGE_MOORE;
    while (shape < RANGE_SHAPE_COUNT && range_shapes[shape].letter != *parser->at)
        shape++;
    if (shape == RANGE_SHAPE_COUNT)
        return error_set(parser->error, "N must be followed by a neighbourhood: M (square), N "
                                        "(diamond), C (circle), or one of 2 B D + X * # H A 3 L G "
                                        "@ W");
    parser->at++;
    parser->notation->rule.shape = shape;
    if (shape != RANGE_CUSTOM && shape != RANGE_WEIGHTED)
        return true;
    parser->digit_count = read_hex_digits(parser, &parser->digits);
    if (shape == RANGE_WEIGHTED && parser->at[0] == ',' && is_one_of(parser->at[1], HEX_DIGITS)) {
        parser->at++;
        parser->state_digit_count = read_hex_digits(parser, &parser->state_digits);
    }
    if (is_one_of(*parser->at, "HL"))
        parser->grid = *parser->at++;
    return true;
}

static bool read_part(Parser *parser, char letter)
{
    RangeNotation *notation = parser->notation;
    switch (letter) {
    case 'R':
        return read_number(parser, "R", &notation->range);
    case 'C':
        return read_number(parser, "C", &notation->rule.states);
    case 'M':
        notation->has_middle = true;
        return read_number(parser, "M", &notation->middle);
    case 'S':
        return read_counts(parser, &notation->rule.survival);
    case 'B':
        return read_counts(parser, &notation->rule.birth);
    default:
        return read_neighbourhood(parser);
    }
}

static bool read_lettered(Parser *parser)
{
    char seen[8] = "";
    while (*parser->at) {
        const char letter = *parser->at;
        if (!is_one_of(letter, "RCMSBN"))
            return error_set(parser->error, "'%.20s' is not a part of a rule such as %s",
                             parser->at, "R5,C2,S33-57,B34-45,NM");
        if (is_one_of(letter, seen))
            return error_set(parser->error, "%c is given twice", letter);
        seen[strlen(seen)] = letter;
        parser->at++;
        if (!read_part(parser, letter))
            return false;
        accept(parser, ",");
    }
    if (!is_one_of('S', seen) || !is_one_of('B', seen))
        return error_set(parser->error, "give the counts for survival (S) and birth (B), as in %s",
                         "R5,C2,S33-57,B34-45");
    return true;
}

/* Sets the range, the limits for birth and those for survival, in which a cell counts itself. */
static bool set_evans_numbers(Parser *parser, const int32_t numbers[EVANS_NUMBERS])
{
    RangeNotation *notation = parser->notation;
    notation->range = numbers[0];
    notation->has_middle = true;
    notation->middle = 1;
    return add_span(parser, &notation->rule.birth, &(size_t){0},
                    (CountSpan){numbers[1], numbers[2]}) &&
           add_span(parser, &notation->rule.survival, &(size_t){0},
                    (CountSpan){numbers[3], numbers[4]});
}

/* The text must be one that is_catagolue_notation() accepts. */
static bool read_catagolue(Parser *parser)
{
    if (accept(parser, "G"))
        read_number(parser, "G", &parser->notation->rule.states);
    int32_t numbers[EVANS_NUMBERS] = {0};
    for (int i = 0; i < EVANS_NUMBERS; i++) {
        parser->at++;
        read_number(parser, "", &numbers[i]);
    }
    return set_evans_numbers(parser, numbers);
}

static bool read_evans(Parser *parser)
{
    int32_t numbers[EVANS_NUMBERS] = {0};
    bool read = true;
    for (int i = 0; read && i < EVANS_NUMBERS; i++)
        read = (!i || accept(parser, ",")) && read_number(parser, "", &numbers[i]);
    if (!read || *parser->at)
        return error_set(parser->error, "give five numbers, as in 5,34,45,34,58: the range, the "
                                        "limits for birth, and the limits for survival");
    return set_evans_numbers(parser, numbers);
}

/* Checks the numbers that do not depend on the weights, and the lengths of the lists of digits. */
static bool check_sizes(const Parser *parser)
{
    const RangeNotation *notation = parser->notation;
    const RangeRule *rule = &notation->rule;
    const RangeShapeInfo *shape = &range_shapes[rule->shape];
    if (notation->range < 1 || notation->range > shape->max_range)
        return error_set(parser->error, "the range (R) must be from 1 to %d with N%c",
                         shape->max_range, shape->letter);
    if (rule->states > RULE_MAX_STATES)
        return error_set(parser->error, "the number of states (C) can be at most %d",
                         RULE_MAX_STATES);
    if (notation->middle > 1)
        return error_set(parser->error, "M must be 1 if a cell counts itself, and 0 if not");

    const size_t side = 2 * (size_t)notation->range + 1, area = side * side;
    if (rule->shape == RANGE_CUSTOM && parser->digit_count != area / 4)
        return error_set(parser->error, "at range %d, N@ needs %zu hexadecimal digits, not %zu",
                         notation->range, area / 4, parser->digit_count);
    if (rule->shape == RANGE_WEIGHTED && parser->digit_count != area &&
        parser->digit_count != 2 * area)
        return error_set(parser->error,
                         "at range %d, NW needs %zu or %zu hexadecimal digits, not %zu",
                         notation->range, area, 2 * area, parser->digit_count);
    if (parser->state_digits && parser->state_digit_count != (size_t)rule->states)
        return error_set(parser->error, "there are %d states, but %zu state weights", rule->states,
                         parser->state_digit_count);
    return true;
}

static int hex_value(char digit)
{
    return is_digit(digit) ? digit - '0' : digit - 'A' + 10;
}

/* Returns the weight that the digits give to cell `index` of the `area` cells in the square. */
static int typed_weight(const Parser *parser, size_t index, size_t area)
{
    if (parser->notation->rule.shape == RANGE_CUSTOM) {
        const size_t bit = index - (index > area / 2);
        return index != area / 2 && hex_value(parser->digits[bit / 4]) >> (3 - bit % 4) & 1;
    }
    /* The highest bit is the sign. */
    const bool is_wide = parser->digit_count > area;
    const char *digits = &parser->digits[is_wide ? 2 * index : index];
    const int high = hex_value(digits[0]);
    const int size = is_wide ? high % 8 * 16 + hex_value(digits[1]) : high % 8;
    return high < 8 ? size : -size;
}

/* Fills in the weights of the cells and of the states, and all that follows from them. */
static bool make_weights(Parser *parser)
{
    RangeNotation *notation = parser->notation;
    RangeRule *rule = &notation->rule;
    rule->reach_y = notation->range;
    rule->reach_x = notation->range * (rule->shape == RANGE_TRIANGULAR ? 2 : 1);
    rule->is_triangular = rule->shape == RANGE_TRIANGULAR || parser->grid == 'L';
    notation->is_hexagonal = rule->shape == RANGE_HEXAGONAL || rule->shape == RANGE_ASTERISK ||
                             rule->shape == RANGE_TRIPOD || parser->grid == 'H';

    int heaviest = rule->state_weights[1] = !parser->state_digits;
    for (size_t state = 0; state < parser->state_digit_count; state++) {
        rule->state_weights[state] = (uint8_t)hex_value(parser->state_digits[state]);
        heaviest = MAX(heaviest, rule->state_weights[state]);
    }

    const size_t area = range_rule_weight_count(rule);
    rule->weights = memory_alloc(area, sizeof *rule->weights);
    if (!rule->weights)
        return error_no_memory(parser->error);
    size_t index = 0;
    for (int dy = -rule->reach_y; dy <= rule->reach_y; dy++) {
        for (int dx = -rule->reach_x; dx <= rule->reach_x; dx++, index++) {
            const int weight = parser->digits
                                   ? typed_weight(parser, index, area)
                                   : range_shape_weight(rule->shape, notation->range, dx, dy);
            rule->weights[index] = (int16_t)weight;
            if (dx || dy)
                *(weight < 0 ? &rule->possible.first : &rule->possible.last) += weight * heaviest;
        }
    }
    parser->highest_count = rule->possible.last + MAX(rule->weights[area / 2], 0) * heaviest;
    for (int state = 0; state < 2; state++)
        notation->own_counts[state] = rule->weights[area / 2] * rule->state_weights[state];
    rule->weights[area / 2] = 0;
    return true;
}

static bool check_counts(const Parser *parser, const CountSet *set, int32_t highest)
{
    if (!set->length || set->spans[set->length - 1].last <= highest)
        return true;
    return error_set(
        parser->error, "a cell's count of neighbours is at most %s, so %s is too many",
        number_grouped((uint32_t)(parser->highest_count + parser->notation->middle)).text,
        number_grouped((uint32_t)set->spans[set->length - 1].last).text);
}

static void spell(const Parser *parser, Buffer *text)
{
    const RangeNotation *notation = parser->notation;
    const RangeRule *rule = &notation->rule;
    const char *between = notation->has_middle ? ".." : "-";
    buffer_printf(text, "R%d,C%d", notation->range, rule->states > 2 ? rule->states : 0);
    if (notation->has_middle)
        buffer_printf(text, ",M%d", notation->middle);
    buffer_add_text(text, ",S");
    count_set_spell(&rule->survival, between, notation->has_middle, text);
    buffer_add_text(text, ",B");
    count_set_spell(&rule->birth, between, notation->has_middle, text);
    if (notation->has_middle || rule->shape != RANGE_MOORE)
        buffer_printf(text, ",N%c", range_shapes[rule->shape].letter);
    if (parser->digits)
        buffer_add(text, parser->digits, parser->digit_count);
    if (parser->state_digits)
        buffer_printf(text, ",%.*s", rule->states, parser->state_digits);
    if (parser->grid)
        buffer_add_char(text, parser->grid);
}

/* Checks and spells the counts as they were typed, and then takes the middle cell out of them. */
static bool finish_counts(const Parser *parser, Buffer *spelling)
{
    RangeNotation *notation = parser->notation;
    RangeRule *rule = &notation->rule;
    /* With an M, older programs allow for the middle cell in the limits even if it is M0. */
    const int32_t highest = parser->highest_count + notation->has_middle;
    if (!check_counts(parser, &rule->survival, highest) ||
        !check_counts(parser, &rule->birth, highest))
        return false;

    /* Golly ignores M if the weights are given, since they include the middle cell's. */
    int middle = rule->shape == RANGE_WEIGHTED ? 0 : notation->middle;
    if (rule->birth.length != 1 || rule->survival.length != 1) {
        /* Only HROT has lists, and it has no M. */
        count_set_shift(&rule->survival, -middle, (CountSpan){0, highest});
        notation->has_middle = false;
        middle = 0;
    }
    spell(parser, spelling);
    notation->own_counts[1] += middle;
    count_set_shift(&rule->birth, -notation->own_counts[0], rule->possible);
    count_set_shift(&rule->survival, -notation->own_counts[1], rule->possible);
    if (rule->states > 2 && count_set_contains(&rule->birth, range_rule_uniform_count(rule, 0)))
        return error_set(parser->error,
                         "birth with 0 neighbours (B0) works only in rules with two states");
    return !spelling->failed || error_no_memory(parser->error);
}

bool range_notation_parse(const char *text, RangeNotation *notation, Buffer *spelling, Error *error)
{
    *notation = (RangeNotation){0};
    char *normalised = memory_new(strlen(text) + 1, error);
    if (!normalised)
        return false;
    for (char *end = normalised; *text; end++)
        *end = next_character(&text);

    Parser parser = {.at = normalised, .notation = notation, .error = error};
    bool ok = is_catagolue_notation(normalised) ? read_catagolue(&parser)
              : *normalised == 'R'              ? read_lettered(&parser)
                                                : read_evans(&parser);
    notation->rule.states = MAX(notation->rule.states, 2);
    ok = ok && check_sizes(&parser) && make_weights(&parser) && finish_counts(&parser, spelling);
    free(normalised);
    return ok;
}

void range_rule_free(RangeRule *rule)
{
    free(rule->weights);
    free(rule->birth.spans);
    free(rule->survival.spans);
}
