/* Implements the RuleFamily interface for History, Super and Investigator rules. */
#include "../family.h"
#include "internal.h"

#include "tlife/base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Rule rule;
    Rule *base;
    HistoryVariant variant;
    char text[sizeof(Rule3x3Text) + sizeof "Investigator"];
} HistoryRule;

static const VariantDefinition *const variants[] = {
    [VARIANT_HISTORY] = &variant_history,
    [VARIANT_SUPER] = &variant_super,
    [VARIANT_INVESTIGATOR] = &variant_investigator,
};

HistoryVariant rule_history_variant(const Rule *rule)
{
    return rule->family == &family_history ? ((const HistoryRule *)rule)->variant : VARIANT_NONE;
}

const Rule *rule_history_base(const Rule *rule)
{
    return rule->family == &family_history ? ((const HistoryRule *)rule)->base : NULL;
}

const Rule *rule_without_marks(const Rule *rule)
{
    const Rule *base = rule_history_base(rule);
    return base ? rule_on_plane(base, 0) : rule;
}

static const VariantDefinition *definition_of(const Rule *rule)
{
    return variants[((const HistoryRule *)rule)->variant];
}

bool rule_state_is_passive(const Rule *rule, uint8_t state)
{
    return rule->family != &family_history || state >= rule->states ||
           definition_of(rule)->passive & STATE_BIT(state);
}

HistoryVariant history_variant_of_text(const char *text, size_t *base_length)
{
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    for (size_t variant = VARIANT_HISTORY; variant < LENGTH(variants); variant++) {
        const size_t size = strlen(variants[variant]->suffix);
        if (length >= size && !strncasecmp(text + length - size, variants[variant]->suffix, size)) {
            *base_length = length - size;
            return (HistoryVariant)variant;
        }
    }
    return VARIANT_NONE;
}

static bool check_base(const Rule *base, const char *suffix, Error *error)
{
    if (!rule_as_3x3(base) || rule_states(base) != 2)
        return error_set(error, "%s can only follow a rule of two states and range 1, as in Life%s",
                         suffix, suffix);
    return !rule_background_alternates(base) ||
           error_set(error, "%s can only follow a rule with B0 if it also has S%d", suffix,
                     rule3x3_neighbour_count(rule_as_3x3(base)));
}

Rule *rule_with_history(const Rule *base, HistoryVariant variant, Error *error)
{
    const VariantDefinition *definition = variants[variant];
    if (!check_base(base, definition->suffix, error))
        return NULL;
    HistoryRule *self = memory_new(sizeof *self, error);
    if (!self)
        return NULL;
    self->base = rule_retain(base);
    self->variant = variant;
    snprintf(self->text, sizeof self->text, "%s%s",
             rule_equal(base, rule_life()) ? "Life" : rule_text(base), definition->suffix);

    Rule *rule = &self->rule;
    rule->family = &family_history;
    atomic_init(&rule->references, 1);
    rule->states = definition->state_count;
    rule->range = 1;
    for (int state = 1; state < rule->states; state++)
        rule->kinds[state] = definition->alive & STATE_BIT(state) ? STATE_ALIVE : STATE_MARK;
    rule->is_hexagonal = rule_is_hexagonal(base);
    rule->text = rule->display_text = self->text;
    return rule;
}

static bool recognises(const char *text)
{
    size_t base_length;
    return history_variant_of_text(text, &base_length) != VARIANT_NONE;
}

/* Reads the text before the suffix. If there is none, the base is Life. */
static Rule *parse_base(const char *text, size_t length, Error *error)
{
    char base[256];
    if (length >= sizeof base) {
        error_set(error, "it is too long");
        return NULL;
    }
    snprintf(base, sizeof base, "%.*s", (int)length, text);
    if (recognises(base)) {
        error_set(error, "only one of History, Super and Investigator can follow a rule");
        return NULL;
    }
    return base[strspn(base, " \t")] ? rule_parse(base, error) : rule_life();
}

static Rule *parse(const char *text, Error *error)
{
    size_t length = 0;
    const HistoryVariant variant = history_variant_of_text(text, &length);
    assert(variant != VARIANT_NONE);
    Rule *base = parse_base(text, length, error);
    Rule *rule = base ? rule_with_history(base, variant, error) : NULL;
    rule_release(base);
    return rule;
}

static void destroy(Rule *rule)
{
    rule_release(((HistoryRule *)rule)->base);
    free(rule);
}

static bool equal(const Rule *a, const Rule *b)
{
    return rule_history_variant(a) == rule_history_variant(b) &&
           rule_equal(rule_history_base(a), rule_history_base(b));
}

static void explain(const Rule *rule, Buffer *text)
{
    rule_explain(rule_without_marks(rule), text);
    buffer_printf(text, " %s", definition_of(rule)->explanation);
}

/* State 1 has no colour of its own, so that live cells look as they do under the base rule. */
static StateStyle state_style(const Rule *rule, uint8_t state)
{
    const HistoryState *style = &definition_of(rule)->states[state];
    return (StateStyle){.name = style->name, .has_colour = state > 1, .colour = style->colour};
}

static bool is_neighbour(const Rule *rule, int dx, int dy)
{
    return rule_is_neighbour(rule_history_base(rule), dx, dy);
}

static void next_states(const Rule *rule, CellRow row, uint8_t *next)
{
    definition_of(rule)->next_states(rule_as_3x3(rule_without_marks(rule)), row, next);
}

const RuleFamily family_history = {
    .name = "History",
    .recognises = recognises,
    .parse = parse,
    .destroy = destroy,
    .equal = equal,
    .explain = explain,
    .state_style = state_style,
    .is_neighbour = is_neighbour,
    .next_states = next_states,
};
