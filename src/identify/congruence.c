/* Compares patterns under rotations and reflections, and names their groups of symmetries. */
#include "congruence.h"

#include "tlife/cell_list/study_context.h"

enum { ROTATIONS = 0x555, REFLECTIONS = 0xAAA };
/* Above this population, a match of the first cells is confirmed by transforming whole blocks. */
enum { MOST_CELLS_ONE_BY_ONE = 256 };

static PointTransform transform_at(int index, bool is_hexagonal)
{
    PointTransform t = index % 2 ? (PointTransform){0, 1, 1, 0} : (PointTransform){1, 0, 0, 1};
    for (int step = 0; step < index / 2; step++)
        t = (PointTransform){is_hexagonal * t.xx - t.yx, is_hexagonal * t.xy - t.yy, t.xx, t.xy};
    return t;
}

/* The least and greatest x - y of the cells, counted from the corner of their box. */
typedef struct {
    Point corner;
    int64_t least, greatest;
} DiagonalExtent;

static bool extend_diagonal(void *context, Point corner, Bitplanes cells)
{
    DiagonalExtent *extent = context;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        const uint64_t bits = bitplanes_occupied(cells, y);
        if (!bits)
            continue;
        const int64_t start = (corner.x - extent->corner.x) - (corner.y - extent->corner.y) - y;
        extent->least = MIN(extent->least, start + __builtin_ctzll(bits));
        extent->greatest = MAX(extent->greatest, start + 63 - __builtin_clzll(bits));
    }
    return true;
}

static DiagonalExtent diagonal_extent(const Pattern *cells)
{
    DiagonalExtent extent = {rect_corner(pattern_box(cells)), INT64_MAX, INT64_MIN};
    pattern_each_block(cells, RECT_ALL, extend_diagonal, &extent);
    return extent;
}

/* Returns the least a * x + b * y of the cells. If neither factor is 0, they are 1 and -1. */
static int64_t least_value(int a, int b, Rect box, const DiagonalExtent *diagonal)
{
    if (a && b)
        return a > 0 ? diagonal->least : -diagonal->greatest;
    return a + b > 0 ? 0 : 1 - (int64_t)(a ? rect_width(box) : rect_height(box));
}

/* Returns the box of the transformed cells, when they are counted from the corner of `box`. */
static Rect image_box(PointTransform t, Rect box, const DiagonalExtent *diagonal)
{
    return (Rect){least_value(t.xx, t.xy, box, diagonal), least_value(t.yx, t.yy, box, diagonal),
                  1 - least_value(-t.xx, -t.xy, box, diagonal),
                  1 - least_value(-t.yx, -t.yy, box, diagonal)};
}

typedef struct {
    const Pattern *from, *to;
    PointTransform transform;
    /* The corner of the box of `from`, and the cell of `to` that it goes to. */
    Point origin, image_origin;
    MeasureLimit *limit;
    Population cells_left;
    bool differs;
} CellComparison;

static bool compare_cells(void *context, Point corner, Bitplanes cells)
{
    CellComparison *self = context;
    const PointTransform t = self->transform;
    for (int row = 0; row < BLOCK_SIDE; row++)
        for (uint64_t bits = bitplanes_occupied(cells, row); bits; bits &= bits - 1) {
            const Point cell = {corner.x + __builtin_ctzll(bits), corner.y + row};
            const int64_t x = cell.x - self->origin.x, y = cell.y - self->origin.y;
            const Point image = {self->image_origin.x + t.xx * x + t.xy * y,
                                 self->image_origin.y + t.yx * x + t.yy * y};
            self->differs = pattern_state(self->to, image) != pattern_state(self->from, cell);
            if (self->differs || --self->cells_left == 0 || !measure_can_continue(self->limit, 4))
                return false;
        }
    return true;
}

/* `t` must be a symmetry of the square. */
static bool compare_whole(const Pattern *from, const Pattern *to, PointTransform t,
                          MeasureLimit *limit)
{
    const int symmetry = (t.xy ? SYMMETRY_TRANSPOSE : 0) | (t.xx + t.xy < 0 ? SYMMETRY_FLIP_X : 0) |
                         (t.yx + t.yy < 0 ? SYMMETRY_FLIP_Y : 0);
    const Rect source = pattern_box(from), target = pattern_box(to);
    /* Starting at the origin keeps the distance of the last move in range. */
    Pattern *image = pattern_moved(from, -source.left, -source.top);
    if (pattern_replace(&image, pattern_transformed(image, (Symmetry)symmetry))) {
        const Rect box = pattern_box(image);
        pattern_replace(&image, pattern_moved(image, target.left - box.left, target.top - box.top));
    }
    limit->is_out_of_memory |= !image;
    const bool is_equal = image && pattern_equal(image, to);
    pattern_release(image);
    return is_equal;
}

TransformSet transforms_between(const Pattern *from, const Pattern *to, bool is_hexagonal,
                                TransformSet candidates, MeasureLimit *limit)
{
    const Population population = pattern_population(from);
    if (population != pattern_population(to))
        return 0;
    const Rect source = pattern_box(from), target = pattern_box(to);
    const DiagonalExtent diagonal = is_hexagonal ? diagonal_extent(from) : (DiagonalExtent){0};
    TransformSet found = from == to ? candidates & ONLY_IDENTITY : 0;
    for (TransformSet rest = candidates & ~found; rest; rest &= rest - 1) {
        const int index = __builtin_ctz(rest);
        const PointTransform t = transform_at(index, is_hexagonal);
        const Rect image = image_box(t, source, &diagonal);
        if (rect_width(image) != rect_width(target) || rect_height(image) != rect_height(target))
            continue;
        CellComparison comparison = {
            .from = from,
            .to = to,
            .transform = t,
            .origin = rect_corner(source),
            .image_origin = {target.left - image.left, target.top - image.top},
            .limit = limit,
            .cells_left = is_hexagonal ? population : MOST_CELLS_ONE_BY_ONE};
        pattern_each_block(from, RECT_ALL, compare_cells, &comparison);
        const bool has_compared_all = is_hexagonal || population <= MOST_CELLS_ONE_BY_ONE;
        if (!comparison.differs &&
            (has_compared_all ||
             (measure_can_continue(limit, (uint64_t)MIN(population, UINT64_MAX)) &&
              compare_whole(from, to, t, limit))))
            found |= 1U << index;
    }
    return found;
}

static const char *square_group_name(TransformSet group, Rect box)
{
    /* The reflections, by what they reverse. The other two are in the diagonals. */
    enum { REVERSES_X = 1 << 3, REVERSES_Y = 1 << 7 };
    const bool is_even_width = rect_width(box) % 2 == 0, is_even_height = rect_height(box) % 2 == 0;
    const int even_sides = is_even_width + is_even_height;
    const bool has_reflection = group & REFLECTIONS;
    switch (__builtin_popcount(group & ROTATIONS)) {
    case 4:
        return has_reflection ? (even_sides ? "D8_4" : "D8_1") : (even_sides ? "C4_4" : "C4_1");
    case 2:
        if (group & REVERSES_X)
            return (const char *[]){"D4_+1", "D4_+2", "D4_+4"}[even_sides];
        if (has_reflection)
            return even_sides ? "D4_x4" : "D4_x1";
        return (const char *[]){"C2_1", "C2_2", "C2_4"}[even_sides];
    default:
        if (group & (REVERSES_X | REVERSES_Y))
            return (group & REVERSES_X ? is_even_width : is_even_height) ? "D2_+2" : "D2_+1";
        return has_reflection ? "D2_x" : "C1";
    }
}

/* Whether the rotation by 120 degrees that leaves the cells as they are is about a cell's centre.
 */
static bool turns_about_cell(const Pattern *cells)
{
    const DiagonalExtent diagonal = diagonal_extent(cells);
    const Rect image = image_box(transform_at(4, true), pattern_box(cells), &diagonal);
    /* The rotation takes (x, y) to (-y - left, x - y - top), which fixes 3y = -(left + top). */
    return (image.left + image.top) % 3 == 0;
}

static const char *hexagonal_group_name(TransformSet group, const Pattern *cells)
{
    /* The reflections whose axes run along a line of cells, from neighbour to neighbour. */
    enum { ORTHOGONAL = 1 << 1 | 1 << 5 | 1 << 9 };
    const Rect box = pattern_box(cells);
    const bool has_middle_cell = rect_width(box) % 2 && rect_height(box) % 2;
    const bool has_reflection = group & REFLECTIONS;
    switch (__builtin_popcount(group & ROTATIONS)) {
    case 6:
        return has_reflection ? "D12" : "C6";
    case 3:
        if (!turns_about_cell(cells))
            return has_reflection ? "D6_3" : "C3_3";
        return group & ORTHOGONAL ? "D6_1o" : has_reflection ? "D6_1" : "C3_1";
    case 2:
        if (has_reflection)
            return has_middle_cell ? "D4_x1" : "D4_x4";
        return has_middle_cell ? "C2_1" : "C2_4";
    default:
        return group & ORTHOGONAL ? "D2_xo" : has_reflection ? "D2_x" : "C1";
    }
}

const char *symmetry_group_name(TransformSet group, const Pattern *cells, bool is_hexagonal)
{
    return is_hexagonal ? hexagonal_group_name(group, cells)
                        : square_group_name(group, pattern_box(cells));
}
