/* Keeps the population of each block and district, and answers from those. */
#include "tally.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

/* The squares of side 2^level that `cells` touches. */
static Rect squares_of(Rect cells, int level)
{
    return (Rect){cells.left >> level, cells.top >> level, ((cells.right - 1) >> level) + 1,
                  ((cells.bottom - 1) >> level) + 1};
}

static Rect districts_of(const Grid *grid)
{
    return squares_of(boundary_rect(&grid->boundary), DISTRICT_LEVEL);
}

uint128 tally_bytes(const Grid *grid)
{
    return 2 * (rect_area(grid->blocks) * sizeof(uint16_t) +
                rect_area(districts_of(grid)) * sizeof(uint32_t));
}

bool tally_init(Tally *tally, Grid *grid, Kernel kernel)
{
    static const TallyLoops *const loops[KERNEL_COUNT] = KERNEL_TABLE(tally_loops);
    *tally = (Tally){.grid = grid, .loops = loops[kernel], .districts = districts_of(grid)};
    for (size_t page = 0; page < LENGTH(tally->counts); page++) {
        tally->counts[page].blocks =
            memory_zeroed((size_t)rect_area(grid->blocks), sizeof(uint16_t));
        tally->counts[page].districts =
            memory_zeroed((size_t)rect_area(tally->districts), sizeof(uint32_t));
        if (!tally->counts[page].blocks || !tally->counts[page].districts)
            return false;
    }
    return true;
}

void tally_free(Tally *tally)
{
    for (size_t page = 0; page < LENGTH(tally->counts); page++) {
        free(tally->counts[page].blocks);
        free(tally->counts[page].districts);
    }
}

static uint16_t *block_count(const Tally *tally, Point block)
{
    const Grid *grid = tally->grid;
    return &tally->counts[grid->front].blocks[block.y * grid->blocks.right + block.x];
}

static uint32_t *district_count(const Tally *tally, Point district)
{
    const Rect all = tally->districts;
    const int64_t index = (district.y - all.top) * (all.right - all.left) + district.x - all.left;
    return &tally->counts[tally->grid->front].districts[index];
}

static void record(Tally *tally, Point block, uint16_t count)
{
    Grid *grid = tally->grid;
    const Point district = {(grid->origin.x + block.x * BLOCK_SIDE) >> DISTRICT_LEVEL,
                            (grid->origin.y + block.y * BLOCK_SIDE) >> DISTRICT_LEVEL};
    const int change = count - *block_count(tally, block);
    *block_count(tally, block) = count;
    *district_count(tally, district) += (uint32_t)change;
    tally->counts[grid->front].total += (uint64_t)change;
    blockset_remove(&grid->pages[grid->front].uncounted, block);
    if (!count)
        blockset_remove(&grid->pages[grid->front].occupied, block);
}

static void recount(Tally *tally, Rect blocks)
{
    const Grid *grid = tally->grid;
    const BlockSet *uncounted = &grid->pages[grid->front].uncounted;
    for (Point block = rect_corner(blocks); blockset_seek(uncounted, blocks, &block); block.x++) {
        const Point first = {block.x & -COUNT_GROUP, block.y};
        uint16_t counts[COUNT_GROUP];
        tally->loops->count_blocks(grid, first, counts);
        for (int i = 0; i < MIN(COUNT_GROUP, grid->blocks.right - first.x); i++)
            record(tally, (Point){first.x + i, first.y}, counts[i]);
    }
}

Population tally_population(Tally *tally)
{
    recount(tally, tally->grid->blocks);
    return tally->counts[tally->grid->front].total;
}

/* Grows `box` over the cells of `blocks`. */
static Rect box_including(const Grid *grid, Rect box, Rect blocks)
{
    const BlockSet *occupied = &grid->pages[grid->front].occupied;
    for (Point block = rect_corner(blocks); blockset_seek(occupied, blocks, &block); block.x++) {
        const Rect part = cells_of_block(block, grid->cells);
        if (rect_contains(box, part))
            continue;
        const int64_t x = block.x * BLOCK_SIDE;
        for (int64_t y = part.top; y < part.bottom; y++) {
            const uint64_t bits = grid_occupancy(grid, block.x, y);
            if (bits)
                box = (Rect){MIN(box.left, x + __builtin_ctzll(bits)), MIN(box.top, y),
                             MAX(box.right, x + bit_width(bits)), MAX(box.bottom, y + 1)};
        }
    }
    return box;
}

Rect tally_box(Tally *tally)
{
    const Grid *grid = tally->grid;
    if (!tally_population(tally))
        return RECT_NONE;
    const Rect all = blockset_box(&grid->pages[grid->front].occupied);
    Rect box = {grid->cells.right, grid->cells.bottom, 0, 0};
    box = box_including(grid, box, (Rect){all.left, all.top, all.right, all.top + 1});
    box = box_including(grid, box, (Rect){all.left, all.bottom - 1, all.right, all.bottom});
    box = box_including(grid, box, (Rect){all.left, all.top, all.left + 1, all.bottom});
    box = box_including(grid, box, (Rect){all.right - 1, all.top, all.right, all.bottom});
    return rect_moved(box, grid->origin.x, grid->origin.y);
}

/* `cells` is made of whole squares of `level`, but where the universe ends. */
static uint64_t population_of(const Tally *tally, Rect cells, int level)
{
    const Point origin = tally->grid->origin;
    if (level == DISTRICT_LEVEL)
        cells = rect_moved(cells, origin.x, origin.y);
    const Rect squares = squares_of(cells, level);
    uint64_t sum = 0;
    for (Point at = rect_corner(squares); at.y < squares.bottom; at.y++) {
        for (at.x = squares.left; at.x < squares.right; at.x++)
            sum += level == DISTRICT_LEVEL ? *district_count(tally, at) : *block_count(tally, at);
    }
    return sum;
}

static void sample_from_counts(const Tally *tally, Rect cells, Sample *sample)
{
    const SampleWindow window = sample->window;
    const Point origin = tally->grid->origin;
    const int level = window.shift >= DISTRICT_LEVEL ? DISTRICT_LEVEL : BLOCK_LEVEL;
    const int64_t side = (int64_t)1 << window.shift;
    const Rect dots = squares_of(rect_moved(cells, origin.x, origin.y), window.shift);
    for (int64_t y = dots.top; y < dots.bottom; y++) {
        uint8_t *row = sample_row(sample, y - window.y);
        for (int64_t x = dots.left; x < dots.right; x++) {
            const int64_t left = x * side - origin.x, top = y * side - origin.y;
            const Rect under = {MAX(left, cells.left), MAX(top, cells.top),
                                MIN(left + side, cells.right), MIN(top + side, cells.bottom)};
            const uint64_t population = population_of(tally, under, level);
            row[x - window.x] = population ? sample_density(population, window.shift) : 0;
        }
    }
}

void tally_sample(Tally *tally, Sample *sample)
{
    const Grid *grid = tally->grid;
    const Rect cells = grid_part(grid, window_rect(sample->window)), blocks = blocks_of(cells);
    if (rect_is_empty(cells))
        return;
    if (sample->window.shift >= BLOCK_LEVEL) {
        recount(tally, blocks);
        sample_from_counts(tally, cells, sample);
        return;
    }
    const BlockSet *occupied = &grid->pages[grid->front].occupied;
    for (Point block = rect_corner(blocks); blockset_seek(occupied, blocks, &block);
         block.x += COUNT_GROUP) {
        const Rect group = {block.x, block.y, block.x + COUNT_GROUP, block.y + 1};
        tally->loops->sample_cells(grid, cells_of(group, cells), sample);
    }
}
