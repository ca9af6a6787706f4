/* Runs patterns in an engine, within a deadline on the thread's processor time. */
#include "simulator.h"

#include "tlife/identify/proof.h"

Nanoseconds simulator_time_left(const Simulator *simulator)
{
    return simulator->deadline == NEVER ? NEVER : simulator->deadline - clock_thread_cpu_time();
}

bool simulator_has_timed_out(const Simulator *simulator)
{
    return simulator->error->kind == ERROR_CANCELLED && !cancel_requested(simulator->cancel);
}

bool simulator_load(Simulator *simulator, const Pattern *cells, uint64_t generation)
{
    return engine_restart(simulator->engine, cells, generation, simulator->error);
}

bool simulator_advance(Simulator *simulator, uint64_t generations)
{
    Engine *engine = simulator->engine;
    if (simulator->deadline == NEVER)
        return engine_advance(engine, generations, simulator->cancel, simulator->error);
    /* An engine's deadline is on the wall clock, and comes early if the thread waits for a core. */
    for (const uint64_t target = engine_generation(engine) + generations;
         engine_generation(engine) < target;) {
        const Nanoseconds left = simulator_time_left(simulator);
        if (left <= 0 || cancel_requested(simulator->cancel))
            return error_cancelled(simulator->error);
        if (!engine_step(engine, target - engine_generation(engine),
                         &(StepLimit){simulator->cancel, clock_now() + left}, simulator->error))
            return false;
    }
    return true;
}

Pattern *simulator_cells(Simulator *simulator)
{
    return engine_get_cells(simulator->engine, RECT_ALL, simulator->error);
}

Pattern *simulator_evolve(Simulator *simulator, const Pattern *cells, uint64_t generation,
                          uint64_t count)
{
    if (cells && count == 0)
        return pattern_retain(cells);
    return simulator_load(simulator, cells, generation) && simulator_advance(simulator, count)
               ? simulator_cells(simulator)
               : NULL;
}

/* Divides *motion by `factor` if the cells still repeat with that. Sets *divided to say so. */
static bool try_to_divide(Simulator *simulator, const Pattern *cells, uint64_t generation, Rect box,
                          Motion *motion, uint64_t factor, bool *divided)
{
    const Point shift = {motion->shift.x / (int64_t)factor, motion->shift.y / (int64_t)factor};
    const uint64_t period = motion->period / factor;
    *divided = false;
    if (motion->period % factor || motion->shift.x % (int64_t)factor ||
        motion->shift.y % (int64_t)factor || !shift_keeps_grid(simulator->rule, shift) ||
        (period % 2 && boundary_inverts_odd_generations(simulator->boundary, simulator->rule)))
        return true;
    Pattern *later = simulator_evolve(simulator, cells, generation, period);
    if (!later)
        return false;
    Pattern *before = pattern_inside(cells, box);
    pattern_replace(&later, pattern_moved(later, -shift.x, -shift.y));
    pattern_replace(&later, pattern_inside(later, box));
    const bool ok = (before && later) || error_no_memory(simulator->error);
    *divided = ok && pattern_equal(before, later);
    if (*divided)
        *motion = (Motion){period, shift};
    pattern_release(before);
    pattern_release(later);
    return ok;
}

bool simulator_shorten_motion(Simulator *simulator, const Pattern *cells, uint64_t generation,
                              Rect box, Motion *motion)
{
    for (uint64_t rest = motion->period; rest > 1;) {
        const uint64_t factor = smallest_prime_factor(rest);
        for (bool divided = true; rest % factor == 0; rest /= factor)
            if (divided &&
                !try_to_divide(simulator, cells, generation, box, motion, factor, &divided))
                return false;
    }
    return true;
}
