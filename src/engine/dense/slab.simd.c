/* Copies between grid and slab: by vectors where they are wholly inside, and else by words. */
#include "slab.h"

/* The processor does not guess that a short piece of one row means the same piece of the next. */
enum { PREFETCH_ROWS = 6 };

static bool spans_torus(const Grid *grid, Rect cells)
{
    const int64_t width = cells.right - cells.left;
    return boundary_repeats(&grid->boundary) && width == grid->boundary.width && cells.left == 0 &&
           width % CHUNK_WIDTH == 0;
}

/* Past a dead edge nothing is needed but one dead row; the blank column serves at the sides. */
static Rect reach_of(const Slab *slab, int depth)
{
    const Rect cells = slab->cells, all = slab->grid->cells;
    const int64_t sideways = slab->is_ring ? 0 : depth;
    const Rect reach = {cells.left - sideways, cells.top - depth, cells.right + sideways,
                        cells.bottom + depth};
    if (slab->grid->boundary.kind != BOUNDARY_DEAD)
        return reach;
    return (Rect){MAX(reach.left, all.left), MAX(reach.top, all.top - 1),
                  MIN(reach.right, all.right), MIN(reach.bottom, all.bottom + 1)};
}

static void lay_out(Slab *slab, const Patch *patch)
{
    slab->grid = patch->grid;
    slab->cells = cells_of(patch->blocks, patch->grid->cells);
    slab->is_ring = spans_torus(patch->grid, slab->cells);
    slab->reach = reach_of(slab, patch->depth);
    const Rect words = blocks_of(slab->reach);
    slab->first_word = words.left;
    slab->chunks = (words.right - words.left + VECTOR_LANES - 1) / VECTOR_LANES;
    /* Rows are stepped two at a time. */
    slab->band_rows = ((slab->reach.bottom - slab->reach.top + FOLD - 1) / FOLD + 1) & ~1;
    slab->reach.bottom = slab->reach.top + FOLD * slab->band_rows;

    slab->column_size = slab->band_rows * VECTOR_LANES;
    slab->chunk_size = FOLD * slab->column_size;

    /* A seam reads up to a vector past a column, so the first and last have room beside them. */
    uint64_t *first = patch->scratch + VECTOR_LANES;
    slab->blank = memset(first, 0, (size_t)slab->band_rows * sizeof(Vector));
    slab->spare[0] = first + slab->column_size;
    slab->spare[1] = first + 2 * slab->column_size;
    slab->alive = first + (3 + patch->depth) * slab->column_size;
    slab->states = slab_alive(slab, slab->chunks);
}

/* Consecutive chunks. */
typedef struct {
    int64_t begin, end;
} Chunks;

/* Those that are wholly between the sides of `cells`. */
static Chunks chunks_inside(const Slab *slab, Rect cells)
{
    const int64_t left = cells.left - 64 * slab->first_word,
                  right = cells.right - 64 * slab->first_word;
    const int64_t end = MIN(right / CHUNK_WIDTH, slab->chunks);
    return (Chunks){MIN((MAX(left, 0) + CHUNK_WIDTH - 1) / CHUNK_WIDTH, end), end};
}

static uint64_t *slab_word(const Slab *slab, int plane, int64_t word, int64_t y)
{
    const int64_t index = word - slab->first_word;
    return slab_plane(slab, index / VECTOR_LANES, plane) + index % VECTOR_LANES +
           (y - slab->reach.top) * VECTOR_LANES;
}

static void load_vectors(const Slab *slab, int plane, Chunks chunks)
{
    const Grid *grid = slab->grid;
    const int64_t height = grid->boundary.height, stride = grid->stride;
    const int64_t rows = FOLD * slab->band_rows, count = chunks.end - chunks.begin;
    const int64_t step = slab->chunk_size;
    const bool repeats = boundary_repeats(&grid->boundary);
    const uint64_t *source = grid_row(grid, grid->front, plane, grid->cells.top) +
                             (slab->first_word + chunks.begin * VECTOR_LANES);
    uint64_t *to = slab_plane(slab, chunks.begin, plane);

    int64_t row = slab->reach.top - grid->cells.top;
    if (repeats)
        row = floor_mod(row, height);
    for (int64_t i = 0; i < rows; i++, to += VECTOR_LANES) {
        if (row >= 0 && row < height) {
            const uint64_t *from = source + row * stride;
            const uint64_t *soon = source + MIN(row + PREFETCH_ROWS, height - 1) * stride;
            for (int64_t chunk = 0; chunk < count; chunk++) {
                __builtin_prefetch(soon + chunk * VECTOR_LANES);
                vector_store(to + chunk * step, vector_load(from + chunk * VECTOR_LANES));
            }
        } else {
            for (int64_t chunk = 0; chunk < count; chunk++)
                vector_store(to + chunk * step, VECTOR_ZERO);
        }
        if (++row == height && repeats)
            row = 0;
    }
}

static void load_words(const Slab *slab, int plane, Chunks chunks)
{
    const Rect reach = slab->reach;
    const int64_t end = MIN(slab->first_word + chunks.end * VECTOR_LANES, blocks_of(reach).right);
    for (int64_t chunk = chunks.begin; chunk < chunks.end; chunk++)
        memset(slab_plane(slab, chunk, plane), 0, (size_t)slab->band_rows * FOLD * sizeof(Vector));
    for (int64_t word = slab->first_word + chunks.begin * VECTOR_LANES; word < end; word++)
        grid_read_column(slab->grid, plane, word, reach.top, reach.bottom,
                         slab_word(slab, plane, word, reach.top), VECTOR_LANES);
}

static void load_line(const Slab *slab, int plane, Rect line)
{
    line = rect_intersection(line, rect_grown(slab->cells, 1));
    for (Point cell = rect_corner(line); cell.y < line.bottom; cell.y++) {
        for (cell.x = line.left; cell.x < line.right; cell.x++) {
            if (grid_resolved_bit(slab->grid, plane, cell))
                *slab_word(slab, plane, cell.x >> 6, cell.y) |= UINT64_C(1) << (cell.x & 63);
        }
    }
}

static void load_twisted_rim(const Slab *slab, int plane)
{
    const Rect rim = rect_grown(slab->grid->cells, 1);
    load_line(slab, plane, (Rect){rim.left, rim.top, rim.right, rim.top + 1});
    load_line(slab, plane, (Rect){rim.left, rim.bottom - 1, rim.right, rim.bottom});
    load_line(slab, plane, (Rect){rim.left, rim.top, rim.left + 1, rim.bottom});
    load_line(slab, plane, (Rect){rim.right - 1, rim.top, rim.right, rim.bottom});
}

void SIMD_NAME(slab_load)(Slab *slab, const Patch *patch)
{
    lay_out(slab, patch);
    const Chunks inside = chunks_inside(slab, slab->grid->cells);
    for (int plane = 0; plane < slab->grid->planes; plane++) {
        if (inside.begin < inside.end)
            load_vectors(slab, plane, inside);
        load_words(slab, plane, (Chunks){0, inside.begin});
        load_words(slab, plane, (Chunks){inside.end, slab->chunks});
        if (grid_is_twisted(slab->grid))
            load_twisted_rim(slab, plane);
    }
}

static void note(const Slab *slab, PatchReport *report, Point block, uint64_t changes,
                 uint64_t cells)
{
    const int64_t row = block.y - slab->cells.top / BLOCK_SIDE;
    const int64_t column = block.x - slab->cells.left / BLOCK_SIDE;
    report->changed[row] |= (uint64_t)(changes != 0) << column;
    report->occupied[row] |= (uint64_t)(cells != 0) << column;
}

/* Stores a chunk's worth of blocks abreast. */
SIMD_INLINE void store_vectors(const Slab *slab, int plane, Point first, PatchReport *report)
{
    const Rect part = cells_of_block(first, slab->cells);
    const int64_t stride = slab->grid->stride;
    const uint64_t *from = slab_word(slab, plane, first.x, part.top);
    uint64_t *to = grid_row(slab->grid, !slab->grid->front, plane, part.top) + first.x;
    Vector changes = VECTOR_ZERO, cells = VECTOR_ZERO;
    for (int64_t i = 0; i < part.bottom - part.top; i++) {
        const Vector next = vector_load(from + i * VECTOR_LANES);
        changes |= next ^ vector_load(to + i * stride);
        cells |= next;
        vector_store(to + i * stride, next);
    }
    uint64_t lane_changes[VECTOR_LANES], lane_cells[VECTOR_LANES];
    vector_store(lane_changes, changes);
    vector_store(lane_cells, cells);
    for (int i = 0; i < VECTOR_LANES; i++)
        note(slab, report, (Point){first.x + i, first.y}, lane_changes[i], lane_cells[i]);
}

static void store_words(const Slab *slab, int plane, Point block, PatchReport *report)
{
    const Rect part = cells_of_block(block, slab->cells);
    const int64_t stride = slab->grid->stride;
    const uint64_t *from = slab_word(slab, plane, block.x, part.top), mask = mask_of(part);
    uint64_t *to = grid_row(slab->grid, !slab->grid->front, plane, part.top) + block.x;
    uint64_t changes = 0, cells = 0;
    for (int64_t i = 0; i < part.bottom - part.top; i++) {
        const uint64_t next = from[i * VECTOR_LANES] & mask;
        changes |= next ^ to[i * stride];
        cells |= next;
        to[i * stride] = next;
    }
    note(slab, report, block, changes, cells);
}

void SIMD_NAME(slab_store)(const Slab *slab, PatchReport *report)
{
    const Rect blocks = blocks_of(slab->cells);
    const Chunks inside = chunks_inside(slab, slab->cells);
    for (int plane = 0; plane < slab->grid->planes; plane++) {
        for (Point block = rect_corner(blocks); block.y < blocks.bottom; block.y++) {
            for (block.x = blocks.left; block.x < blocks.right;) {
                const int64_t chunk = (block.x - slab->first_word) / VECTOR_LANES;
                if (chunk >= inside.begin && chunk < inside.end) {
                    store_vectors(slab, plane, block, report);
                    block.x += VECTOR_LANES;
                } else {
                    store_words(slab, plane, block, report);
                    block.x++;
                }
            }
        }
    }
}
