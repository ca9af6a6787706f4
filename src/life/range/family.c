/* Implements the RuleFamily interface for Larger than Life and HROT rules. */
#include "../family.h"
#include "../rule3x3/internal.h"
#include "internal.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Rule rule;
    RangeNotation notation;
    Buffer spelling;
} FamilyRangeRule;

static const RangeRule *parameters_of(const Rule *rule)
{
    return &((const FamilyRangeRule *)rule)->notation.rule;
}

const RangeRule *rule_as_range(const Rule *rule)
{
    return rule->family == &family_range ? parameters_of(rule) : NULL;
}

uint8_t range_rule_next_state(const RangeRule *rule, uint8_t state, int32_t count)
{
    if (state == 0)
        return count_set_contains(&rule->birth, count);
    if (state == 1 && count_set_contains(&rule->survival, count))
        return 1;
    return state + 1 < rule->states ? (uint8_t)(state + 1) : 0;
}

static void destroy(Rule *rule)
{
    FamilyRangeRule *self = (FamilyRangeRule *)rule;
    range_rule_free(&self->notation.rule);
    buffer_free(&self->spelling);
    free(self);
}

/* Allocates a rule with one reference and no parameters. */
static FamilyRangeRule *create(Error *error)
{
    FamilyRangeRule *self = memory_new(sizeof *self, error);
    if (self) {
        self->rule.family = &family_range;
        atomic_init(&self->rule.references, 1);
    }
    return self;
}

/* Fills in the fields that every rule has, from the parameters and the spelling. */
static void fill_in(FamilyRangeRule *self)
{
    const RangeRule *parameters = &self->notation.rule;
    Rule *rule = &self->rule;
    rule->states = parameters->states;
    rule->range = parameters->reach_x;
    rule->kinds[1] = STATE_ALIVE;
    memset(&rule->kinds[2], STATE_DYING, (size_t)rule->states - 2);
    rule->is_hexagonal = self->notation.is_hexagonal;
    rule->is_triangular = parameters->is_triangular;
    rule->text = rule->display_text = buffer_text(&self->spelling);
}

int32_t range_rule_uniform_count(const RangeRule *rule, uint8_t state)
{
    int32_t total = 0;
    for (size_t i = 0; i < range_rule_weight_count(rule); i++)
        total += rule->weights[i];
    return total * rule->state_weights[state];
}

/*
 * Makes the set of stored counts that make a stored cell alive, from the `set` of true counts that
 * make the true cell alive. Live and dead may be exchanged before the step, after it, or both.
 */
static bool stored_counts(const RangeRule *rule, const CountSet *set, bool inverted_now,
                          bool inverted_next, CountSet *result)
{
    if (!inverted_now)
        return count_set_complement(set, rule->possible, result);
    const int64_t total =
        (int64_t)range_rule_uniform_count(rule, 0) + range_rule_uniform_count(rule, 1);
    if (!inverted_next)
        return count_set_subtract_from(set, total, rule->possible, result);
    CountSet reversed;
    const bool ok = count_set_subtract_from(set, total, rule->possible, &reversed) &&
                    count_set_complement(&reversed, rule->possible, result);
    free(reversed.spans);
    return ok;
}

/* Makes the rule that rule_on_plane() gives. It keeps the spelling, since it may have no other. */
static Rule *make_on_plane(const FamilyRangeRule *parent, int parity, Error *error)
{
    FamilyRangeRule *self = create(error);
    if (!self)
        return NULL;
    const RangeRule *rule = &parent->notation.rule;
    RangeRule *stored = &self->notation.rule;
    self->notation = parent->notation;
    stored->birth = stored->survival = (CountSet){0};
    stored->weights = memory_alloc(range_rule_weight_count(rule), sizeof *rule->weights);
    buffer_add_text(&self->spelling, parent->rule.text);

    const bool alternates = parent->rule.background_alternates;
    const bool now = !alternates || parity == 1, next = !alternates || parity == 0;
    if (!stored->weights || self->spelling.failed ||
        !stored_counts(rule, now ? &rule->survival : &rule->birth, now, next, &stored->birth) ||
        !stored_counts(rule, now ? &rule->birth : &rule->survival, now, next, &stored->survival)) {
        destroy(&self->rule);
        error_no_memory(error);
        return NULL;
    }
    memcpy(stored->weights, rule->weights, range_rule_weight_count(rule) * sizeof *rule->weights);
    fill_in(self);
    return &self->rule;
}

/* Makes the 3x3 table that behaves as the rule does. Returns false if there is none. */
static bool make_table(const RangeNotation *notation, Rule3x3 *table)
{
    const RangeRule *rule = &notation->rule;
    if (rule->reach_x > 1 || rule->is_triangular)
        return false;
    for (int state = 2; state < rule->states; state++)
        if (rule->state_weights[state] != rule->state_weights[0])
            return false;

    unsigned used = 0;
    *table = (Rule3x3){.neighbourhood = NEIGHBOURS_MOORE, .states = (uint16_t)rule->states};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        int32_t count = 0;
        for (unsigned bit = 0; bit < 9; bit++) {
            count += rule->weights[bit] * rule->state_weights[block >> bit & 1];
            used |= (unsigned)(rule->weights[bit] != 0) << bit;
        }
        if (count_set_contains(block & BLOCK_CENTRE ? &rule->survival : &rule->birth, count))
            rule3x3_set_lives(table, block);
    }
    if (notation->is_hexagonal && !(used & ~neighbourhood_mask(NEIGHBOURS_HEXAGONAL)))
        table->neighbourhood = NEIGHBOURS_HEXAGONAL;
    else if (used == neighbourhood_mask(NEIGHBOURS_VON_NEUMANN))
        table->neighbourhood = NEIGHBOURS_VON_NEUMANN;
    rule3x3_summarise(table);
    /* Programs disagree on how a hexagonal MAP with more than two states is spelled. */
    if (!table->totalistic && table->states > 2) {
        table->neighbourhood = NEIGHBOURS_MOORE;
        rule3x3_summarise(table);
    }
    return true;
}

static Rule *parse(const char *text, Error *error)
{
    FamilyRangeRule *self = create(error);
    if (!self)
        return NULL;
    Rule *rule = &self->rule;
    Rule3x3 table;
    const bool is_read = range_notation_parse(text, &self->notation, &self->spelling, error);
    if (!is_read || make_table(&self->notation, &table)) {
        destroy(rule);
        return is_read ? rule_from_3x3(&table, error) : NULL;
    }
    fill_in(self);

    const RangeRule *parameters = &self->notation.rule;
    if (!count_set_contains(&parameters->birth, range_rule_uniform_count(parameters, 0)))
        return rule;
    rule->background_alternates =
        !count_set_contains(&parameters->survival, range_rule_uniform_count(parameters, 1));
    for (int parity = 0; parity < 2; parity++) {
        rule->on_plane[parity] = make_on_plane(self, parity, error);
        if (!rule->on_plane[parity]) {
            rule_release(rule);
            return NULL;
        }
    }
    return rule;
}

static bool equal(const Rule *first, const Rule *second)
{
    const RangeRule *a = parameters_of(first), *b = parameters_of(second);
    return a->reach_x == b->reach_x && a->reach_y == b->reach_y && a->states == b->states &&
           a->is_triangular == b->is_triangular && first->is_hexagonal == second->is_hexagonal &&
           count_set_equal(&a->birth, &b->birth) && count_set_equal(&a->survival, &b->survival) &&
           memcmp(a->state_weights, b->state_weights, sizeof a->state_weights) == 0 &&
           memcmp(a->weights, b->weights, range_rule_weight_count(a) * sizeof *a->weights) == 0;
}

static void explain(const Rule *rule, Buffer *text)
{
    range_notation_explain(&((const FamilyRangeRule *)rule)->notation, text);
}

static StateStyle state_style(const Rule *rule, uint8_t state)
{
    return family_3x3.state_style(rule, state);
}

static bool is_neighbour(const Rule *rule, int dx, int dy)
{
    return range_rule_weight(parameters_of(rule), dx, dy) != 0;
}

/* Returns a cell's weight or, if the neighbours are only being counted, whether it is one. */
static int weight_at(const RangeRule *rule, bool is_weighted, int dx, int dy)
{
    const int weight = range_rule_weight(rule, dx, dy);
    return is_weighted ? weight : weight != 0;
}

/*
 * Writes the counts of every second cell of the row, from cell `start`. Each is found from the one
 * before it by adding what differs, which is only at the edges of most shapes. Cells that are two
 * apart have their neighbourhoods the same way up, and in phase on a checkerboard.
 */
static void count_alternate_cells(const RangeRule *rule, CellRow row, int start, bool is_weighted,
                                  uint32_t *counts)
{
    static const uint8_t live_only[RULE_MAX_STATES] = {[1] = 1};
    const uint8_t *values = is_weighted ? rule->state_weights : live_only;
    const bool is_flipped = rule->is_triangular && (row.position.x + row.position.y + start) & 1;
    for (int i = start; i < row.count; i += 2)
        counts[i] = 0;
    for (int dy = -rule->reach_y; dy <= rule->reach_y; dy++) {
        const uint8_t *cells = row.first + (is_flipped ? -dy : dy) * row.stride;
        for (int dx = -rule->reach_x - 2; dx <= rule->reach_x; dx++) {
            const int weight = weight_at(rule, is_weighted, dx, dy);
            const int change = weight - weight_at(rule, is_weighted, dx + 2, dy);
            if (weight)
                counts[start] += (uint32_t)(weight * values[cells[start + dx]]);
            for (int i = start + 2; change && i < row.count; i += 2)
                counts[i] += (uint32_t)(change * values[cells[i + dx]]);
        }
    }
    for (int i = start + 2; i < row.count; i += 2)
        counts[i] += counts[i - 2];
}

static void count_row(const RangeRule *rule, CellRow row, bool is_weighted, uint32_t *counts)
{
    for (int start = 0; start < MIN(row.count, 2); start++)
        count_alternate_cells(rule, row, start, is_weighted, counts);
}

static void next_states(const Rule *rule, CellRow row, uint8_t *next)
{
    enum { CHUNK = 1024 };
    for (int done = 0; done < row.count; done += CHUNK) {
        const CellRow part = {row.first + done, row.stride, MIN(row.count - done, CHUNK),
                              (Point){row.position.x + done, row.position.y}};
        uint32_t counts[CHUNK] = {0};
        count_row(parameters_of(rule), part, true, counts);
        for (int i = 0; i < part.count; i++)
            next[done + i] =
                range_rule_next_state(parameters_of(rule), part.first[i], (int32_t)counts[i]);
    }
}

static void count_neighbours(const Rule *rule, CellRow row, uint32_t *counts)
{
    count_row(parameters_of(rule), row, false, counts);
}

const RuleFamily family_range = {
    .name = "Larger than Life",
    .recognises = range_notation_recognises,
    .parse = parse,
    .destroy = destroy,
    .equal = equal,
    .explain = explain,
    .state_style = state_style,
    .is_neighbour = is_neighbour,
    .next_states = next_states,
    .count_neighbours = count_neighbours,
};
