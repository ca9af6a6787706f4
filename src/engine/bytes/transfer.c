/*
 * Copies cells from the byte backend to a Pattern or a Sample, and from a Pattern to it. A write
 * first creates all the tiles that it needs, so that it either succeeds or changes no cell.
 */
#include "bytes.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ByteMap *map;
    Rect area;
    Error *error;
    PatternBuilder *builder;
} ByteTransfer;

static bool add_tile_for_block(void *context, Point corner, Bitplanes cells)
{
    const ByteTransfer *transfer = context;
    (void)cells;
    return byte_map_find_or_add(transfer->map, corner, transfer->error) != NULL;
}

static void clear_part(void *context, ByteTile *tile, Rect part)
{
    ByteMap *map = context;
    part = rect_intersection(part, byte_tile_measured(map, tile)->box);
    for (int64_t y = part.top; y < part.bottom; y++)
        memset(byte_tile_at(map, tile, (Point){part.left, y}), 0, rect_width(part));
    byte_tile_note_change(map, tile, part);
}

static bool write_block(void *context, Point corner, Bitplanes cells)
{
    const ByteTransfer *transfer = context;
    ByteTile *tile = byte_map_find_or_add(transfer->map, corner, transfer->error);
    const Rect part = rect_intersection(rect_at(corner, BLOCK_SIDE, BLOCK_SIDE), transfer->area);
    const uint64_t columns = bit_range(part.left - corner.x, part.right - corner.x);
    for (int64_t y = part.top; y < part.bottom; y++) {
        uint8_t *states = byte_tile_at(transfer->map, tile, (Point){corner.x, y});
        for (int plane = 0; plane < cells.planes; plane++) {
            const uint64_t *rows = cells.rows + (ptrdiff_t)plane * BLOCK_SIDE;
            for (uint64_t row = rows[y - corner.y] & columns; row; row &= row - 1)
                states[__builtin_ctzll(row)] |= (uint8_t)(1 << plane);
        }
    }
    byte_tile_note_change(transfer->map, tile, part);
    return true;
}

bool bytes_set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    ByteMap *map = &((BytesBackend *)backend)->map;
    ByteTransfer transfer = {map, area, error, NULL};
    Pattern *inside = pattern_inside(cells, area);
    const bool has_tiles =
        inside ? byte_map_check_room(map, pattern_population(inside) >> 2 * map->level, error) &&
                     pattern_each_block(inside, area, add_tile_for_block, &transfer)
               : error_no_memory(error);
    if (has_tiles) {
        byte_map_each(map, area, clear_part, map);
        pattern_each_block(inside, area, write_block, &transfer);
    } else {
        byte_map_free_empty(map);
    }
    pattern_release(inside);
    return has_tiles;
}

static void read_block(const ByteTransfer *transfer, ByteTile *tile, Point corner, Rect area)
{
    const Rect part = rect_intersection(rect_at(corner, BLOCK_SIDE, BLOCK_SIDE), area);
    uint64_t rows[MAX_PLANES][BLOCK_SIDE] = {0};
    unsigned all_states = 0;
    for (int64_t y = part.top; y < part.bottom; y++) {
        const uint8_t *states = byte_tile_at(transfer->map, tile, (Point){corner.x, y});
        for (int64_t x = part.left - corner.x; x < part.right - corner.x; x++) {
            all_states |= states[x];
            for (unsigned bits = states[x]; bits; bits &= bits - 1)
                rows[__builtin_ctz(bits)][y - corner.y] |= UINT64_C(1) << x;
        }
    }
    if (all_states)
        builder_add_block(transfer->builder, corner, (Bitplanes){bit_width(all_states), rows[0]});
}

static void read_part(void *context, ByteTile *tile, Rect part)
{
    const ByteTransfer *transfer = context;
    part = rect_intersection(part, byte_tile_measured(transfer->map, tile)->box);
    for (int64_t y = part.top & -BLOCK_SIDE; y < part.bottom; y += BLOCK_SIDE)
        for (int64_t x = part.left & -BLOCK_SIDE; x < part.right; x += BLOCK_SIDE)
            read_block(transfer, tile, (Point){x, y}, part);
}

Pattern *bytes_get_cells(Backend *backend, Rect area, Error *error)
{
    ByteTransfer transfer = {&((BytesBackend *)backend)->map, area, error, builder_create()};
    byte_map_each(transfer.map, area, read_part, &transfer);
    return pattern_or_error(builder_finish(transfer.builder), error);
}

typedef struct {
    const ByteMap *map;
    Sample *sample;
    /* The population under each dot so far, if a dot may cover several tiles. It may be NULL. */
    uint64_t *counts;
} ByteSampler;

static void sample_states(void *context, ByteTile *tile, Rect part)
{
    const ByteSampler *sampler = context;
    const SampleWindow window = sampler->sample->window;
    for (int64_t y = part.top; y < part.bottom; y++)
        memcpy(sample_row(sampler->sample, y - window.y) + (part.left - window.x),
               byte_tile_at(sampler->map, tile, (Point){part.left, y}), rect_width(part));
}

static void sample_densities(void *context, ByteTile *tile, Rect part)
{
    const ByteSampler *sampler = context;
    const SampleWindow window = sampler->sample->window;
    const int64_t side = (int64_t)1 << MIN(window.shift, byte_map_alignment(sampler->map));
    part = rect_intersection(part, byte_tile_measured(sampler->map, tile)->box);
    for (int64_t y = part.top & -side; y < part.bottom; y += side) {
        for (int64_t x = part.left & -side; x < part.right; x += side) {
            const int64_t dot =
                ((y >> window.shift) - window.y) * window.width + (x >> window.shift) - window.x;
            const Rect square = {x, y, x + side, y + side};
            uint64_t count = side >= BLOCK_SIDE && rect_contains(square, tile->box)
                                 ? tile->population
                                 : byte_tile_count(sampler->map, tile, square);
            if (sampler->counts)
                count = sampler->counts[dot] += count;
            sampler->sample->dots[dot] = sample_density(count, window.shift);
        }
    }
}

void bytes_sample(Backend *backend, Sample *sample)
{
    const SampleWindow window = sample->window;
    ByteSampler sampler = {&((BytesBackend *)backend)->map, sample, NULL};
    /* If this allocation fails, the sample is still drawn, but its densities come out too low. */
    if (window.shift > byte_map_alignment(sampler.map))
        sampler.counts = memory_zeroed(window_dots(window), sizeof(uint64_t));
    byte_map_each(sampler.map, window_rect(window), window.shift ? sample_densities : sample_states,
                  &sampler);
    free(sampler.counts);
}
