/* tlife identify: says what a pattern is, in words or as a line of JSON. */
#include "progress.h"
#include "start.h"
#include "stats.h"
#include "subcommand.h"

#include "tlife/study/identify.h"

#include <inttypes.h>

enum { LABEL_WIDTH = 12 };

static void print_line(void *context, const char *label, const char *text)
{
    fprintf(context, "%-*s%s\n", label ? LABEL_WIDTH : 0, label ? label : "", text);
}

/* None of these texts holds a character that JSON escapes. */
static void print_text(const char *key, const char *text)
{
    if (text[0])
        printf(",\"%s\":\"%s\"", key, text);
    else
        printf(",\"%s\":null", key);
}

static void print_number(const char *key, Population number)
{
    printf(",\"%s\":%s", key, number_text(number).text);
}

static void print_behaviour(const Identity *it)
{
    if (it->period)
        print_number("period", it->period);
    if (it->period && it->kind != KIND_SETTLES)
        printf(",\"dx\":%" PRId64 ",\"dy\":%" PRId64, it->shift.x, it->shift.y);
    if (it->kind == KIND_SPACESHIP || it->kind == KIND_PUFFER)
        print_text("speed", speed_text(it->shift, it->period).text);
    if (it->kind == KIND_PUFFER)
        printf(",\"rake\":%s", it->is_rake ? "true" : "false");
    if (it->kind == KIND_SETTLES || it->kind == KIND_DIES) {
        print_number("lifespan", it->lifespan);
        print_number("final_population", it->final_population);
    }
}

static void print_census(const Identity *it)
{
    if (it->kind == KIND_SETTLES && !it->census.count)
        fputs(",\"census\":null", stdout);
    for (size_t i = 0; i < it->census.count; i++)
        printf("%s\"%s\":%" PRIu64 "%s", i ? "," : ",\"census\":{", it->census.rows[i].code,
               it->census.rows[i].count, i + 1 == it->census.count ? "}" : "");
}

static void print_json(const Identity *it)
{
    printf("{\"kind\":\"%s\"", kind_name(it->kind));
    print_behaviour(it);
    print_text("apgcode", it->apgcode.text);
    print_text("name", it->name.name);
    print_text("title", it->name.title);
    print_number("population", it->population);
    print_number("min_population", it->least);
    print_number("max_population", it->most);
    stats_print_box(stdout, "box", it->box);
    if (it->kind == KIND_OSCILLATOR)
        stats_print_box(stdout, "envelope", it->envelope);
    if (it->heat >= 0) {
        const uint64_t hundredths = (uint64_t)(100 * it->heat + 0.5);
        printf(",\"heat\":%" PRIu64 ".%02" PRIu64, hundredths / 100, hundredths % 100);
    }
    print_census(it);
    print_number("generations", it->examined);
    print_text("rule", rule_text(it->rule));
    stats_print_boundary(stdout, &it->boundary);
    puts("}");
}

static bool load(const Options *options, Document *document, Report report)
{
    if (!options->operand_count && !options->seed && !options->given[OPTION_RANDOM] &&
        !options->init)
        return error_set_kind(report.error, ERROR_USAGE, "identify needs a PATTERN");
    Start start;
    Universe *universe = start_load(&start, options, false, report)
                             ? start_build(&start, options, NULL, report)
                             : NULL;
    start_free(&start);
    const bool loaded = universe && universe_document(universe, document, report.error);
    universe_destroy(universe);
    return loaded;
}

static bool study(const Options *options, const Document *document, Error *error)
{
    const bool has_budget = options->given[OPTION_GENERATIONS];
    Progress progress =
        progress_begin("generation", 0, has_budget ? options->generations : IDENTIFY_USUAL_BUDGET);
    const Inquiry inquiry = {options->engine,           has_budget,      options->generations,
                             console_defer_interrupt(), progress_follow, &progress};
    Identity identity;
    const bool done = identify(document, &inquiry, &identity, error);
    progress_hide(&progress);
    if (done && options->given[OPTION_JSON]) {
        print_json(&identity);
    } else if (done) {
        identity_tell(&identity, print_line, stdout);
        if (identity.kind == KIND_UNKNOWN)
            puts("A larger --generations may settle it.");
    }
    identity_free(&identity);
    return done;
}

Status identify_main(const Options *options)
{
    Warnings warnings = {0};
    Error error;
    Document document = document_blank();
    const bool loaded = load(options, &document, (Report){NULL, &warnings, &error});
    console_warn(&warnings);
    const bool done = loaded && study(options, &document, &error);
    document_free(&document);
    return done ? STATUS_DONE : console_fail(&error);
}
