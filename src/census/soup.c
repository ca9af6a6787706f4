/*
 * Generates a soup from its root, number and symmetry, and parses names such as "soup:ROOT:N".
 *
 * The bits of the digest fill a rectangle whose top-left cell is at the centre of symmetry. The
 * soup is the union of that rectangle's images under the symmetry's rotations and reflections.
 */
#include "tlife/census/soup.h"

#include "digest.h"

#include "tlife/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { DIGEST_BITS = 256, SQUARE_SIDE = 16 };

/* Sets of rotations and reflections, with a bit for each Symmetry. */
enum {
    IDENTITY = 1 << SYMMETRY_NONE,
    HALF_TURN = IDENTITY | 1 << (SYMMETRY_FLIP_X | SYMMETRY_FLIP_Y),
    QUARTER_TURNS = HALF_TURN | 1 << SYMMETRY_CLOCKWISE | 1 << SYMMETRY_ANTICLOCKWISE,
    ONE_AXIS = IDENTITY | 1 << SYMMETRY_FLIP_Y,
    BOTH_AXES = HALF_TURN | ONE_AXIS | 1 << SYMMETRY_FLIP_X,
    ONE_DIAGONAL = IDENTITY | 1 << SYMMETRY_TRANSPOSE,
    BOTH_DIAGONALS =
        HALF_TURN | ONE_DIAGONAL | 1 << (SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_X | SYMMETRY_FLIP_Y),
    ALL_EIGHT = QUARTER_TURNS | BOTH_AXES | BOTH_DIAGONALS,
};

typedef struct {
    const char *name;
    unsigned images;
    /* The width of the digest's rectangle. */
    int width;
    /* On each axis, 1 if the centre is between two cells, and 0 if it is in the middle of one. */
    Point between;
} SoupShape;

static const SoupShape shapes[SOUP_SYMMETRY_COUNT] = {
    [SOUP_C1] = {"C1", IDENTITY, SQUARE_SIDE, {0, 0}},
    [SOUP_C2_1] = {"C2_1", HALF_TURN, SQUARE_SIDE, {0, 0}},
    [SOUP_C2_2] = {"C2_2", HALF_TURN, SQUARE_SIDE, {0, 1}},
    [SOUP_C2_4] = {"C2_4", HALF_TURN, SQUARE_SIDE, {1, 1}},
    [SOUP_C4_1] = {"C4_1", QUARTER_TURNS, SQUARE_SIDE, {0, 0}},
    [SOUP_C4_4] = {"C4_4", QUARTER_TURNS, SQUARE_SIDE, {1, 1}},
    [SOUP_D2_PLUS1] = {"D2_+1", ONE_AXIS, SQUARE_SIDE, {0, 0}},
    [SOUP_D2_PLUS2] = {"D2_+2", ONE_AXIS, SQUARE_SIDE, {0, 1}},
    [SOUP_D2_X] = {"D2_x", ONE_DIAGONAL, SQUARE_SIDE, {0, 0}},
    [SOUP_D4_PLUS1] = {"D4_+1", BOTH_AXES, SQUARE_SIDE, {0, 0}},
    [SOUP_D4_PLUS2] = {"D4_+2", BOTH_AXES, SQUARE_SIDE, {1, 0}},
    [SOUP_D4_PLUS4] = {"D4_+4", BOTH_AXES, SQUARE_SIDE, {1, 1}},
    [SOUP_D4_X1] = {"D4_x1", BOTH_DIAGONALS, SQUARE_SIDE, {0, 0}},
    [SOUP_D4_X4] = {"D4_x4", BOTH_DIAGONALS, SQUARE_SIDE, {1, 1}},
    [SOUP_D8_1] = {"D8_1", ALL_EIGHT, SQUARE_SIDE, {0, 0}},
    [SOUP_D8_4] = {"D8_4", ALL_EIGHT, SQUARE_SIDE, {1, 1}},
    [SOUP_8X32] = {"8x32", IDENTITY, 32, {0, 0}},
    [SOUP_4X64] = {"4x64", IDENTITY, 64, {0, 0}},
    [SOUP_2X128] = {"2x128", IDENTITY, 128, {0, 0}},
    [SOUP_1X256] = {"1x256", IDENTITY, 256, {0, 0}},
};

const char *soup_symmetry_name(SoupSymmetry symmetry)
{
    return shapes[symmetry].name;
}

bool soup_symmetry_parse(const char *name, SoupSymmetry *symmetry, Error *error)
{
    char names[SOUP_SYMMETRY_COUNT * sizeof "D4_+1, "];
    size_t length = 0;
    for (SoupSymmetry each = 0; each < SOUP_SYMMETRY_COUNT; each++) {
        if (strcasecmp(name, shapes[each].name) == 0) {
            *symmetry = each;
            return true;
        }
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", each ? ", " : "",
                                   shapes[each].name);
    }
    return error_set(error, "unknown symmetry '%.40s'; use one of %s", name, names);
}

bool soup_check_available(Error *error)
{
    Digest digest;
    return digest_text(DIGEST_SHA256, "", &digest, error);
}

bool soup_check_root(const char *root, Error *error)
{
    char printable[ROOT_SIZE];
    if (!text_copy(printable, sizeof printable, root))
        return error_set(error, "the root must be at most %d bytes long", ROOT_SIZE - 1);
    text_make_printable(printable);
    return (root[0] && strcmp(printable, root) == 0) ||
           error_set(error, "the root must be printable text");
}

void soup_root_from_seed(char root[ROOT_SIZE], uint64_t seed)
{
    snprintf(root, ROOT_SIZE, "%012" PRIx64 "_", seed >> 16);
}

static Point image_of(const SoupShape *shape, Point cell, unsigned symmetry)
{
    const Point at = symmetry & SYMMETRY_TRANSPOSE ? (Point){cell.y, cell.x} : cell;
    return (Point){symmetry & SYMMETRY_FLIP_X ? -at.x - shape->between.x : at.x,
                   symmetry & SYMMETRY_FLIP_Y ? -at.y - shape->between.y : at.y};
}

/* Adds a cell and its images. Along an axis that no image crosses, the rectangle is centred. */
static void add_images(PatternBuilder *builder, const SoupShape *shape, Point cell)
{
    const bool crosses_x = (shape->images & HALF_TURN) == HALF_TURN;
    const bool crosses_y = crosses_x || shape->images == ONE_AXIS;
    const Point corner = {crosses_x ? 0 : -shape->width / 2,
                          crosses_y ? 0 : -DIGEST_BITS / shape->width / 2};
    for (unsigned rest = shape->images; rest; rest &= rest - 1) {
        const Point at = image_of(shape, cell, (unsigned)__builtin_ctz(rest));
        builder_add_cell(builder, point_plus(corner, at), 1);
    }
}

/*
 * A reflection in the diagonal would lay the two halves of the square on each other, so only the
 * upper right half is used. With both diagonals, the other half fills the quadrants that are left.
 */
static void add_bit(PatternBuilder *builder, const SoupShape *shape, Point cell)
{
    if (cell.x >= cell.y || !(shape->images & 1 << SYMMETRY_TRANSPOSE))
        add_images(builder, shape, cell);
    if (cell.x <= cell.y && shape->images == BOTH_DIAGONALS)
        add_images(builder, shape, image_of(shape, cell, SYMMETRY_ANTICLOCKWISE));
}

/* Without a symmetry the bits go in a byte at a time, since most soups of a census are such. */
static void add_byte(PatternBuilder *builder, const SoupShape *shape, int index, unsigned byte)
{
    const Point first = {8 * index % shape->width, 8 * index / shape->width};
    uint64_t row = 0;
    for (int x = 0; x < 8; x++)
        row |= (uint64_t)(byte >> (7 - x) & 1) << x;
    if (shape->images == IDENTITY)
        builder_add_bits(
            builder, (Point){first.x - shape->width / 2, first.y - DIGEST_BITS / shape->width / 2},
            row, 1);
    else
        for (; row; row &= row - 1)
            add_bit(builder, shape, (Point){first.x + __builtin_ctzll(row), first.y});
}

Pattern *soup_make(const char *root, uint64_t number, SoupSymmetry symmetry, Error *error)
{
    char seed[ROOT_SIZE + sizeof(NumberText)];
    snprintf(seed, sizeof seed, "%s%s", root, number_text(number).text);
    Digest digest;
    if (!digest_text(DIGEST_SHA256, seed, &digest, error))
        return NULL;

    PatternBuilder *builder = builder_create();
    for (int i = 0; i < DIGEST_BITS / 8; i++)
        add_byte(builder, &shapes[symmetry], i, digest.bytes[i]);
    return pattern_or_error(builder_finish(builder), error);
}

SoupName soup_name(const char *root, uint64_t number, SoupSymmetry symmetry)
{
    SoupName name;
    snprintf(name.text, sizeof name.text, SOUP_PREFIX "%s:%" PRIu64 "%s%s", root, number,
             symmetry == SOUP_C1 ? "" : ":", symmetry == SOUP_C1 ? "" : shapes[symmetry].name);
    return name;
}

/* Cuts the text at its last colon and returns what follows, or returns NULL if it has no colon. */
static char *cut_last_part(char *text)
{
    char *colon = strrchr(text, ':');
    if (colon)
        *colon++ = '\0';
    return colon;
}

/* Turns `text`, which is a name without its prefix, into the root. No symmetry is also a number. */
static bool split_name(char *text, uint64_t *number, SoupSymmetry *symmetry, Error *error)
{
    const char *last = cut_last_part(text);
    if (!last)
        return error_set(error, "invalid soup name; use '" SOUP_PREFIX "ROOT:N' or '" SOUP_PREFIX
                                "ROOT:N:SYMMETRY'");
    if (number_parse_count(last, UINT64_MAX, number, error))
        return soup_check_root(text, error);
    const char *before = cut_last_part(text);
    return before && soup_symmetry_parse(last, symmetry, error) &&
           number_parse_count(before, UINT64_MAX, number, error) && soup_check_root(text, error);
}

Pattern *soup_read(const char *name, Error *error)
{
    char root[2 * ROOT_SIZE];
    uint64_t number = 0;
    SoupSymmetry symmetry = SOUP_C1;
    const bool fits = text_copy(root, sizeof root, name + strlen(SOUP_PREFIX));
    if (fits ? split_name(root, &number, &symmetry, error) : soup_check_root(root, error))
        return soup_make(root, number, symmetry, error);
    error_prefix(error, "%.100s: ", name);
    return NULL;
}
