/* Reduces a pattern under a History variant to the cells that decide its future. */
#include "subject.h"

#include "tlife/life/history_rule.h"
#include "tlife/life/marks.h"

/* Returns the document's next generation in the states of `rule`, or NULL on failure. */
static Pattern *next_generation(const Document *document, const EngineOptions *options,
                                const Rule *rule, Error *error)
{
    Engine *engine = engine_create(options, document->rule, &document->boundary, error);
    Pattern *cells = engine ? engine_evolve(engine, document->cells, 0, 1, NULL, error) : NULL;
    engine_destroy(engine);
    if (cells && !pattern_replace(&cells, cells_converted(cells, document->rule, rule)))
        error_no_memory(error);
    return cells;
}

/*
 * Under a Super rule, a boundary cell erases the labels next to it, and they cannot be born in that
 * generation. No such label is left afterwards, so only the first generation can differ.
 */
static bool check_first_generation(const Document *document, const Document *subject,
                                   const EngineOptions *options, Error *error)
{
    Pattern *real = next_generation(document, options, subject->rule, error);
    Pattern *reduced = real ? next_generation(subject, options, subject->rule, error) : NULL;
    const bool is_same =
        reduced && (pattern_equal(real, reduced) ||
                    error_set(error, "identify does not apply while a label next to a boundary "
                                     "cell is about to block a birth; run one generation first"));
    pattern_release(real);
    pattern_release(reduced);
    return is_same;
}

static Rule *rule_for_subject(const Document *document, Error *error)
{
    const Rule *base = rule_history_base(document->rule);
    Pattern *active = cells_not_passive(document->cells, document->rule);
    Rule *rule = NULL;
    if (!active)
        error_no_memory(error);
    else if (!pattern_is_empty(active))
        rule = rule_with_history(base, VARIANT_INVESTIGATOR, error);
    else if (boundary_runs_b0_directly(&document->boundary, base))
        rule = rule_retain(rule_without_marks(document->rule));
    else
        rule = rule_retain(base);
    pattern_release(active);
    return rule;
}

bool subject_of(const Document *document, const EngineOptions *options, Document *subject,
                Error *error)
{
    if (!document_copy(subject, document, error))
        return false;
    if (rule_history_variant(document->rule) == VARIANT_NONE)
        return true;
    if (!rule_replace(&subject->rule, rule_for_subject(document, error)))
        return false;
    if (!pattern_replace(&subject->cells,
                         cells_converted(document->cells, document->rule, subject->rule)))
        return error_no_memory(error);
    return rule_history_variant(document->rule) != VARIANT_SUPER ||
           rule_history_variant(subject->rule) == VARIANT_NONE ||
           check_first_generation(document, subject, options, error);
}
