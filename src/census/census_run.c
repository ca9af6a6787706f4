/* Shares soups among threads. Each takes the next number, so what is done is always one span. */
#include "soup_worker.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"
#include "tlife/base/workers.h"

#include <stdlib.h>

/* A rule is explosive if this many of the root's first soups, of twice as many, never settle. */
enum { SPOILT_TASTINGS = 4 };

typedef struct {
    Kitchen kitchen;
    bool failed;
    Error error;
} Cook;

typedef struct {
    const Census *census;
    const CensusOptions *options;
    Cook *cooks;
    SoupRange span;
    _Atomic uint64_t next;
    CancelFlag has_failed;
} Shift;

static void work(void *context, int worker)
{
    Shift *shift = context;
    const CensusOptions *options = shift->options;
    Cook *cook = &shift->cooks[worker];
    cook->failed =
        !kitchen_open(&cook->kitchen, shift->census, options->engine.kernel, &cook->error);
    while (!cook->failed && !cancel_requested(options->cancel) &&
           !cancel_requested(&shift->has_failed)) {
        const uint64_t soup = atomic_fetch_add(&shift->next, 1);
        if (soup >= shift->span.end)
            break;
        if (worker == 0 && options->progress)
            options->progress(options->context, soup - shift->span.first);
        cook->failed = !kitchen_cook(&cook->kitchen, soup, &cook->error);
    }
    if (cook->failed)
        atomic_store(&shift->has_failed, true);
}

/* Always the same soups, so that every shard comes to the same verdict. */
static bool taste(const Census *census, const CensusOptions *options, Error *error)
{
    Kitchen kitchen;
    bool going = kitchen_open(&kitchen, census, options->engine.kernel, error);
    for (uint64_t soup = 0;
         going && soup - kitchen.spoilt <= SPOILT_TASTINGS && !cancel_requested(options->cancel);
         soup++)
        going = kitchen_cook(&kitchen, soup, error) &&
                (kitchen.spoilt < SPOILT_TASTINGS ||
                 error_set(error, "%s is explosive: %d of the first %d soups never settle",
                           rule_text(census->rule), SPOILT_TASTINGS, (int)soup + 1));
    kitchen_close(&kitchen);
    return going;
}

static bool collect(Census *census, const Cook *cook, Error *error)
{
    if (cook->failed)
        *error = cook->error;
    return !cook->failed &&
           (object_counts_merge(&census->counts, &cook->kitchen.counts) || error_no_memory(error));
}

bool census_run(Census *census, SoupRange span, const CensusOptions *options, Error *error)
{
    if (!lab_accepts(census->rule, "a census", error))
        return false;
    if (rule_states(census->rule) > 2)
        return error_set(error, "a census needs a rule of two states, and %s has %d",
                         rule_text(census->rule), rule_states(census->rule));
    if (!soup_check_available(error) || !taste(census, options, error))
        return false;

    const int count = options->engine.threads ? options->engine.threads : thread_usable_cores();
    Shift shift = {census, options,    memory_zeroed((size_t)count, sizeof(Cook)),
                   span,   span.first, false};
    Workers *workers = shift.cooks ? workers_create(count) : NULL;
    bool going = workers || error_no_memory(error);
    if (workers)
        workers_run(workers, (int)CLAMP(span.end - span.first, 1, (uint64_t)count), work, &shift);
    for (int i = 0; workers && i < count; i++) {
        going = going && collect(census, &shift.cooks[i], error);
        kitchen_close(&shift.cooks[i].kitchen);
    }
    workers_destroy(workers);
    free(shift.cooks);
    const uint64_t reached = shift.next;
    return going &&
           census_add_range(census, (SoupRange){span.first, MIN(reached, span.end)}, error);
}
