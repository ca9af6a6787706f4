/* Sequences of random numbers from the generator in random.h, and fresh seeds for them. */
#include "tlife/base/random.h"

#include "tlife/base/number.h"

#include <time.h>
#include <unistd.h>

uint64_t random_next(Random *random)
{
    return random_at(random->key, random->index++);
}

uint64_t random_below(Random *random, uint64_t bound)
{
    return (uint64_t)((uint128)random_next(random) * bound >> 64);
}

uint64_t random_fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return random_at(random_at((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec), (uint64_t)getpid());
}
