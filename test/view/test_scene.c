/* What holds for any board: where it paints, what it may use, and that cursor and cells show. */
#include "stage.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "view/characters.h"

static const Display displays[] = {{256, true}, {8, true}, {0, true}, {256, false}, {0, false}};

static Stage *random_stage(Random *random)
{
    Stage *stage = stage_open(64, 24, SCALE_DEFAULT, "");
    Scene *scene = &stage->scene;
    stage->viewport = random_viewport(random);
    stage->scene.rule = life_with_states(random_below(random, 2) ? 2 : 9);
    const Rect near = rect_grown(rect_at(stage->viewport.centre, 1, 1), 12);
    const Rect patch = rect_intersection(near, boundary_rect(&stage->viewport.boundary));
    stage_set_cells(stage, random_cells(random, patch, 40, rule_states(stage->scene.rule)));
    if (random_below(random, 2))
        stage->floating = random_cells(random, patch, 5, 2);

    scene->theme = theme_at(random_below(random, 5));
    scene->has_cursor = true;
    scene->cursor = random_cell(random, &stage->viewport);
    scene->selection = rect_spanning(scene->cursor, random_cell(random, &stage->viewport));
    scene->grid = random_below(random, 2);
    scene->sharp = random_below(random, 2);
    scene->neighbours = random_below(random, 3) == 0;
    colouring_reset(&stage->colouring, (ColouringKind)random_below(random, COLOURING_COUNT));
    return stage;
}

static bool suits(Display display, Glyph glyph)
{
    return character_width(glyph.character) == 1 && (display.unicode || glyph.character < 0x7F) &&
           glyph.style.foreground < display.colours && glyph.style.background < display.colours;
}

TEST_EACH(any_scene_paints_its_area_alone_with_what_the_display_has, LENGTH(displays))
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < 300; trial++) {
        Stage *stage = random_stage(&random);
        stage_sample(stage);
        colouring_observe(&stage->colouring, &stage->sample, stage->scene.rule, 1);
        /* The sample may be for an earlier viewport. */
        if (trial % 4 == 0)
            stage->viewport = random_viewport(&random);
        canvas_fill(&stage->canvas, canvas_area(&stage->canvas), '$', STYLE_PLAIN);
        const char *text = stage_redraw(stage, displays[_i]);
        for (int i = 0; i < 64 * 24; i++) {
            const Glyph glyph = stage->canvas.glyphs[i];
            const bool inside = area_has(stage->viewport.area, i % 64, i / 64);
            if (inside == (glyph.character == '$') || !suits(displays[_i], glyph))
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

/* In a crowd or alone, on a dead or a live cell, each place of the cursor has its own look. */
TEST_EACH(the_cursor_marks_one_cell_and_tells_its_state, (SCALE_MICRO + 1) * LENGTH(displays) * 2)
{
    enum { PLACES = 16 };
    Stage *stage = stage_open(60, 28, _i / 2 % (SCALE_MICRO + 1), "");
    const Display display = displays[_i / 2 / (SCALE_MICRO + 1)];
    Pattern *crowd = _i % 2 ? pattern_filled(rect_centred(30, 30), 1) : pattern_empty();
    uint64_t looks[2 * PLACES];
    stage->scene.has_cursor = true;
    for (int i = 0; i < 2 * PLACES; i++) {
        stage->scene.cursor = (Point){i / 2 % 4, i / 2 / 4};
        const Rect place = rect_at(stage->scene.cursor, 1, 1);
        Pattern *cell = i % 2 ? pattern_filled(place, 1) : pattern_empty();
        stage_set_cells(stage, pattern_patched(crowd, cell, place));
        pattern_release(cell);
        stage_draw(stage, display);
        looks[i] = fingerprint(&stage->canvas);
        for (int earlier = 0; earlier < i; earlier++)
            if (looks[earlier] == looks[i])
                ck_abort_msg("%d and %d look alike:\n%s", earlier, i, buffer_text(&stage->text));
    }
    pattern_release(crowd);
}

TEST_EACH(a_lone_cell_is_drawn_where_the_viewport_puts_it, 4)
{
    Random random = {(uint64_t)_i, 0};
    for (int trial = 0; trial < 300; trial++) {
        Stage *stage = stage_open(80, 30, SCALE_DEFAULT, "");
        stage->viewport = random_viewport(&random);
        stage->viewport.area.width += 24;
        stage->viewport.area.height += 12;
        ck_assert(canvas_resize(&stage->canvas, 100, 42));
        const Point cell = random_cell(&random, &stage->viewport);
        viewport_reveal(&stage->viewport, cell);
        stage_set_cells(stage, pattern_filled(rect_at(cell, 1, 1), 1));
        const char *text = stage_draw(stage, FULL_DISPLAY);
        const uint32_t shown = stage_glyph(stage, cell).character;
        const bool is_cell = stage->viewport.scale >= SCALE_MICRO
                                 ? shown > U'⠀' && __builtin_popcount(shown - U'⠀') == 1
                                 : shown == U'█' || shown == U'▀' || shown == U'▄';
        ck_assert_msg(is_cell, "trial %d:\n%s", trial, text);
    }
}

TEST(a_sample_still_serves_after_the_view_wraps_or_zooms)
{
    Stage *stage = stage_open(20, 5, SCALE_DEFAULT, "T100,3");
    stage_set_cells(stage, cells_from_picture("ooo", (Point){47, 0}));
    stage->viewport.centre.x = 49;
    stage_sample(stage);
    viewport_drag(&stage->viewport, -4, 0);
    ck_assert_int_eq(stage->viewport.centre.x, -49);
    assert_contains(stage_redraw(stage, FULL_DISPLAY), "██████┊");

    stage = stage_open(20, 5, SCALE_MICRO, "");
    stage_set_cells(stage, pattern_filled(rect_centred(16, 16), 1));
    stage_sample(stage);
    viewport_zoom(&stage->viewport, SCALE_MICRO + 1, (Point){0, 0});
    assert_contains(stage_redraw(stage, FULL_DISPLAY), " ⣿⣿⣿⣿\n");
}

TEST_EACH(denser_places_are_shaded_differently, LENGTH(displays))
{
    Glyph glyphs[2];
    for (int i = 0; i < 2; i++) {
        Stage *stage = stage_open(8, 4, SCALE_MICRO + 4, "");
        stage_set_cells(stage,
                        random_cells(&(Random){1, 0}, rect_centred(128, 128), 4 + 70 * i, 2));
        stage_draw(stage, displays[_i]);
        glyphs[i] = stage_glyph(stage, (Point){0, 0});
    }
    ck_assert(!glyph_equal(glyphs[0], glyphs[1]));
}

TEST_EACH(without_memory_only_the_preview_is_missing, 2)
{
    Stage *stage = stage_open(10, 3, SCALE_DEFAULT, "");
    stage_set_cells(stage, cells_from_picture("o", (Point){0, 0}));
    stage->floating = cells_from_picture("o", (Point){1, 0});
    assert_contains(stage_draw(stage, ASCII_DISPLAY), "##++\n");
    memory_fail_at((uint64_t)_i + 1);
    assert_contains(stage_redraw(stage, ASCII_DISPLAY), "##\n");
}
