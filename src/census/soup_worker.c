/* One soup: run it until it has settled, and count what it leaves. */
#include "soup_worker.h"

#include "digest.h"
#include "tlife/identify/fate.h"

#include "tlife/apgcode/apgcode.h"

#include <inttypes.h>

/* These decide what is counted, so they change logs. Life's soups need a small part of each. */
enum {
    /* A multiple of the common periods, so that the usual ash has one population at every look. */
    STRIDE = 24,
    MOST_GENERATIONS = 240000,
    MOST_WORK = 1000000000,
    MOST_CELLS = 100000,
};

static const Boundary plane = {0};

bool kitchen_open(Kitchen *kitchen, const Census *census, Kernel kernel, Error *error)
{
    const EngineOptions options = {.kind = ENGINE_TILES, .kernel = kernel, .threads = 1};
    *kitchen = (Kitchen){
        .census = census,
        .lab = lab_open(census->rule, NULL),
        .engine = engine_create(&options, census->rule, &plane, error),
        .counter = {.lab = &kitchen->lab, .counts = &kitchen->counts, .notes_soups = true}};
    return kitchen->engine != NULL;
}

static void count_ash(Kitchen *kitchen, const Fate *fate)
{
    for (size_t i = 0; i < fate->parting.count; i++) {
        Pattern *fleet = pattern_inside(fate->mark.cells, fate->parting.fleets[i].box);
        Cells cells = cells_of(&kitchen->lab, fleet);
        counter_add_objects(&kitchen->counter, &cells, fate->period);
        cells_free(&cells);
        pattern_release(fleet);
    }
}

static int64_t gain(const Rhythm *rhythm, size_t from, size_t span)
{
    return (int64_t)(rhythm->samples[from + span] - rhythm->samples[from]);
}

/* Whether the gain over `span` generations has the period `period`. */
static bool gain_repeats(const Rhythm *rhythm, size_t span, size_t period)
{
    for (size_t i = 0; i + span + period < rhythm->count; i++)
        if (gain(rhythm, i, span) != gain(rhythm, i + period, span))
            return false;
    return true;
}

/* Catagolue's name for linear growth: two periods, and three moments of the population's gain. */
static bool name_growth(const Rhythm *rhythm, Apgcode *code, Error *error)
{
    size_t period = 1, least = 1;
    while (!gain_repeats(rhythm, period, period))
        period++;
    while (!gain_repeats(rhythm, period, least))
        least++;
    int64_t moments[3] = {0};
    for (size_t i = 0; i < period && i + least < rhythm->count; i++) {
        const int64_t cells = gain(rhythm, i, least);
        moments[0] += cells;
        moments[1] += cells * cells;
        moments[2] += cells * cells * cells;
    }
    char text[48];
    snprintf(text, sizeof text, "%" PRId64 "#%" PRId64, moments[1], moments[2]);
    Digest digest;
    if (!digest_text(DIGEST_MD5, text, &digest, error))
        return false;
    char *end =
        code->text + sprintf(code->text, "yl%zu_%zu_%" PRId64 "_", period, least, moments[0]);
    for (int i = 0; i < 16; i++)
        end += sprintf(end, "%02x", digest.bytes[i]);
    return true;
}

static bool count_growth(Kitchen *kitchen, const Fate *fate, Error *error)
{
    Rhythm rhythm = {0};
    bool going = true;
    for (uint64_t i = 0; going && i < 4 * fate->period; i++) {
        rhythm_add(&kitchen->lab, &rhythm, (uint64_t)engine_population(kitchen->engine));
        going = lab_check(&kitchen->lab, error) && engine_step(kitchen->engine, 1, NULL, error);
    }
    Apgcode code;
    going = going && name_growth(&rhythm, &code, error);
    if (going)
        counter_add(&kitchen->counter, code.text);
    rhythm_free(&rhythm);
    return going;
}

static bool count_if_calm(Kitchen *kitchen)
{
    Error no_memory;
    Pattern *ash = engine_get_cells(kitchen->engine, RECT_ALL, &no_memory);
    Cells cells = cells_of(&kitchen->lab, ash);
    const bool is_calm = counter_add_if_calm(&kitchen->counter, &cells, STRIDE);
    cells_free(&cells);
    pattern_release(ash);
    return is_calm;
}

static void give_up(Kitchen *kitchen, const Fate *fate)
{
    kitchen->spoilt++;
    counter_add(&kitchen->counter,
                fate->most >= MOST_CELLS ? APGCODE_EXPLOSIVE : APGCODE_UNCLASSIFIED);
}

/*
 * apgsearch counts a soup once its population has been steady for about this long, though a glider
 * may yet hit something far away. A census that is to agree with its logs must do the same.
 */
static uint64_t apgsearch_patience(uint64_t since)
{
    return since < 2000 ? 240 : since < 4400 ? 360 : 900;
}

static bool simmer(Kitchen *kitchen, bool wants_proof, Error *error)
{
    const Search search = {.rule = kitchen->census->rule,
                           .boundary = &plane,
                           .stride = STRIDE,
                           .generations = MOST_GENERATIONS,
                           .work = MOST_WORK,
                           .population = MOST_CELLS,
                           .patience = wants_proof ? NULL : apgsearch_patience};
    Fate fate;
    bool going = fate_seek(&fate, &kitchen->lab, kitchen->engine, &search, error);
    if (going && fate.kind == FATE_SETTLES)
        count_ash(kitchen, &fate);
    else if (going && fate.kind == FATE_GROWS)
        going = count_growth(kitchen, &fate, error);
    else if (going && fate.kind == FATE_QUIET)
        going = count_if_calm(kitchen) || simmer(kitchen, true, error);
    else if (going && fate.kind == FATE_UNKNOWN)
        give_up(kitchen, &fate);
    fate_free(&fate);
    return going && lab_check(&kitchen->lab, error);
}

bool kitchen_cook(Kitchen *kitchen, uint64_t soup, Error *error)
{
    Pattern *cells = soup_make(kitchen->census->root, soup, error);
    kitchen->counter.soup = soup;
    const bool done =
        cells && engine_restart(kitchen->engine, cells, 0, error) && simmer(kitchen, false, error);
    pattern_release(cells);
    return done;
}

void kitchen_close(Kitchen *kitchen)
{
    engine_destroy(kitchen->engine);
    counter_free(&kitchen->counter);
    object_counts_free(&kitchen->counts);
}
