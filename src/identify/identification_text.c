/* Describes the result of identify() in plain words, for both the command line and the editor. */
#include "tlife/identify/identify.h"

#include "tlife/cell_list/cell_list.h"

#include "tlife/base/suggest.h"
#include "tlife/life/history_rule.h"
#include "tlife/life/velocity.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const Identification *result;
    DescriptionWriter *write;
    void *context;
} Description;

const char *pattern_kind_name(PatternKind kind)
{
    static const char *const names[] = {
        [KIND_UNKNOWN] = "unknown",
        [KIND_EMPTY] = "empty",
        [KIND_STILL_LIFE] = "still life",
        [KIND_OSCILLATOR] = "oscillator",
        [KIND_SPACESHIP] = "spaceship",
        [KIND_GUN] = "gun",
        [KIND_PUFFER] = "puffer",
        [KIND_SETTLES] = "settles",
        [KIND_DIES] = "dies",
    };
    return names[kind];
}

SpeedText speed_text(Point shift, uint64_t period)
{
    const uint64_t major = (uint64_t)point_length(shift);
    const uint64_t minor = (uint64_t)MIN(MAX(shift.x, -shift.x), MAX(shift.y, -shift.y));
    const uint64_t factor = greatest_common_divisor(greatest_common_divisor(major, minor), period);
    SpeedText speed;
    if (minor != 0 && minor != major)
        snprintf(speed.text, sizeof speed.text, "(%" PRIu64 ",%" PRIu64 ")c/%" PRIu64,
                 major / factor, minor / factor, period / factor);
    else
        snprintf(speed.text, sizeof speed.text, "%.20sc%s%.20s",
                 major == factor ? "" : number_text(major / factor).text,
                 period == factor ? "" : "/",
                 period == factor ? "" : number_text(period / factor).text);
    return speed;
}

PRINTF_LIKE(3)
static void add_line(const Description *description, const char *label, const char *format, ...)
{
    char text[sizeof(Apgcode) + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    description->write(description->context, label, text);
}

static const char *plural(Population count)
{
    return count == 1 ? "" : "s";
}

static void add_summary(const Description *description)
{
    const Identification *result = description->result;
    const char *period = identification_period_text(result);
    const NumberText lifespan = number_text(result->lifespan);
    switch (result->kind) {
    case KIND_EMPTY:
        add_line(description, NULL, "The pattern is empty.");
        break;
    case KIND_STILL_LIFE:
        add_line(description, NULL, "A still life of %s cell%s.",
                 number_text(result->population).text, plural(result->population));
        break;
    case KIND_OSCILLATOR:
        add_line(description, NULL, "An oscillator of period %s.", period);
        break;
    case KIND_GUN:
        add_line(description, NULL, "A gun of period %s.", period);
        break;
    case KIND_SPACESHIP:
    case KIND_PUFFER:
        add_line(description, NULL, "A %s of period %s and speed %s.%s",
                 pattern_kind_name(result->kind), period,
                 speed_text(result->shift, result->period).text,
                 result->is_rake ? " It is a rake: it leaves only spaceships behind." : "");
        break;
    case KIND_SETTLES:
        add_line(description, NULL, "It settles at generation %s with %s cell%s.", lifespan.text,
                 number_text(result->final_population).text, plural(result->final_population));
        break;
    case KIND_DIES:
        add_line(description, NULL, "It dies out at generation %s.", lifespan.text);
        break;
    case KIND_UNKNOWN:
        add_line(description, NULL,
                 "Its fate is still unknown after %s generation%s, when it has %s cell%s.",
                 number_text(result->generations_run).text, plural(result->generations_run),
                 number_text(result->final_population).text, plural(result->final_population));
        break;
    }
}

static void add_movement(const Description *description, Point shift)
{
    char across[48] = "", down[48] = "";
    if (shift.x)
        snprintf(across, sizeof across, "%" PRId64 " %s", MAX(shift.x, -shift.x),
                 shift.x > 0 ? "right" : "left");
    if (shift.y)
        snprintf(down, sizeof down, "%" PRId64 " %s", MAX(shift.y, -shift.y),
                 shift.y > 0 ? "down" : "up");
    add_line(description, "Moves", "%s%s%s each period", across, shift.x && shift.y ? " and " : "",
             down);
}

static void add_growth(const Description *description)
{
    const char *name = description->result->growth.name;
    if (name)
        add_line(description, "Growth", "seems %s (an estimate, not a proof)", name);
}

static void add_measurements(const Description *description)
{
    const Identification *result = description->result;
    const NumberText population = number_text(result->population);
    if (result->min_population == result->max_population)
        add_line(description, "Population", "%s", population.text);
    else if (result->kind == KIND_GUN || result->kind == KIND_PUFFER)
        add_line(description, "Population", "%s, and it grows for ever", population.text);
    else
        add_line(description, "Population", "%s, ranging from %s to %s%s", population.text,
                 number_text(result->min_population).text, number_text(result->max_population).text,
                 result->has_skipped_generations ? " where it was sampled" : "");
    add_growth(description);

    const Rect envelope = result->measures.envelope;
    if (rect_is_empty(envelope) || rect_equal(envelope, result->box))
        add_line(description, "Box", "%" PRIu64 "x%" PRIu64, rect_width(result->box),
                 rect_height(result->box));
    else
        add_line(description, "Box",
                 "%" PRIu64 "x%" PRIu64 ", and %" PRIu64 "x%" PRIu64 " over all phases",
                 rect_width(result->box), rect_height(result->box), rect_width(envelope),
                 rect_height(envelope));
    measures_describe(&result->measures, description->write, description->context);
}

typedef struct {
    char text[sizeof(Apgcode) + 128];
} ObjectText;

/* Returns a count and a name, such as "2 glider (xq4_153)". */
static ObjectText object_text(const ObjectNames *names, const ObjectCount *row)
{
    const ObjectName name = object_name_of_code(names, row->code);
    ObjectText object;
    if (name.name[0])
        snprintf(object.text, sizeof object.text, "%" PRIu64 " %s (%s)", row->count, name.name,
                 row->code);
    else
        snprintf(object.text, sizeof object.text, "%" PRIu64 " %s", row->count,
                 name.title[0] ? name.title : row->code);
    return object;
}

static void add_emissions(const Description *description)
{
    const Identification *result = description->result;
    const char *label = "Emits";
    for (size_t i = 0; i < result->emissions.count; i++) {
        const Emission *emission = &result->emissions.items[i];
        const char *direction = direction_name(emission->shift);
        for (size_t j = 0; j < MAX(emission->objects.count, 1); j++, label = "")
            add_line(description, label, "%s %s%s, every %s generation%s",
                     emission->objects.count
                         ? object_text(result->names, &emission->objects.rows[j]).text
                         : "part of an unbroken trail",
                     direction ? "to the " : "left in place", direction ? direction : "",
                     number_text(emission->period).text, plural(emission->period));
    }
}

static void add_objects(const Description *description)
{
    const Identification *result = description->result;
    const char *label = result->kind == KIND_SETTLES ? "Leaves" : "Made of";
    for (size_t i = 0; i < result->census.count; i++)
        add_line(description, i ? "" : label, "%s",
                 object_text(result->names, &result->census.rows[i]).text);
}

static void add_census(const Description *description)
{
    const Identification *result = description->result;
    if (result->kind == KIND_SETTLES && result->period == 1)
        add_line(description, "Then", "it never changes");
    else if (result->kind == KIND_SETTLES)
        add_line(description, "Then", "it repeats with period %s",
                 identification_period_text(result));
    else if (object_counts_total(&result->census) < 2)
        return;
    add_objects(description);
}

/* Says what there was no time for, and what could not be looked for under the rule. */
static void add_limits(const Description *description)
{
    const Identification *result = description->result;
    const StudyContext study = study_context_make(result->rule, NULL);
    const bool is_unknown = result->kind == KIND_UNKNOWN;
    if (result->measures.period && !result->measures.has_whole_period)
        add_line(description, "Note", "the heat and some other measures would take too long");
    if (result->kind == KIND_DIES || (is_unknown ? study.is_3x3 : study.has_apgcodes))
        return;
    add_line(description, "Note", "%s %s",
             is_unknown ? "guns and puffers are not recognised"
                        : "objects have no names or apgcodes",
             rule_history_base(result->rule) ? "where fixed cells act on them" : "under this rule");
}

void identification_describe(const Identification *result, DescriptionWriter *write, void *context)
{
    const Description description = {result, write, context};
    add_summary(&description);
    if (result->kind == KIND_EMPTY)
        return;
    const ObjectName *name = &result->name;
    if (names_match(name->title, name->name))
        add_line(&description, "Name", "%s", name->name);
    else if (name->name[0])
        add_line(&description, "Name", "%s (%s)", name->title, name->name);
    if (result->apgcode.text[0])
        add_line(&description, "Apgcode", "%s", result->apgcode.text);
    add_line(&description, "Rule", "%s%s", rule_text(result->rule),
             boundary_rule_ending(&result->boundary).text);
    if (point_length(result->shift))
        add_movement(&description, result->shift);
    add_measurements(&description);
    add_emissions(&description);
    add_census(&description);
    add_limits(&description);
}

static void add_to_line(void *line, const char *label, const char *text)
{
    if (label && label[0])
        buffer_printf(line, " %s:", label);
    buffer_printf(line, "%s%s", !label ? "" : label[0] ? " " : "; ", text);
}

void identification_describe_briefly(const Identification *result, Buffer *line)
{
    const Description description = {result, add_to_line, line};
    add_summary(&description);
    if (result->name.name[0])
        add_line(&description, "Name", "%s.", result->name.name);
    if (result->apgcode.text[0])
        add_line(&description, "Apgcode", "%s", result->apgcode.text);
    else if (result->kind == KIND_SETTLES)
        add_objects(&description);
    add_growth(&description);
    add_emissions(&description);
}
