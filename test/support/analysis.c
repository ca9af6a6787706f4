/* Opens, combines and identifies patterns for the tests of apgcodes, identify and the census. */
#include "support/analysis.h"

#include "tlife/library/built_in_names.h"
#include "tlife/library/pattern_name.h"
#include "tlife/world/universe.h"

#include <inttypes.h>

Document open_document(const char *source, const char *rule)
{
    Document document = document_blank();
    Boundary boundary = {0};
    Error error;
    Rule *parsed = rule ? boundary_parse_with_rule(rule, &boundary, &error) : rule_life();
    assert_ok(parsed != NULL, error);
    if (source[strspn(source, "./o23456789")])
        assert_ok(pattern_name_open(source, parsed, &document, &(SourceFile){0},
                                    (Report){.error = &error}),
                  error);
    else
        document.cells = cells_from_picture(source, (Point){0, 0});
    if (rule)
        rule_replace(&document.rule, parsed);
    document.boundary = boundary;
    return document;
}

void add_to_document(Document *document, const char *source, Symmetry symmetry, Point shift)
{
    Document other = open_document(source, NULL);
    pattern_replace(&other.cells, pattern_transformed(other.cells, symmetry));
    pattern_replace(&other.cells, pattern_moved(other.cells, shift.x, shift.y));
    pattern_replace(&document->cells, pattern_combined(document->cells, other.cells, COMBINE_OR));
    document_free(&other);
}

void advance_document(Document *document, uint64_t generations)
{
    Error error;
    Universe *universe = universe_create(document, &(EngineOptions){.threads = 1}, 0, &error);
    document_free(document);
    assert_ok(universe && universe_step(universe, generations, NULL, &error) &&
                  universe_document(universe, document, &error),
              error);
    universe_destroy(universe);
}

const Identification *identification_of(Document document, uint64_t budget)
{
    static Identification result;
    Error error;
    identification_free(&result);
    const IdentifyOptions options = {.engine.threads = 1,
                                     .has_budget = true,
                                     .budget = budget ? budget : IDENTIFY_DEFAULT_BUDGET,
                                     .create_names = built_in_object_names};
    assert_ok(identify(&document, &options, &result, &error), error);
    document_free(&document);
    return &result;
}

const char *object_counts_text(const ObjectCounts *counts)
{
    static Buffer text;
    buffer_clear(&text);
    for (size_t i = 0; i < counts->count; i++)
        buffer_printf(&text, "%s%" PRIu64 " %s", i ? ", " : "", counts->rows[i].count,
                      counts->rows[i].code);
    return buffer_text(&text);
}
