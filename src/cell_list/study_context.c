/* Prepares a rule for work on cell lists, and finds the rotations and reflections that it has. */
#include "tlife/cell_list/study_context.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/life/rule_range.h"

/* Returns the transform that applies `b` and then `a`. */
static PointTransform compose(PointTransform a, PointTransform b)
{
    return (PointTransform){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy,
                            a.yx * b.xx + a.yy * b.yx, a.yx * b.xy + a.yy * b.yy};
}

static unsigned transformed_block(unsigned block, PointTransform transform)
{
    unsigned transformed = 0;
    for (; block; block &= block - 1) {
        const int x = __builtin_ctz(block) % 3 - 1, y = __builtin_ctz(block) / 3 - 1;
        transformed |= 1U << (4 + transform.xx * x + transform.xy * y +
                              3 * (transform.yx * x + transform.yy * y));
    }
    return transformed;
}

static bool keeps_table(const Rule3x3 *rule, unsigned block_mask, PointTransform transform)
{
    for (unsigned block = 0; !rule->totalistic && block < BLOCK_COUNT; block++)
        if (rule3x3_lives(rule, block) !=
            rule3x3_lives(rule, transformed_block(block & block_mask, transform)))
            return false;
    return true;
}

static bool keeps_weights(const RangeRule *rule, PointTransform transform)
{
    for (int y = -rule->reach_y; y <= rule->reach_y; y++) {
        for (int x = -rule->reach_x; x <= rule->reach_x; x++) {
            const int weight = range_rule_weight(rule, x, y);
            if (weight && weight != range_rule_weight(rule, transform.xx * x + transform.xy * y,
                                                      transform.yx * x + transform.yy * y))
                return false;
        }
    }
    return true;
}

static void add_if_symmetric(StudyContext *study, const Rule *rule, PointTransform transform)
{
    if (study->range_rule ? keeps_weights(rule_as_range(rule), transform)
                          : keeps_table(rule_as_3x3(rule), study->block_mask, transform))
        study->symmetries[study->symmetry_count++] = transform;
}

/* An object on a triangular grid depends on which way up its cells are, which no apgcode says. */
static bool has_apgcodes(const Rule *rule)
{
    return rule_as_3x3(rule) || (rule_as_range(rule) && !rule_is_triangular(rule));
}

bool study_accepts_rule(const Rule *rule, const char *analysis, Error *error)
{
    return has_apgcodes(rule) ||
           error_set(error, "%s does not apply to %s, a %s rule", analysis, rule_text(rule),
                     rule_as_range(rule) ? "triangular" : rule_family_name(rule));
}

StudyContext study_context_make(const Rule *rule, const CancelFlag *cancel)
{
    const Rule3x3 *table = rule_as_3x3(rule);
    StudyContext study = {.has_apgcodes = has_apgcodes(rule),
                          .is_3x3 = table != NULL,
                          .range = rule_range(rule),
                          .states = rule_states(rule),
                          .rule_period = rule_background_alternates(rule) ? 2 : 1,
                          .cancel = cancel};
    if (!study.has_apgcodes)
        return study;
    study.range_rule = table ? NULL : rule;
    for (uint64_t parity = 0; table && parity < 2; parity++)
        study.rules[parity] = *rule_as_3x3(rule_on_plane(rule, parity));
    study.block_mask = table ? rule3x3_neighbour_mask(table) | BLOCK_CENTRE : 0;
    const bool is_hexagonal = rule_is_hexagonal(rule);
    /* The rotation is by 60 degrees on a hexagonal grid, and otherwise by 90 degrees. */
    const PointTransform rotation = {is_hexagonal, -1, 1, 0}, mirror = {0, 1, 1, 0};
    PointTransform transform = {1, 0, 0, 1};
    for (int i = 0; i < (is_hexagonal ? 6 : 4); i++, transform = compose(transform, rotation)) {
        add_if_symmetric(&study, rule, transform);
        add_if_symmetric(&study, rule, compose(transform, mirror));
    }
    return study;
}

void *study_alloc(StudyContext *study, size_t count, size_t size)
{
    void *block = memory_zeroed(MAX(count, 1), size);
    study->failed |= !block;
    return block;
}

bool study_can_continue(const StudyContext *study)
{
    return !study->failed && !cancel_requested(study->cancel) &&
           (!study->deadline || clock_thread_cpu_time() < study->deadline);
}

bool study_check(const StudyContext *study, Error *error)
{
    return study_can_continue(study) ||
           (study->failed ? error_no_memory(error) : error_cancelled(error));
}
