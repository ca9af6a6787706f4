/* Tries to take the checkpoints of a long search apart into independent objects. */
#include "long_search_tasks.h"

#include "independence_proof.h"

/* The least and the greatest limit on the periods of the objects. */
enum { SHORT_SPAN = 64, LONGEST_SPAN = 65536 };
/* The limit on the population times the span. */
#define MAX_CELL_GENERATIONS UINT64_C(5000000000)

/* Whether the checkpoint has about as many cells as the one before, as periodic objects would. */
static bool may_have_settled(const LongSearch *search, size_t index)
{
    const Pattern *before =
        index ? search->checkpoints[index - 1].cells : search->request->document->cells;
    const Population population = pattern_population(search->checkpoints[index].cells);
    return search->request->document->boundary.kind == BOUNDARY_PLANE &&
           population <= pattern_population(before) / 8 * 9 + 100 &&
           proof_fits_deadline(population, search->request->simulator->deadline);
}

static bool try_to_take_apart(LongSearch *search, size_t index, uint64_t span)
{
    const ProofStart start = long_search_proof_start(search, index);
    if (!may_have_settled(search, index))
        return true;
    if (!prove_independence(search->request->simulator, search->request->study, start.cells,
                            start.generation, MIN(span, start.remaining), search->ash))
        return false;
    if (search->ash->count)
        search->fate->kind = FATE_SETTLES;
    return true;
}

bool long_search_can_take_next_apart(const LongSearch *search)
{
    return search->next_to_take_apart < search->checkpoint_count;
}

bool long_search_take_next_apart(LongSearch *search)
{
    return try_to_take_apart(search, search->next_to_take_apart++, SHORT_SPAN);
}

static uint64_t next_long_span(const LongSearch *search)
{
    return (uint64_t)2 * SHORT_SPAN << search->long_spans_tried;
}

/* Returns the latest checkpoint that leaves room for a longer span, or the count if none does. */
static size_t checkpoint_for_long_span(const LongSearch *search)
{
    for (size_t i = search->checkpoint_count; i-- > 0;)
        if (long_search_proof_start(search, i).remaining > next_long_span(search) / 2)
            return i;
    return search->checkpoint_count;
}

bool long_search_can_take_latest_apart(const LongSearch *search)
{
    const size_t index = checkpoint_for_long_span(search);
    const uint64_t span = next_long_span(search);
    return span <= LONGEST_SPAN && index < search->checkpoint_count &&
           may_have_settled(search, index) &&
           pattern_population(search->checkpoints[index].cells) <= MAX_CELL_GENERATIONS / span;
}

bool long_search_take_latest_apart(LongSearch *search)
{
    const size_t index = checkpoint_for_long_span(search);
    const uint64_t span = next_long_span(search);
    search->long_spans_tried++;
    return try_to_take_apart(search, index, span);
}
