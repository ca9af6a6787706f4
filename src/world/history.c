/* Stores the changes and checkpoints of a world, and keeps them within a memory budget. */
#include "history.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

void world_state_free(WorldState *state)
{
    document_free(&state->document);
    pattern_replace(&state->revisions.start, NULL);
}

static void drop_checkpoint(History *history, Checkpoint *checkpoint)
{
    history->bytes -= checkpoint->bytes;
    pattern_release(checkpoint->cells);
}

static void drop_change(History *history, Change *change)
{
    for (size_t i = 0; i < change->checkpoint_count; i++)
        drop_checkpoint(history, &change->checkpoints[i]);
    free(change->checkpoints);
    world_state_free(&change->state);
    history->bytes -= change->bytes;
}

static void keep_first(History *history, size_t count)
{
    while (history->count > count)
        drop_change(history, &history->changes[--history->count]);
}

void history_free(History *history)
{
    keep_first(history, 0);
    free(history->changes);
    *history = (History){0};
}

bool history_reserve(History *history)
{
    Change *changes =
        memory_grow(history->changes, &history->capacity, history->done + 1, sizeof *changes);
    if (changes)
        history->changes = changes;
    return changes;
}

void history_drop_undone(History *history)
{
    keep_first(history, history->done);
}

Change *history_add(History *history, Change change)
{
    history_drop_undone(history);
    change.serial = history->next_serial++;
    history->changes[history->done++] = change;
    history->count = history->done;
    return history_latest(history);
}

Change *history_latest(const History *history)
{
    return history->done ? &history->changes[history->done - 1] : NULL;
}

void history_update_size(History *history, Change *change, const Pattern *present)
{
    const Document *held = &change->state.document;
    history->bytes -= change->bytes;
    change->bytes = sizeof *change + pattern_bytes_beyond(held->cells, present) +
                    (held->comments ? strlen(held->comments) : 0);
    history->bytes += change->bytes;
}

bool history_add_checkpoint(History *history, Checkpoint checkpoint)
{
    Change *run = history_latest(history);
    Checkpoint *checkpoints = memory_grow(run->checkpoints, &run->checkpoint_capacity,
                                          run->checkpoint_count + 1, sizeof *checkpoints);
    if (!checkpoints)
        return false;
    checkpoint.cells = pattern_retain(checkpoint.cells);
    checkpoint.bytes = sizeof checkpoint + pattern_bytes(checkpoint.cells);
    run->checkpoints = checkpoints;
    checkpoints[run->checkpoint_count++] = checkpoint;
    history->bytes += checkpoint.bytes;
    return true;
}

/*
 * Drops every second optional checkpoint of a run, starting with the oldest. Returns whether it
 * dropped any.
 */
static bool drop_alternate_checkpoints(History *history, Change *run)
{
    size_t kept = 0;
    bool drops_next = true;
    for (size_t i = 0; i < run->checkpoint_count; i++) {
        Checkpoint *checkpoint = &run->checkpoints[i];
        if (drops_next && !checkpoint->changes_rain)
            drop_checkpoint(history, checkpoint);
        else
            run->checkpoints[kept++] = *checkpoint;
        drops_next = checkpoint->changes_rain ? drops_next : !drops_next;
    }
    const bool dropped_any = kept < run->checkpoint_count;
    run->checkpoint_count = kept;
    return dropped_any;
}

/*
 * Makes a run begin at its first checkpoint, and forgets the generations before that. This is how a
 * run whose rain keeps changing, and whose checkpoints are therefore all needed, stays in the
 * budget.
 */
static void start_run_at_first_checkpoint(History *history, Change *run)
{
    const Checkpoint first = run->checkpoints[0];
    memmove(run->checkpoints, run->checkpoints + 1, --run->checkpoint_count * sizeof first);
    history->bytes -= first.bytes;
    pattern_replace(&run->state.document.cells, first.cells);
    run->state.document.generation = first.generation;
    run->rain = first.rain;
    history_update_size(history, run, pattern_empty());
}

bool history_trim(History *history)
{
    /* Optional checkpoints only save time, so they go before anything that the user would miss. */
    for (size_t i = 0; i < history->count && history->bytes > history->budget;)
        i += !drop_alternate_checkpoints(history, &history->changes[i]);

    /* The next change to undo and the next to redo are kept, however large they are. */
    size_t dropped = 0;
    while (history->bytes > history->budget && dropped + 1 < history->done)
        drop_change(history, &history->changes[dropped++]);
    if (dropped) {
        history->done -= dropped;
        history->count -= dropped;
        memmove(history->changes, history->changes + dropped, history->count * sizeof(Change));
    }
    for (; history->bytes > history->budget && history->count > history->done + 1; dropped++)
        keep_first(history, history->count - 1);
    Change *last = history_latest(history);
    for (; history->bytes > history->budget && last && last->checkpoint_count; dropped++)
        start_run_at_first_checkpoint(history, last);
    return dropped > 0;
}

const Change *history_find(const History *history, uint64_t *generation, Checkpoint *from)
{
    /*
     * The latest run through a generation is used. An earlier run through the same generation was
     * abandoned when the user went back.
     */
    const Change *found = NULL;
    for (size_t i = history->done; i-- > 0 && history->changes[i].kind != CHANGE_RESTART;) {
        const Change *change = &history->changes[i];
        const uint64_t began = change->state.document.generation;
        if (change->kind == CHANGE_RUN && (!found || began < found->state.document.generation))
            found = change;
        if (found && found->state.document.generation <= *generation)
            break;
    }
    if (!found)
        return NULL;

    const Document *began = &found->state.document;
    *generation = MAX(*generation, began->generation);
    *from = (Checkpoint){began->cells, began->generation, .rain = found->rain};
    for (size_t i = 0; i < found->checkpoint_count; i++)
        if (found->checkpoints[i].generation <= *generation)
            *from = found->checkpoints[i];
    return found;
}
