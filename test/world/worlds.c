/* Makes worlds for tests, and describes their state as text. */
#include "worlds.h"

#include "tlife/base/memory.h"
#include "tlife/world/edit.h"

#include <inttypes.h>
#include <stdio.h>

static Error error;

Document document_of(const char *picture, const char *rule, const char *boundary)
{
    return (Document){.cells = cells_from_picture(picture, (Point){0, 0}),
                      .rule = rule_retain(rule_from(rule)),
                      .boundary = boundary_from(boundary),
                      .name = memory_copy_text(picture)};
}

World *world_from(Document document)
{
    Universe *universe = universe_create(&document, &(EngineOptions){.threads = 1}, 7, &error);
    assert_ok(universe, error);
    document_free(&document);
    World *world = world_create(universe, FIRST_FILE, &error);
    assert_ok(world, error);
    return world;
}

World *world_of(const char *picture, const char *boundary)
{
    return world_from(document_of(picture, "life", boundary));
}

void step_world(World *world, uint64_t generations)
{
    assert_ok(world_begin_steps(world, &error) && world_advance(world, generations, NULL, &error),
              error);
}

void toggle_cell(World *world, int64_t x, int64_t y)
{
    assert_ok(edit_toggle(world, (Point){x, y}, 1, &error), error);
}

const char *undo(World *world)
{
    const char *label = NULL;
    assert_ok(world_undo(world, &label, &error), error);
    return label;
}

const char *redo(World *world)
{
    const char *label = NULL;
    assert_ok(world_redo(world, &label, &error), error);
    return label;
}

Snapshot stats_of(World *world)
{
    Snapshot snapshot = {0};
    world_describe(world, &snapshot);
    rule_replace(&snapshot.rule, NULL);
    return snapshot;
}

const char *notice_of(World *world)
{
    static Error notice;
    return world_take_notice(world, &notice) ? notice.message : "";
}

static WorldText pattern_text(const Pattern *cells)
{
    WorldText result = {""};
    const Rect box = pattern_box(cells);
    if (!pattern_is_empty(cells))
        ck_assert(snprintf(result.text, sizeof result.text, "%" PRId64 ",%" PRId64 " %s", box.left,
                           box.top, picture_of(cells)) < (int)sizeof result.text);
    return result;
}

WorldText cells_text(World *world)
{
    /* The world caches its cells, so check that the cache agrees with the engine. */
    Pattern *cells = engine_get_cells(universe_engine(world_universe(world)), RECT_ALL, &error);
    assert_same_cells(world_cells(world, &error), cells);
    const WorldText result = pattern_text(cells);
    pattern_release(cells);
    return result;
}

WorldText start_text(World *world)
{
    Document start;
    assert_ok(world_document(world, true, &start, &error), error);
    const WorldText result = pattern_text(start.cells);
    document_free(&start);
    return result;
}

WorldText state_text(World *world)
{
    const Document *metadata = universe_metadata(world_universe(world));
    const Snapshot stats = stats_of(world);
    WorldText result;
    ck_assert(snprintf(result.text, sizeof result.text,
                       "cells %s, generation %" PRIu64 ", start %s, rule %s:%s, name %s, "
                       "comments %s, revision %" PRIu64 ", load %" PRIu64 ", unsaved %d %d",
                       cells_text(world).text, stats.generation, start_text(world).text,
                       rule_text(metadata->rule), boundary_suffix(&metadata->boundary).text,
                       metadata->name ? metadata->name : "none",
                       metadata->comments ? metadata->comments : "none", stats.revision,
                       stats.load_id, stats.unsaved,
                       stats.start_unsaved) < (int)sizeof result.text);
    return result;
}
