/* Files written under a rule that is not of the 3x3 family follow that rule's own answers. */
#include "files.h"

#include "format/raster.h"
#include "support/wide_rule.h"

static Document wide_document(const char *picture, const char *boundary)
{
    Document document = {cells_from_picture(picture, (Point){0, 0}), wide_rule(),
                         .boundary = boundary_from(boundary)};
    return document;
}

static uint32_t colour_at(const Raster *raster, int x, int y)
{
    const uint8_t *colour = raster->colours[raster->pixels[y * raster->width + x]];
    return (uint32_t)(colour[0] << 16 | colour[1] << 8 | colour[2]);
}

TEST(an_image_has_the_rules_colours)
{
    const Palette palette = {.dead = 1, .alive = 0xFFFF00, .dying = 0x00FF00, .grid = 0x202020};
    Document document = wide_document("o234", "");
    Raster raster;
    Error error;
    assert_ok(raster_open(&raster, &document, pattern_box(document.cells),
                          &(ImageOptions){1, &palette}, &error) &&
                  raster_draw(&raster, document.cells, &error),
              error);
    const uint32_t expected[] = {palette.dead, palette.alive, WIDE_MARK_COLOUR, WIDE_RED_COLOUR,
                                 palette.alive};
    for (int x = 0; x < WIDE_STATES; x++)
        ck_assert_uint_eq(colour_at(&raster, x, 1), expected[x]);
    raster_free(&raster);
    document_free(&document);
}

TEST(formats_of_two_states_write_the_live_cells)
{
    Document document = wide_document("o234", "");
    ck_assert_str_eq(written(&document, FORMAT_CELLS), "O.OO\n");
    assert_contains(written_warnings(), "only which cells are alive is written");
    ck_assert_str_eq(written(&document, FORMAT_LIFE105), "#Life 1.05\n#P 0 0\n*.**\n");
    assert_contains(written_warnings(), "cannot hold the rule Wide");
    assert_contains(written(&document, FORMAT_RLE), "rule = Wide\nABCD!");
    document_free(&document);
}

TEST(the_neighbours_matrix_reaches_the_rules_range_across_a_torus)
{
    /* The cells are in the last two columns of the middle row. */
    Document document = wide_document("..23", "T8,5");
    ck_assert_str_eq(written(&document, FORMAT_NEIGHBOURS), "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 0\n"
                                                            "1 1 0 0 0 1 1 1\n"
                                                            "1 1 0 0 0 1 1 1\n");
    document_free(&document);
}
