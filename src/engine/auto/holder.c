/* Implements CellHolder. */
#include "holder.h"

#include "../hashlife/trial.h"

enum {
    /* An idle cache may take the memory limit divided by this. */
    IDLE_SHARE_DIVISOR = 4,
    /* A tile of the byte backend has two bytes for each cell of a block. */
    BYTE_TILE_BYTES = 2 * BLOCK_SIDE * BLOCK_SIDE,
};

const BackendType *holder_tiles_type(const Rule *rule)
{
    Error ignored;
    return tiles_backend.accepts(rule, &(Boundary){0}, &ignored) ? &tiles_backend
                                                                 : &byte_tiles_backend;
}

void holder_free(CellHolder *holder)
{
    holder_store(holder, NULL, false);
    holder_drop_cache(holder);
}

Population holder_population(const CellHolder *holder)
{
    return holder->active ? holder->active->type->population(holder->active)
                          : pattern_population(holder->stored);
}

Rect holder_box(const CellHolder *holder)
{
    return holder->active ? holder->active->type->box(holder->active) : pattern_box(holder->stored);
}

void holder_sample(const CellHolder *holder, Sample *sample)
{
    if (holder->active)
        holder->active->type->sample(holder->active, sample);
    else
        pattern_sample(holder->stored, sample);
}

Pattern *holder_get_cells(const CellHolder *holder, Rect area, Error *error)
{
    if (holder->active)
        return holder->active->type->get_cells(holder->active, area, error);
    return pattern_or_error(pattern_inside(holder->stored, area), error);
}

bool holder_fits_tiles(const CellHolder *holder, const Pattern *cells, TilesFootprint *footprint)
{
    const Rule *rule = holder->setup.rule;
    if (!tiles_footprint(cells, rule_states(rule), footprint))
        return false;
    const double bytes = holder_tiles_type(rule) == &tiles_backend
                             ? footprint->bytes
                             : footprint->blocks * BYTE_TILE_BYTES;
    return bytes <= (double)memory_account_room(holder->setup.account, holder->setup.memory);
}

void holder_store(CellHolder *holder, Pattern *cells, bool keeps_cache)
{
    if (keeps_cache && holder_is_hashlife(holder) &&
        hashlife_bytes(holder->active) <= holder->setup.memory / IDLE_SHARE_DIVISOR)
        holder->idle = holder->active;
    else if (holder->active)
        holder->active->type->destroy(holder->active);
    holder->active = NULL;
    pattern_replace(&holder->stored, cells);
    holder->stored_bytes = holder->setup.memory;
}

bool holder_drop_cache(CellHolder *holder)
{
    if (!holder->idle)
        return false;
    hashlife_backend.destroy(holder->idle);
    holder->idle = NULL;
    return true;
}

/* Puts `cells` in a backend of `kind`, and frees whatever held the cells before. */
static bool start_backend(CellHolder *holder, EngineKind kind, const Pattern *cells, Error *error)
{
    BackendSetup setup = holder->setup;
    Backend *active;
    if (kind == ENGINE_TILES) {
        setup.memory -= holder->idle ? hashlife_bytes(holder->idle) : 0;
        active = holder_tiles_type(setup.rule)->create(&setup, error);
    } else {
        active = holder->idle ? holder->idle : hashlife_backend.create(&setup, error);
        holder->idle = NULL;
    }
    if (!active)
        return false;
    if (!active->type->set_cells(active, cells, RECT_ALL, error)) {
        active->type->destroy(active);
        return false;
    }
    holder_store(holder, NULL, false);
    holder->active = active;
    return true;
}

bool holder_activate(CellHolder *holder, EngineKind kind, Error *error)
{
    return start_backend(holder, kind, holder->stored, error);
}

bool holder_patch(CellHolder *holder, const Pattern *cells, Rect area, bool replaces_all,
                  Error *error)
{
    Pattern *before = replaces_all ? pattern_empty() : holder_get_cells(holder, RECT_ALL, error);
    Pattern *after = pattern_patched(before, cells, area);
    pattern_release(before);
    if (!after)
        return error_no_memory(error);
    holder_drop_cache(holder);
    const uint64_t memory = holder->setup.memory;
    uint64_t bytes = (replaces_all ? 0 : holder->stored_bytes) + pattern_bytes(cells);
    if (bytes > memory)
        bytes = pattern_bytes(after);
    if (bytes <= memory || pattern_is_empty(cells)) {
        holder_store(holder, after, false);
        holder->stored_bytes = bytes;
        return true;
    }
    /* HashLife shares every repeated square, so it may hold the cells in less memory. */
    const bool started = start_backend(holder, ENGINE_HASHLIFE, after, error);
    pattern_release(after);
    return started;
}
