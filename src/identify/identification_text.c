/* An identity in plain words, the same on the command line and in the editor. */
#include "tlife/identify/identify.h"

#include "tlife/cell_list/cell_list.h"

#include "tlife/base/suggest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const Identification *identity;
    DescriptionWriter *tell;
    void *context;
} Telling;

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

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    return b ? common_factor(b, a % b) : a;
}

SpeedText speed_text(Point shift, uint64_t period)
{
    const uint64_t major = (uint64_t)point_length(shift);
    const uint64_t minor = (uint64_t)MIN(MAX(shift.x, -shift.x), MAX(shift.y, -shift.y));
    const uint64_t factor = common_factor(major, period);
    SpeedText speed;
    if (minor != 0 && minor != major)
        snprintf(speed.text, sizeof speed.text, "(%" PRIu64 ",%" PRIu64 ")c/%" PRIu64, major, minor,
                 period);
    else
        snprintf(speed.text, sizeof speed.text, "%.20sc%s%.20s",
                 major == factor ? "" : number_text(major / factor).text,
                 period == factor ? "" : "/",
                 period == factor ? "" : number_text(period / factor).text);
    return speed;
}

PRINTF_LIKE(3) static void say(const Telling *telling, const char *label, const char *format, ...)
{
    char text[sizeof(Apgcode) + 128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    telling->tell(telling->context, label, text);
}

static const char *plural(Population count)
{
    return count == 1 ? "" : "s";
}

static void sum_up(const Telling *telling)
{
    const Identification *it = telling->identity;
    const NumberText period = number_text(it->period), lifespan = number_text(it->lifespan);
    switch (it->kind) {
    case KIND_EMPTY:
        say(telling, NULL, "It is empty.");
        break;
    case KIND_STILL_LIFE:
        say(telling, NULL, "A still life of %s cell%s.", number_text(it->population).text,
            plural(it->population));
        break;
    case KIND_OSCILLATOR:
        say(telling, NULL, "An oscillator of period %s.", period.text);
        break;
    case KIND_GUN:
        say(telling, NULL, "A gun of period %s.", period.text);
        break;
    case KIND_SPACESHIP:
    case KIND_PUFFER:
        say(telling, NULL, "A %s of period %s and speed %s.%s", pattern_kind_name(it->kind),
            period.text, speed_text(it->shift, it->period).text,
            it->is_rake ? " It is a rake: all that it leaves are spaceships." : "");
        break;
    case KIND_SETTLES:
        say(telling, NULL, "It settles at generation %s with %s cell%s.", lifespan.text,
            number_text(it->final_population).text, plural(it->final_population));
        break;
    case KIND_DIES:
        say(telling, NULL, "It dies at generation %s.", lifespan.text);
        break;
    case KIND_UNKNOWN:
        say(telling, NULL, "Its fate is unknown after %s generation%s, when it has %s cell%s.",
            number_text(it->examined).text, plural(it->examined),
            number_text(it->final_population).text, plural(it->final_population));
        break;
    }
}

static void tell_movement(const Telling *telling, Point shift)
{
    char across[48] = "", down[48] = "";
    if (shift.x)
        snprintf(across, sizeof across, "%" PRId64 " %s", MAX(shift.x, -shift.x),
                 shift.x > 0 ? "right" : "left");
    if (shift.y)
        snprintf(down, sizeof down, "%" PRId64 " %s", MAX(shift.y, -shift.y),
                 shift.y > 0 ? "down" : "up");
    say(telling, "Moves", "%s%s%s each period", across, shift.x && shift.y ? " and " : "", down);
}

static void tell_measures(const Telling *telling)
{
    const Identification *it = telling->identity;
    const NumberText population = number_text(it->population);
    if (it->least == it->most)
        say(telling, "Population", "%s", population.text);
    else if (it->kind == KIND_GUN || it->kind == KIND_PUFFER)
        say(telling, "Population", "%s, and it grows for ever", population.text);
    else
        say(telling, "Population", "%s, ranging from %s to %s", population.text,
            number_text(it->least).text, number_text(it->most).text);

    if (rect_is_empty(it->envelope) || rect_equal(it->envelope, it->box))
        say(telling, "Box", "%" PRIu64 "x%" PRIu64, rect_width(it->box), rect_height(it->box));
    else
        say(telling, "Box", "%" PRIu64 "x%" PRIu64 ", and %" PRIu64 "x%" PRIu64 " over all phases",
            rect_width(it->box), rect_height(it->box), rect_width(it->envelope),
            rect_height(it->envelope));
    if (it->heat > 0) {
        const uint64_t tenths = (uint64_t)(10 * it->heat + 0.5);
        say(telling, "Heat", "%" PRIu64 ".%" PRIu64 " cells change in a generation", tenths / 10,
            tenths % 10);
    }
}

static void tell_census(const Telling *telling)
{
    const Identification *it = telling->identity;
    if (it->kind == KIND_SETTLES && it->period == 1)
        say(telling, "Then", "it never changes");
    else if (it->kind == KIND_SETTLES)
        say(telling, "Then", "it repeats with period %s", number_text(it->period).text);
    else if (object_counts_total(&it->census) < 2)
        return;
    for (size_t i = 0; i < it->census.count; i++) {
        const ObjectCount *row = &it->census.rows[i];
        const ObjectName name = object_name_of_code(it->names, row->code);
        const char *label = it->kind == KIND_SETTLES ? "Leaves" : "Made of";
        if (name.name[0])
            say(telling, i ? "" : label, "%" PRIu64 " %s (%s)", row->count, name.name, row->code);
        else
            say(telling, i ? "" : label, "%" PRIu64 " %s", row->count,
                name.title[0] ? name.title : row->code);
    }
}

void identification_describe(const Identification *identity, DescriptionWriter *tell, void *context)
{
    const Telling telling = {identity, tell, context};
    sum_up(&telling);
    if (identity->kind == KIND_EMPTY)
        return;
    const ObjectName *name = &identity->name;
    if (names_match(name->title, name->name))
        say(&telling, "Name", "%s", name->name);
    else if (name->name[0])
        say(&telling, "Name", "%s (%s)", name->title, name->name);
    if (identity->apgcode.text[0])
        say(&telling, "Apgcode", "%s", identity->apgcode.text);
    say(&telling, "Rule", "%s%s", rule_text(identity->rule),
        boundary_rule_ending(&identity->boundary).text);
    if (point_length(identity->shift))
        tell_movement(&telling, identity->shift);
    tell_measures(&telling);
    tell_census(&telling);
}
