/*
 * Compares each scale, edge and overlay with expected text: Unicode on the left, ASCII on the
 * right.
 */
#include "scene_fixture.h"
#include "support/harness.h"

/* Draws the scene twice without colour, so that the characters alone must show everything. */
static const char *side_by_side(SceneFixture *fixture)
{
    static Buffer text;
    const int width = fixture->canvas.width, height = fixture->canvas.height;
    Canvas both = {.display = FULL_DISPLAY};
    ck_assert(canvas_resize(&both, 2 * width + 3, height));
    for (int side = 0; side < 2; side++) {
        fixture_draw(fixture, side ? ASCII_DISPLAY : COLOURLESS_DISPLAY);
        for (int y = 0; y < height; y++)
            memcpy(canvas_at(&both, side * (width + 3), y), canvas_at(&fixture->canvas, 0, y),
                   (size_t)width * sizeof(Glyph));
    }
    buffer_clear(&text);
    canvas_dump(&both, &text);
    canvas_free(&both);
    return buffer_text(&text);
}

static void assert_screens(SceneFixture *fixture, const char *expected)
{
    const char *actual = side_by_side(fixture);
    ck_assert_msg(strcmp(actual, expected) == 0, "drew\n%sin place of\n%s", actual, expected);
}

static SceneFixture *with_glider(int width, int height, int scale, const char *boundary)
{
    SceneFixture *fixture = fixture_open(width, height, scale, boundary);
    fixture_set_cells(fixture, cells_from_picture(GLIDER, (Point){-1, -1}));
    return fixture;
}

static SceneFixture *with_cursor(SceneFixture *fixture, int64_t x, int64_t y)
{
    fixture->scene.has_cursor = true;
    fixture->scene.cursor = (Point){x, y};
    return fixture;
}

TEST(macro)
{
    assert_screens(with_cursor(with_glider(20, 11, SCALE_MACRO, "P3,3"), -1, 0),
                   "╭──────────────────╮   +------------------+\n"
                   "│      █████       │   |      #####       |\n"
                   "│      █████       │   |      #####       |\n"
                   "│      ▀▀▀▀▀       │   |                  |\n"
                   "│█▀▀▀█       █████ │   |[====]      ##### |\n"
                   "│█   █       █████ │   |[    ]      ##### |\n"
                   "│▀▀▀▀▀       ▀▀▀▀▀ │   |[====]            |\n"
                   "│█████ █████ █████ │   |##### ##### ##### |\n"
                   "│█████ █████ █████ │   |##### ##### ##### |\n"
                   "│▀▀▀▀▀ ▀▀▀▀▀ ▀▀▀▀▀ │   |                  |\n"
                   "╰──────────────────╯   +------------------+\n");
}

TEST(large)
{
    assert_screens(with_cursor(with_glider(14, 8, SCALE_LARGE, "P3,3"), 1, 0),
                   "╭────────────╮   +------------+\n"
                   "│    ███     │   |    ####    |\n"
                   "│    ▀▀▀     │   |    ####    |\n"
                   "│        █▒█ │   |        [##]|\n"
                   "│        ▀▀▀ │   |        [##]|\n"
                   "│███ ███ ███ │   |############|\n"
                   "│▀▀▀ ▀▀▀ ▀▀▀ │   |############|\n"
                   "╰────────────╯   +------------+\n");
}

TEST(default_scale)
{
    assert_screens(with_cursor(with_glider(14, 5, SCALE_DEFAULT, "P5,3"), -1, 0),
                   " ╭──────────╮     +----------+\n"
                   " │    ██    │     |    ##    |\n"
                   " │  []  ██  │     |  []  ##  |\n"
                   " │  ██████  │     |  ######  |\n"
                   " ╰──────────╯     +----------+\n");
}

TEST(small)
{
    assert_screens(with_cursor(with_glider(11, 5, SCALE_SMALL, "P9,5"), 3, -1),
                   "╭─────────╮   +---------+\n"
                   "│    ▄  ▽ │   |    o  v |\n"
                   "│   ▄▄█   │   |   oo8   |\n"
                   "│         │   |         |\n"
                   "╰─────────╯   +---------+\n");
}

TEST(micro)
{
    assert_screens(with_cursor(with_glider(10, 4, SCALE_MICRO, "P16,8"), 5, 2),
                   "╭────────╮   +--------+\n"
                   "│    ⡀   │   |    .   |\n"
                   "│   ⠐⠚ ⠠ │   |   '+ 6 |\n"
                   "╰────────╯   +--------+\n");
}

TEST(the_whole_plane)
{
    SceneFixture *fixture = fixture_open(10, 4, SCALE_FARTHEST - 2, "");
    fixture_set_cells(fixture, pattern_filled((Rect){0, 0, COORDINATE_LIMIT, COORDINATE_LIMIT}, 1));
    assert_screens(fixture, "  ╭────╮       +----+\n"
                            "  │    │       |    |\n"
                            "  │  ▓▓│       |  @@|\n"
                            "  ╰────╯       +----+\n");
}

TEST(a_torus_has_joined_edges)
{
    assert_screens(with_glider(12, 5, SCALE_DEFAULT, "T5,3"), "╭╌╌╌╌▸╌╌╌╌╌╮   +~~~~>~~~~~+\n"
                                                              "╎    ██    ╎   :    ##    :\n"
                                                              "▾      ██  ▾   v      ##  v\n"
                                                              "╎  ██████  ╎   :  ######  :\n"
                                                              "╰╌╌╌╌▸╌╌╌╌╌╯   +~~~~>~~~~~+\n");
}

TEST(a_klein_bottle_has_a_twist)
{
    assert_screens(with_glider(12, 5, SCALE_DEFAULT, "K5*,3"), "╭╌╌╌╌▸╌╌╌╌╌╮   +~~~~>~~~~~+\n"
                                                               "╎    ██    ╎   :    ##    :\n"
                                                               "▾      ██  ▾   v      ##  v\n"
                                                               "╎  ██████  ╎   :  ######  :\n"
                                                               "╰╌╌╌╌◂╌╌╌╌╌╯   +~~~~<~~~~~+\n");
}

TEST(a_scrolling_torus_has_seams)
{
    SceneFixture *fixture = with_glider(16, 6, SCALE_DEFAULT, "T8,6");
    fixture->viewport.centre = (Point){2, 2};
    assert_screens(fixture, "    ██      ┊          ##      :\n"
                            "      ██    ┊            ##    :\n"
                            "  ██████    ┊        ######    :\n"
                            "            ┊                  :\n"
                            "┈┈┈┈┈┈┈┈┈┈┈┈┼┈┈┈   ~~~~~~~~~~~~+~~~\n"
                            "            ┊                  :\n");
}

TEST(a_tube_has_two_edges)
{
    assert_screens(with_glider(12, 5, SCALE_DEFAULT, "T0,3"), "╌╌╌╌╌▸╌╌╌╌╌╌   ~~~~~>~~~~~~\n"
                                                              "      ██             ##\n"
                                                              "        ██             ##\n"
                                                              "    ██████         ######\n"
                                                              "╌╌╌╌╌▸╌╌╌╌╌╌   ~~~~~>~~~~~~\n");
}

TEST(a_scrolling_tube_has_a_seam)
{
    SceneFixture *fixture = with_glider(16, 4, SCALE_DEFAULT, "T9,0");
    fixture->viewport.centre.x = 3;
    assert_screens(fixture, "            ┊                  :\n"
                            "  ██        ┊        ##        :\n"
                            "    ██      ┊          ##      :\n"
                            "██████      ┊      ######      :\n");
}

TEST(a_large_grid_shows_only_the_visible_edges)
{
    SceneFixture *fixture = fixture_open(12, 4, SCALE_DEFAULT, "P100,100");
    viewport_reveal(&fixture->viewport, (Point){49, -50});
    assert_screens(with_cursor(fixture, 49, -50), "───────────╮   -----------+\n"
                                                  "         []│            []|\n"
                                                  "           │              |\n"
                                                  "           │              |\n");
}

TEST(hexagonal_rows_are_staggered)
{
    SceneFixture *fixture = fixture_open(16, 7, SCALE_DEFAULT, "P5,5");
    fixture->viewport.is_hexagonal = true;
    fixture_set_cells(fixture, cells_from_picture("oo./o.o/.oo", (Point){-1, -1}));
    assert_screens(with_cursor(fixture, 0, 0), "     ▁▁▁▁▁▁▁▁▁▁▁        ___________\n"
                                               "    ╱          ╱       /          /\n"
                                               "   ╱  ████    ╱       /  ####    /\n"
                                               "  ╱  ██[]██  ╱       /  ##[]##  /\n"
                                               " ╱    ████  ╱       /    ####  /\n"
                                               "╱          ╱       /          /\n"
                                               "▔▔▔▔▔▔▔▔▔▔▔        -----------\n");
}

TEST(grid_lines_are_stronger_at_every_tenth)
{
    SceneFixture *fixture = with_glider(28, 6, SCALE_DEFAULT, "");
    fixture->scene.grid = true;
    fixture->viewport.centre.x = 5;
    assert_screens(fixture, "· · ▏ · · · · · · · · · ▏ ·    . . | . . . . . . . . . | .\n"
                            "· · ▏ · · · · · · · · · ▏ ·    . . | . . . . . . . . . | .\n"
                            "· · ██· · · · · · · · · ▏ ·    . . ##. . . . . . . . . | .\n"
                            "▔▔▔▔▔▔██▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔▔   ----+-##----------------+---\n"
                            "· ██████· · · · · · · · ▏ ·    . ######. . . . . . . . | .\n"
                            "· · ▏ · · · · · · · · · ▏ ·    . . | . . . . . . . . . | .\n");
}

TEST(grid_lines_run_between_large_cells)
{
    SceneFixture *fixture = with_glider(20, 8, SCALE_LARGE, "");
    fixture->scene.grid = true;
    assert_screens(fixture, "   │   ┃   │   │   │          |\n"
                            "───┼───╂───┼───┼───┼      .   |   .   .   .\n"
                            "   │   ┃███│   │   │          |###\n"
                            "━━━┿━━━╋▀▀▀┿━━━┿━━━┿   -------+------------\n"
                            "   │   ┃   │███│   │          |    ###\n"
                            "───┼───╂───┼▀▀▀┼───┼      .   |   .   .   .\n"
                            "   │███┃███│███│   │       ###|### ###\n"
                            "───┼▀▀▀╂▀▀▀┼▀▀▀┼───┼      .   |   .   .   .\n");
}

TEST(selection_and_preview)
{
    SceneFixture *fixture = with_glider(18, 5, SCALE_DEFAULT, "");
    fixture->scene.selection = (Rect){-3, -2, 1, 1};
    fixture->floating = cells_from_picture("ooo", (Point){1, 1});
    assert_screens(fixture, "  ░░░░░░░░             ........\n"
                            "  ░░░░░░██             ......##\n"
                            "  ░░░░░░░░██           ........##\n"
                            "      ████▓▓▒▒▒▒           ####OO++++\n"
                            "\n");
}

TEST(selection_and_preview_repeat_across_a_seam)
{
    SceneFixture *fixture = fixture_open(16, 4, SCALE_DEFAULT, "T20,2");
    fixture->viewport.centre.x = 9;
    fixture->scene.selection = (Rect){-10, -1, -8, 0};
    fixture->floating = cells_from_picture("o..................o", (Point){-10, 0});
    assert_screens(fixture, "╌╌╌╌╌╌╌▸╌╌╌╌╌╌╌╌   ~~~~~~~>~~~~~~~~\n"
                            "          ░░░░               ....\n"
                            "        ▒▒▒▒               ++++\n"
                            "╌╌╌╌╌╌╌▸╌╌╌╌╌╌╌╌   ~~~~~~~>~~~~~~~~\n");
}

TEST(sharp_hides_cells_with_few_neighbours)
{
    SceneFixture *fixture = with_glider(10, 3, SCALE_DEFAULT, "");
    fixture->scene.sharp = true;
    assert_screens(fixture, "\n"
                            "      ██           ##\n"
                            "    ████         ####\n");
}

TEST(the_neighbours_overlay_shows_each_cells_fate)
{
    SceneFixture *fixture = with_glider(10, 5, SCALE_DEFAULT, "");
    fixture->scene.neighbours = true;
    assert_screens(fixture, "   1 1 1        1 1 1\n"
                            "   1x1 2 1      1x1 2 1\n"
                            " 1+3 5=3 2    1+3 5=3 2\n"
                            " 1x1=3=2 2    1x1=3=2 2\n"
                            " 1 2+3 2 1    1 2+3 2 1\n");
}

TEST(dying_states_fade_or_are_numbered)
{
    SceneFixture *fixture = fixture_open(10, 1, SCALE_DEFAULT, "");
    fixture_set_cells(fixture, cells_from_picture("o234", (Point){-2, 0}));
    fixture->scene.rule = rule_from("345/2/5");
    assert_screens(fixture, "██▓▓▒▒░░     ##OO++..\n");
    fixture->scene.rule = rule_from("345/2/6");
    assert_screens(fixture, "██ 2 3 4     ## 2 3 4\n");
}

TEST(the_legend_uses_the_overlays_marks)
{
    SceneFixture *fixture = fixture_open(70, 1, SCALE_DEFAULT, "");
    scene_draw_legend(&fixture->canvas, canvas_area(&fixture->canvas), theme_at(0));
    canvas_dump(&fixture->canvas, &fixture->text);
    ck_assert_str_eq(buffer_text(&fixture->text),
                     "=n survives  xn dies  +n is born   n stays dead  (n neighbours)\n");
}
