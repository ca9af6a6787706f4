/* Writes an object's measures as JSON and in words. Scripts depend on the field names. */
#include "tlife/identify/measures.h"

#include "tlife/life/json_fields.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The words list no more periods than this. The JSON has them all. */
enum { MOST_PERIODS_DESCRIBED = 8 };

/* Spells a bound as rule_text() would. */
static Rule3x3Text bound_text(const Rule3x3 *rule)
{
    return (rule->states > 2 ? rule3x3_text_survival_first : rule3x3_text_lettered)(rule);
}

static void write_rotor(const Measures *measures, Json *json)
{
    json_add_unsigned(json, "rotor", measures->rotor);
    json_add_unsigned(json, "stator", measures->stator);
    json_add_decimal(json, "volatility", measures_volatility(measures));
    if (!measures->period_count)
        return;
    json_add_decimal(json, "strict_volatility", measures_strict_volatility(measures));
    json_open_object(json, "cell_periods");
    for (int i = 0; i < measures->period_count; i++)
        json_add_unsigned(json, number_text(measures->periods[i].period).text,
                          measures->periods[i].cells);
    json_close_object(json);
}

void measures_write_json(const Measures *measures, Json *json)
{
    if (!rect_is_empty(measures->envelope))
        json_add_rect(json, "envelope", measures->envelope);
    if (measures->has_heat)
        json_add_decimal(json, "heat", measures->heat);
    if (measures->mod)
        json_add_unsigned(json, "mod", measures->mod);
    if (measures->symmetry)
        json_add_string(json, "symmetry", measures->symmetry);
    if (measures->rotor)
        write_rotor(measures, json);
    if (measures->has_rules) {
        json_add_string(json, "min_rule", bound_text(&measures->rules.min).text);
        json_add_string(json, "max_rule", bound_text(&measures->rules.max).text);
    }
}

typedef struct {
    char text[400];
} MeasureText;

/* Writes `value` with one or two decimal places, whatever the locale. */
static NumberText decimal_text(double value, int places)
{
    const uint64_t unit = places == 1 ? 10 : 100, scaled = (uint64_t)((double)unit * value + 0.5);
    NumberText result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 ".%0*" PRIu64, scaled / unit,
             places == 1 ? 1 : 2, scaled % unit);
    return result;
}

static const char *symmetry_meaning(const char *name)
{
    static const struct {
        const char *prefix, *meaning;
    } meanings[] = {{"C1", "none"},
                    {"C2", "a half turn"},
                    {"C3", "a third of a turn"},
                    {"C4", "a quarter turn"},
                    {"C6", "a sixth of a turn"},
                    {"D2", "one mirror line"},
                    {"D4", "two mirror lines"},
                    {"D6", "three mirror lines"},
                    {"D8", "four mirror lines"},
                    {"D12", "six mirror lines"}};
    size_t i = 0;
    while (strncmp(name, meanings[i].prefix, strlen(meanings[i].prefix)) != 0)
        i++;
    return meanings[i].meaning;
}

static MeasureText periods_text(const Measures *measures)
{
    MeasureText line = {""};
    for (int i = 0; i < MIN(measures->period_count, MOST_PERIODS_DESCRIBED); i++) {
        const size_t used = strlen(line.text);
        const bool is_cut = i + 1 == MOST_PERIODS_DESCRIBED && i + 1 < measures->period_count;
        snprintf(line.text + used, sizeof line.text - used, "%s%s of period %" PRIu64 "%s",
                 i ? ", " : "", number_text(measures->periods[i].cells).text,
                 measures->periods[i].period, is_cut ? ", ..." : "");
    }
    return line;
}

static void describe_rotor(const Measures *measures, DescriptionWriter *write, void *context)
{
    MeasureText line;
    snprintf(line.text, sizeof line.text, "%s in the rotor, which changes, and %s in the stator",
             number_text(measures->rotor).text, number_text(measures->stator).text);
    write(context, "Cells", line.text);
    if (measures->period_count > 1 + (measures->stator > 0))
        write(context, "", periods_text(measures).text);

    const double strict = measures_strict_volatility(measures);
    snprintf(line.text, sizeof line.text, "%s%s%s",
             decimal_text(measures_volatility(measures), 2).text, strict < 0 ? "" : ", strictly ",
             strict < 0 ? "" : decimal_text(strict, 2).text);
    write(context, "Volatility", line.text);
}

void measures_describe(const Measures *measures, DescriptionWriter *write, void *context)
{
    MeasureText line;
    if (measures->has_heat && measures->heat > 0) {
        snprintf(line.text, sizeof line.text, "%s cells change per generation",
                 decimal_text(measures->heat, 1).text);
        write(context, "Heat", line.text);
    }
    if (measures->rotor)
        describe_rotor(measures, write, context);
    if (measures->mod) {
        snprintf(line.text, sizeof line.text, "%" PRIu64 "%s", measures->mod,
                 measures->mod < measures->period ? ": it is then back, turned or mirrored" : "");
        write(context, "Mod", line.text);
    }
    if (measures->symmetry) {
        snprintf(line.text, sizeof line.text, "%s (%s)", measures->symmetry,
                 symmetry_meaning(measures->symmetry));
        write(context, "Symmetry", line.text);
    }
    if (measures->has_rules) {
        const int free_count = rule_bounds_free_count(&measures->rules);
        const Rule3x3Text min = rule3x3_text_lettered(&measures->rules.min);
        if (!free_count) {
            write(context, "Works in", "this rule alone");
            return;
        }
        snprintf(line.text, sizeof line.text, "2^%d rules, from %s", free_count, min.text);
        write(context, "Works in", line.text);
        snprintf(line.text, sizeof line.text, "to %s",
                 rule3x3_text_lettered(&measures->rules.max).text);
        write(context, "", line.text);
    }
}
