/* The team of worker threads. */
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/workers.h"

#include <pthread.h>

enum { TEAM = 4 };

typedef struct {
    int runs[TEAM];
    pthread_t threads[TEAM];
    int strangers[TEAM];
} Log;

static void sign(void *context, int worker)
{
    Log *log = context;
    log->strangers[worker] +=
        log->runs[worker]++ && !pthread_equal(log->threads[worker], pthread_self());
    log->threads[worker] = pthread_self();
}

TEST(each_wanted_worker_runs_once_and_keeps_its_thread)
{
    Workers *workers = workers_create(TEAM);
    Log log = {0};
    int expected[TEAM] = {0}, wrong = 0;
    for (int round = 0; round < 300; round++) {
        const int wanted = round % (TEAM + 2), count = CLAMP(wanted, 1, TEAM);
        wrong += workers_run(workers, wanted, sign, &log) != count;
        for (int i = 0; i < count; i++)
            expected[i]++;
        wrong += memcmp(log.runs, expected, sizeof expected) != 0;
    }
    ck_assert_int_eq(wrong, 0);
    for (int i = 0; i < TEAM; i++) {
        ck_assert_int_eq(log.strangers[i], 0);
        ck_assert_int_eq(pthread_equal(log.threads[i], pthread_self()) != 0, i == 0);
    }
    workers_destroy(workers);
}

TEST(a_team_may_fail_to_be_made_or_never_work)
{
    memory_fail_at(1);
    ck_assert_ptr_null(workers_create(TEAM));
    workers_destroy(NULL);
    workers_destroy(workers_create(TEAM));
}
