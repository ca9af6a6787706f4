/* The thread of an errand. */
#include "tlife/base/errand.h"

static void *run(void *argument)
{
    Errand *errand = argument;
    errand->work(errand->context, &errand->cancel);
    errand->is_done = true;
    bell_ring(errand->bell);
    return NULL;
}

bool errand_start(Errand *errand, ErrandWork *work, void *context, const Bell *bell, Error *error)
{
    *errand = (Errand){.work = work, .context = context, .bell = bell};
    errand->is_out = thread_start(&errand->thread, run, errand, error);
    return errand->is_out;
}

bool errand_collect(Errand *errand)
{
    if (!errand->is_out || !errand->is_done)
        return false;
    errand_await(errand);
    return true;
}

void errand_await(Errand *errand)
{
    if (errand->is_out)
        pthread_join(errand->thread, NULL);
    errand->is_out = false;
}

void errand_recall(Errand *errand)
{
    errand->cancel = true;
    errand_await(errand);
}
