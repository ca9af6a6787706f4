/*
 * HashLife: Bill Gosper's method of never computing the same thing twice.
 *
 * The universe is a quadtree in which equal squares are one node (store.h). Nothing travels faster
 * than a cell a generation, so a square of side 4n decides what its centre, of side 2n, will be for
 * the next n generations. That centre is a square too, and the node remembers it. To find it, cut
 * the node into nine overlapping squares of half the side and advance each by n/2; put their
 * centres together into four more squares and advance those by n/2; join the four (leap.c). Where
 * a pattern repeats itself, in space or in time, nearly all of this is looked up, and the cost of
 * a step follows its logarithm.
 *
 * Any step count. A step shorter than n gives the nine as much as they can take and the four the
 * rest, so each level meets its full step and at most one other. A node has room for both results.
 * The full ones serve every step size; only the others are replaced when the size changes.
 *
 * Speed. Time goes into cache misses and into the smallest squares. So a node is 32 bytes, half a
 * cache line, and names its children by 32-bit numbers. The index carries part of each hash, so a
 * search that fails seldom touches a node, and searches start several at a time. The recursion
 * ends at 32x32 cells, which the rule's circuit takes through 8 generations in vector registers
 * (leaf.simd.c). Empty space is the number 0 at every level and costs nothing.
 *
 * Stopping. The recursion keeps its partial results in frames, one a level, outside the C stack. To
 * stop it simply returns, and only finished results have been remembered; called again, it walks
 * down the frames and goes on where it was. Cancelling, deadlines and garbage collection all work
 * this way, which is why a collection can move every node in the middle of a step (collect.c). It
 * keeps the pattern and the frames, then fills 3/4 of the room left with the results most likely
 * to be wanted again. Forgetting a result costs time and nothing else.
 *
 * Deadlines. One long leap is far cheaper than many short ones, but shows nothing until it lands.
 * pace.c looks for the shortest leap that wastes little, and carries it on from call to call.
 */
#include "hashlife.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

static void destroy(Backend *backend)
{
    Hashlife *life = (Hashlife *)backend;
    store_free(&life->store);
    free(life);
}

static bool accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return backend_require_3x3(ENGINE_HASHLIFE, rule, reason) &&
           backend_require_plane(ENGINE_HASHLIFE, boundary, reason) &&
           (!rule_has_b0(rule) ||
            error_set(reason, "hashlife cannot run %s, a rule with B0", rule_text(rule)));
}

static Backend *create(const BackendSetup *setup, Error *error)
{
    Hashlife *life = memory_new(sizeof *life, error);
    if (!life)
        return NULL;
    life->backend.type = &hashlife_backend;
    life->memory = setup->memory;
    life->tree = (Tree){EMPTY, ROOT_LEVEL};
    life->stride = 1;
    static LeafStep *const steps[KERNEL_COUNT] = KERNEL_TABLE(leaf_step);
    life->stepper = (LeafStepper){circuit_compile(rule_as_3x3(setup->rule)), steps[setup->kernel]};
    if (!store_init(&life->store, life->stepper.circuit.planes, setup->memory)) {
        destroy(&life->backend);
        error_no_memory(error);
        return NULL;
    }
    return &life->backend;
}

Outcome hashlife_adopt(Hashlife *life, Tree tree, const CancelFlag *cancel)
{
    const Outcome outcome = tree_count(&life->store, tree, cancel);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!tree_box(&life->store, tree, &life->box))
        return OUTCOME_NO_MEMORY;
    life->tree = tree;
    return OUTCOME_DONE;
}

Outcome hashlife_collect(Hashlife *life, bool generous, const CancelFlag *cancel)
{
    Square *roots[1 + 2 * LEAP_ROOTS] = {&life->tree.root};
    size_t count = 1;
    count += leap_roots(&life->leap, roots + count);
    count += leap_roots(&life->crawl, roots + count);
    life->full_work = life->partial_work = 0;
    return store_collect(&life->store, roots, count, generous, cancel);
}

bool hashlife_no_memory(const Hashlife *life, Error *error)
{
    if (life->store.capacity < life->store.most)
        return error_no_memory(error);
    return error_set_kind(error, ERROR_NO_MEMORY, "out of memory: the pattern needs more than %s",
                          number_bytes(life->memory).text);
}

static Outcome try_put(Hashlife *life, const Pattern *cells, Rect area)
{
    Tree tree = life->tree;
    const Outcome outcome = tree_put(&life->store, &tree, cells, area);
    return outcome == OUTCOME_DONE ? hashlife_adopt(life, tree, NULL) : outcome;
}

static bool put(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    Hashlife *life = (Hashlife *)backend;
    life->leap.generations = 0;
    Outcome outcome = try_put(life, cells, area);
    /* First with some of the results kept, then with none. */
    for (int attempt = 0; attempt < 2 && outcome == OUTCOME_FULL; attempt++) {
        hashlife_collect(life, attempt == 0, NULL);
        outcome = try_put(life, cells, area);
    }
    return outcome == OUTCOME_DONE || hashlife_no_memory(life, error);
}

static Pattern *take(Backend *backend, Rect area, Error *error)
{
    const Hashlife *life = (Hashlife *)backend;
    Pattern *cells = tree_take(&life->store, life->tree, area);
    if (!cells)
        error_no_memory(error);
    return cells;
}

static Population population(Backend *backend)
{
    const Hashlife *life = (Hashlife *)backend;
    return square_population(&life->store, life->tree.root, life->tree.level);
}

static Rect box(Backend *backend)
{
    return ((Hashlife *)backend)->box;
}

static void sample(Backend *backend, Sample *picture)
{
    const Hashlife *life = (Hashlife *)backend;
    tree_sample(&life->store, life->tree, picture);
}

const BackendType hashlife_backend = {
    .kind = ENGINE_HASHLIFE,
    .accepts = accepts,
    .create = create,
    .destroy = destroy,
    .put = put,
    .take = take,
    .step = hashlife_step,
    .population = population,
    .box = box,
    .sample = sample,
};
