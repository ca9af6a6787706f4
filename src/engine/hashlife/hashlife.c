/*
 * HashLife, Bill Gosper's algorithm, skips ahead by caching the future of every square of cells
 * that it has computed.
 *
 * The universe is a quadtree in which equal squares are one node (store.h). No change travels
 * faster than a cell a generation, so a square of side 4n determines its centre, of side 2n, for
 * the next n generations. That later centre is a square too, and the node caches it as its result.
 * To compute a result, cut the node into nine overlapping squares of half its side, and advance
 * each by n/2. Join those nine results into four squares, advance each by n/2 again, and join the
 * four results (batch.c). Where a pattern repeats itself, in space or in time, nearly all of these
 * results are cached already, and the cost of a step grows only with the logarithm of its length.
 *
 * Steps of any length. For a step shorter than n, the nine squares advance as far as they can and
 * the four advance by the rest. Each level of the tree then sees its full step and at most one
 * shorter step, so a node has a field for both results. Full results are valid for every step
 * length. Only the partial results are replaced when the length changes.
 *
 * Batches. Computing a result takes ten searches of a hash index, and each misses the processor's
 * cache twice. For one node, most of those misses would have to wait for one another. So the
 * recursion works on up to 512 nodes of a level at once. It finds the nine squares of them all,
 * with the misses overlapped, and those that have no result yet form the batches of the level
 * below. Then it does the same for the four. Each of these two halves is called a stage.
 *
 * Small squares. A node is 32 bytes, half a cache line, and refers to its children by 32-bit
 * numbers. Each entry of the index includes part of the hash, so a failed search seldom has to read
 * a node. The recursion ends at 32x32 cells, which are advanced by up to 8 generations in vector
 * registers (leaf.simd.c). Empty space is square number 0 at every level, and costs nothing.
 *
 * Threads. All workers use one store, with no lock. Each creates squares in its own range of slots,
 * and adds them to the index by compare-and-swap. A worker claims a missing result in the same way,
 * so each is computed only once. Idle workers take batches from the claims of busy ones, and so
 * does a worker that is waiting for another's result (share.c). Only the numbers of the squares
 * depend on the timing, and never the cells. A leap starts on one thread, and wakes the others when
 * it has proved both long and wide enough to share.
 *
 * Stopping. Advancing the whole tree by some number of generations is called a leap. To stop, the
 * workers give up their claims and return; only finished results have been cached. To continue, the
 * leap starts again from the root, and the cache soon leads it back to where it was. Cancelling,
 * deadlines, growing the store and garbage collection all stop a leap in this way (leap.c), which
 * is why those last two can move every node with no worker looking. All threads then share the
 * collecting and the rebuilding of the index.
 *
 * Garbage collection. When memory is full, the collector keeps the pattern, and the stages that
 * were in progress with their results. It then fills 3/4 of the remaining space with the results
 * that are most likely to be needed again (collect.c). Dropping a result costs only the time to
 * compute it again.
 *
 * Deadlines. One long leap is far cheaper than many short ones, but has no cells to show until it
 * finishes. Under a deadline, step.c looks for the shortest leap that wastes little work, and
 * continues that leap from one call to the next.
 */
#include "hashlife.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

static void destroy(Backend *backend)
{
    HashlifeBackend *life = (HashlifeBackend *)backend;
    store_free(&life->store);
    live_counts_clear(&life->live_counts);
    leap_free(&life->leap, &life->pool);
    leap_free(&life->single_step, &life->pool);
    leap_pool_free(&life->pool);
    free(life);
}

static bool accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    if (rule_range(rule) > 1 || rule_is_triangular(rule))
        return error_set(reason, "the hashlife engine cannot run %s, a rule with %s",
                         rule_text(rule),
                         rule_is_triangular(rule) ? "triangular cells" : "a range above 1");
    return backend_require_plane(ENGINE_HASHLIFE, boundary, reason) &&
           (!rule_has_b0(rule) ||
            error_set(reason, "the hashlife engine cannot run %s, a rule with B0",
                      rule_text(rule)));
}

static Backend *create(const BackendSetup *setup, Error *error)
{
    HashlifeBackend *life = memory_new(sizeof *life, error);
    if (!life)
        return NULL;
    life->backend.type = &hashlife_backend;
    life->memory = setup->memory;
    life->tree = (HashTree){EMPTY, ROOT_LEVEL};
    life->stride = 1;
    life->live_counts.counter = live_counter_for(setup->rule, setup->kernel);
    const int planes = bit_width((uint64_t)rule_states(setup->rule) - 1);
    if (!leap_pool_init(&life->pool, setup) ||
        !store_init(&life->store, planes, setup->memory - leap_pool_bytes(&life->pool),
                    setup->account, life->pool.threads, life->pool.size)) {
        destroy(&life->backend);
        error_no_memory(error);
        return NULL;
    }
    return &life->backend;
}

StoreOutcome hashlife_set_tree(HashlifeBackend *life, HashTree tree, const CancelFlag *cancel)
{
    const StoreOutcome outcome = tree_count(&life->store, tree, cancel);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!tree_box(&life->store, tree, &life->box))
        return OUTCOME_NO_MEMORY;
    life->tree = tree;
    return OUTCOME_DONE;
}

static void list_roots(void *owner, RootVisitor *visit, void *context)
{
    HashlifeBackend *life = owner;
    visit(context, &life->tree.root);
    leap_list_roots(&life->leap, visit, context);
    leap_list_roots(&life->single_step, visit, context);
}

StoreOutcome hashlife_collect(HashlifeBackend *life, bool keep_results, const CancelFlag *cancel)
{
    life->full_work = life->partial_work = 0;
    live_counts_clear(&life->live_counts);
    return store_collect(&life->store, list_roots, life, keep_results, cancel);
}

bool hashlife_no_memory(const HashlifeBackend *life, Error *error)
{
    const MemoryAccount *account = life->store.claim.account;
    if (life->store.capacity < store_allowed_capacity(&life->store))
        return error_no_memory(error);
    return error_set_kind(error, ERROR_NO_MEMORY, "out of memory: the pattern needs more than %s%s",
                          number_bytes(memory_account_room(account, life->memory)).text,
                          memory_account_note(account));
}

static StoreOutcome try_set_cells(HashlifeBackend *life, const Pattern *cells, Rect area)
{
    HashTree tree = life->tree;
    const StoreOutcome outcome = tree_set_cells(&life->store, &tree, cells, area);
    return outcome == OUTCOME_DONE ? hashlife_set_tree(life, tree, NULL) : outcome;
}

static bool set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    HashlifeBackend *life = (HashlifeBackend *)backend;
    life->leap.generations = 0;
    StoreOutcome outcome = try_set_cells(life, cells, area);
    /* Collect garbage and retry: first keeping some cached results, and then keeping none. */
    for (int attempt = 0; attempt < 2 && outcome == OUTCOME_FULL; attempt++) {
        hashlife_collect(life, attempt == 0, NULL);
        outcome = try_set_cells(life, cells, area);
    }
    return outcome == OUTCOME_DONE || hashlife_no_memory(life, error);
}

static Pattern *get_cells(Backend *backend, Rect area, Error *error)
{
    const HashlifeBackend *life = (HashlifeBackend *)backend;
    return pattern_or_error(tree_get_cells(&life->store, life->tree, area), error);
}

static Population population(Backend *backend)
{
    const HashlifeBackend *life = (HashlifeBackend *)backend;
    return square_population(&life->store, life->tree.root, life->tree.level);
}

static bool count_live(Backend *backend, Population *count)
{
    HashlifeBackend *life = (HashlifeBackend *)backend;
    return live_counts_get(&life->live_counts, &life->store, life->tree, count);
}

static Rect box(Backend *backend)
{
    return ((HashlifeBackend *)backend)->box;
}

static void sample(Backend *backend, Sample *out)
{
    const HashlifeBackend *life = (HashlifeBackend *)backend;
    tree_sample(&life->store, life->tree, out);
}

const BackendType hashlife_backend = {
    .kind = ENGINE_HASHLIFE,
    .accepts = accepts,
    .create = create,
    .destroy = destroy,
    .set_cells = set_cells,
    .get_cells = get_cells,
    .step = hashlife_step,
    .population = population,
    .count_live = count_live,
    .box = box,
    .sample = sample,
};
