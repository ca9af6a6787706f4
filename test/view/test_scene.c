/*
 * Property tests of scene_draw(): it stays in its area, uses only what the display can show, and
 * always shows the cursor and the cells.
 */
#include "scene_fixture.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "view/characters.h"

static const Display displays[] = {{.colours = 256, .unicode = true},
                                   {.colours = 8, .unicode = true},
                                   {.colours = 0, .unicode = true},
                                   {.colours = 256, .unicode = false},
                                   {.colours = 0, .unicode = false}};

static SceneFixture *random_fixture(Random *random)
{
    SceneFixture *fixture = fixture_open(64, 24, SCALE_DEFAULT, "");
    Scene *scene = &fixture->scene;
    fixture->viewport = random_viewport(random);
    fixture->scene.rule = life_with_states(random_below(random, 2) ? 2 : 9);
    const Rect near = rect_grown(rect_at(fixture->viewport.centre, 1, 1), 12);
    const Rect patch = rect_intersection(near, boundary_rect(&fixture->viewport.boundary));
    fixture_set_cells(fixture, random_cells(random, patch, 40, rule_states(fixture->scene.rule)));
    if (random_below(random, 2))
        fixture->floating = random_cells(random, patch, 5, 2);

    scene->theme = theme_at(random_below(random, 5));
    scene->has_cursor = true;
    scene->cursor = random_cell(random, &fixture->viewport);
    scene->selection = rect_spanning(scene->cursor, random_cell(random, &fixture->viewport));
    scene->grid = random_below(random, 2);
    scene->sharp = random_below(random, 2);
    scene->neighbours = random_below(random, 3) == 0;
    colouring_reset(&fixture->colouring, (ColouringKind)random_below(random, COLOURING_COUNT));
    return fixture;
}

static bool is_displayable(Display display, Glyph glyph)
{
    return character_width(glyph.character) == 1 && (display.unicode || glyph.character < 0x7F) &&
           glyph.style.foreground < display.colours && glyph.style.background < display.colours;
}

TEST_EACH(any_scene_paints_exactly_its_area_with_displayable_glyphs, LENGTH(displays))
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < 300; trial++) {
        SceneFixture *fixture = random_fixture(&random);
        fixture_sample(fixture);
        colouring_observe(&fixture->colouring, &fixture->sample, fixture->scene.rule, 1);
        /* The sample may be for an earlier viewport. */
        if (trial % 4 == 0)
            fixture->viewport = random_viewport(&random);
        canvas_fill(&fixture->canvas, canvas_area(&fixture->canvas), '$', STYLE_PLAIN);
        const char *text = fixture_redraw(fixture, displays[_i]);
        for (int i = 0; i < 64 * 24; i++) {
            const Glyph glyph = fixture->canvas.glyphs[i];
            const bool inside = area_has(fixture->viewport.area, i % 64, i / 64);
            if (inside == (glyph.character == '$') || !is_displayable(displays[_i], glyph))
                ck_abort_msg("trial %d, at %d,%d:\n%s", trial, i % 64, i / 64, text);
        }
    }
}

static uint64_t fingerprint(const Canvas *canvas)
{
    uint64_t hash = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Glyph glyph = canvas->glyphs[i];
        hash = random_at(hash + glyph.character, glyph.style.flags);
        hash = random_at(hash + (uint64_t)glyph.style.foreground, (uint64_t)glyph.style.background);
    }
    return hash;
}

/*
 * Each position of the cursor gives a different picture, and so does the state of the cell under
 * it, whether the cells around it are dead or alive.
 */
TEST_EACH(the_cursor_marks_one_cell_and_shows_its_state, (SCALE_MICRO + 1) * LENGTH(displays) * 2)
{
    enum { PLACES = 16 };
    SceneFixture *fixture = fixture_open(60, 28, _i / 2 % (SCALE_MICRO + 1), "");
    const Display display = displays[_i / 2 / (SCALE_MICRO + 1)];
    Pattern *surroundings = _i % 2 ? pattern_filled(rect_centred(30, 30), 1) : pattern_empty();
    uint64_t hashes[2 * PLACES];
    fixture->scene.has_cursor = true;
    for (int i = 0; i < 2 * PLACES; i++) {
        fixture->scene.cursor = (Point){i / 2 % 4, i / 2 / 4};
        const Rect place = rect_at(fixture->scene.cursor, 1, 1);
        Pattern *cell = i % 2 ? pattern_filled(place, 1) : pattern_empty();
        fixture_set_cells(fixture, pattern_patched(surroundings, cell, place));
        pattern_release(cell);
        fixture_draw(fixture, display);
        hashes[i] = fingerprint(&fixture->canvas);
        for (int earlier = 0; earlier < i; earlier++)
            if (hashes[earlier] == hashes[i])
                ck_abort_msg("%d and %d look alike:\n%s", earlier, i, buffer_text(&fixture->text));
    }
    pattern_release(surroundings);
}

static bool is_braille(Glyph glyph)
{
    return glyph.character > U'⠀' && glyph.character <= U'⣿';
}

static SceneFixture *with_soup(int scale)
{
    SceneFixture *fixture = fixture_open(60, 28, scale, "");
    fixture_set_cells(fixture, random_cells(&(Random){1, 0}, rect_centred(12, 12), 35, 2));
    return fixture;
}

TEST_EACH(the_cursor_shows_without_changing_what_the_overlay_says,
          (SCALE_MICRO + 1) * LENGTH(displays))
{
    const int scale = _i % (SCALE_MICRO + 1);
    const Display display = displays[_i / (SCALE_MICRO + 1)];
    SceneFixture *fixture = with_soup(scale);
    fixture->scene.neighbours = true;
    for (int i = 0; i < 25; i++) {
        const Point cell = fixture->scene.cursor = (Point){i % 5 - 2, i / 5 - 2};
        int x, y;
        ck_assert(viewport_position(&fixture->viewport, cell, &x, &y));
        const int inset = scale == SCALE_MACRO;
        fixture->scene.has_cursor = false;
        fixture_draw(fixture, display);
        const uint64_t without_cursor = fingerprint(&fixture->canvas);
        const Glyph *label = canvas_at(&fixture->canvas, x + inset, y + inset);
        const Glyph said[] = {label[0], label[1]};

        fixture->scene.has_cursor = true;
        const char *text = fixture_draw(fixture, display);
        ck_assert_uint_ne(fingerprint(&fixture->canvas), without_cursor);
        label = canvas_at(&fixture->canvas, x + inset + (scale == SCALE_LARGE && !display.unicode),
                          y + inset);
        if (scale >= SCALE_SMALL && said[0].character != ' ')
            ck_assert_msg(label->character == said[0].character &&
                              label->style.foreground == said[0].style.foreground &&
                              label->style.background == said[0].style.background,
                          "%s", text);
        else if (scale < SCALE_SMALL && said[1].character != ' ')
            ck_assert_msg(label[0].character == said[0].character &&
                              label[1].character == said[1].character,
                          "%s", text);
    }
}

/* A block would spill onto a space of the same style, and leave a sliver there. */
TEST_EACH(no_space_has_the_style_of_a_block_beside_it, SCALE_MICRO)
{
    SceneFixture *fixture = with_soup(_i);
    fixture_draw(fixture, FULL_DISPLAY);
    const Glyph *glyphs = fixture->canvas.glyphs;
    for (int i = 1; i < 60 * 28; i++)
        if ((glyphs[i].character == ' ') != (glyphs[i - 1].character == ' '))
            ck_assert(!style_equal(glyphs[i].style, glyphs[i - 1].style));
}

TEST(a_short_gap_in_braille_needs_no_change_of_style)
{
    SceneFixture *fixture = fixture_open(20, 4, SCALE_MICRO, "");
    fixture_set_cells(fixture, cells_from_picture("oooo....o/oooo/oooo/oooo", (Point){0, 0}));
    fixture_draw(fixture, FULL_DISPLAY);
    const Glyph *first = fixture->canvas.glyphs;
    while (first->character != U'⣿')
        first++;
    ck_assert(first[2].character == ' ' && first[3].character == ' ' && is_braille(first[4]));
    ck_assert(style_equal(first[3].style, first[1].style));
    ck_assert(!style_equal(first[3].style, first[4].style));
}

TEST_EACH(a_seam_is_drawn_in_the_same_place_with_and_without_the_grid, SCALE_MICRO + 1)
{
    int seams = 0;
    for (int x = -150; x < 150; x++) {
        SceneFixture *fixture = fixture_open(60, 1, _i, "T301,0");
        fixture->viewport.centre = (Point){x, 3};
        ptrdiff_t columns[2];
        for (int grid = 0; grid < 2; grid++) {
            fixture->scene.grid = grid;
            const char *text = fixture_draw(fixture, ASCII_DISPLAY), *seam = strchr(text, ':');
            columns[grid] = seam ? seam - text : -1;
        }
        ck_assert_int_eq(columns[0], columns[1]);
        seams += columns[0] >= 0;
    }
    ck_assert_int_gt(seams, 0);
}

TEST_EACH(a_lone_cell_is_drawn_where_the_viewport_puts_it, 4)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < 300; trial++) {
        SceneFixture *fixture = fixture_open(80, 30, SCALE_DEFAULT, "");
        fixture->viewport = random_viewport(&random);
        fixture->viewport.area.width += 24;
        fixture->viewport.area.height += 12;
        ck_assert(canvas_resize(&fixture->canvas, 100, 42));
        const Point cell = random_cell(&random, &fixture->viewport);
        viewport_reveal(&fixture->viewport, cell);
        fixture_set_cells(fixture, pattern_filled(rect_at(cell, 1, 1), 1));
        const char *text = fixture_draw(fixture, FULL_DISPLAY);
        const uint32_t shown = fixture_glyph(fixture, cell).character;
        const bool is_cell = fixture->viewport.scale >= SCALE_MICRO
                                 ? shown > U'⠀' && __builtin_popcount(shown - U'⠀') == 1
                                 : shown == U'█' || shown == U'▀' || shown == U'▄';
        ck_assert_msg(is_cell, "trial %d:\n%s", trial, text);
    }
}

TEST(an_old_sample_is_still_drawn_after_the_view_wraps_or_zooms)
{
    SceneFixture *fixture = fixture_open(20, 5, SCALE_DEFAULT, "T100,3");
    fixture_set_cells(fixture, cells_from_picture("ooo", (Point){47, 0}));
    fixture->viewport.centre.x = 49;
    fixture_sample(fixture);
    viewport_drag(&fixture->viewport, -4, 0);
    ck_assert_int_eq(fixture->viewport.centre.x, -49);
    assert_contains(fixture_redraw(fixture, FULL_DISPLAY), "██████┊");

    fixture = fixture_open(20, 5, SCALE_MICRO, "");
    fixture_set_cells(fixture, pattern_filled(rect_centred(16, 16), 1));
    fixture_sample(fixture);
    viewport_zoom(&fixture->viewport, SCALE_MICRO + 1, (Point){0, 0});
    assert_contains(fixture_redraw(fixture, FULL_DISPLAY), " ⣿⣿⣿⣿\n");
}

TEST_EACH(denser_places_are_shaded_differently, LENGTH(displays))
{
    Glyph glyphs[2];
    for (int i = 0; i < 2; i++) {
        SceneFixture *fixture = fixture_open(8, 4, SCALE_MICRO + 4, "");
        fixture_set_cells(fixture,
                          random_cells(&(Random){1, 0}, rect_centred(128, 128), 4 + 70 * i, 2));
        fixture_draw(fixture, displays[_i]);
        glyphs[i] = fixture_glyph(fixture, (Point){0, 0});
    }
    ck_assert(!glyph_equal(glyphs[0], glyphs[1]));
}

TEST_EACH(without_memory_only_the_preview_is_missing, 2)
{
    SceneFixture *fixture = fixture_open(10, 3, SCALE_DEFAULT, "");
    fixture_set_cells(fixture, cells_from_picture("o", (Point){0, 0}));
    fixture->floating = cells_from_picture("o", (Point){1, 0});
    assert_contains(fixture_draw(fixture, ASCII_DISPLAY), "##++\n");
    memory_fail_at((uint64_t)_i + 1);
    assert_contains(fixture_redraw(fixture, ASCII_DISPLAY), "##\n");
}
