/* Text on the canvas: clipping, cutting, wide characters and ASCII. */
#include "stage.h"
#include "support/harness.h"
#include "tlife/base/memory.h"

#include <limits.h>

static const char *dump(Stage *stage)
{
    buffer_clear(&stage->text);
    canvas_dump(&stage->canvas, &stage->text);
    return buffer_text(&stage->text);
}

static const struct {
    const char *text;
    int x, room, used;
    const char *unicode, *ascii;
} lines[] = {
    {"glider", 0, 6, 6, "glider\n", "glider\n"},
    {"gliders", 0, 6, 6, "glide…\n", "glide~\n"},
    {"glider", -2, 9, 6, "ider\n", "ider\n"},
    {"glider", 5, 9, 6, "     gli\n", "     gli\n"},
    {"glider", INT_MAX, 9, 6, "\n", "\n"},
    {"glider", 0, 0, 0, "\n", "\n"},
    {"a\033[2J\xff", 0, 8, 6, "a?[2J\uFFFD\n", "a?[2J?\n"},
    {"←↑·─╮█é", 0, 8, 7, "←↑·─╮█é\n", "<^.-+#?\n"},
    {"e\u0301x", 0, 8, 2, "ex\n", "ex\n"},
    {"生命x", 0, 8, 5, "生命x\n", "????x\n"},
    {"生命x", 0, 4, 3, "生…\n", "??~\n"},
    {"生命", 5, 8, 4, "     生\n", "     ???\n"},
    {"生命", -1, 8, 4, " 命\n", "???\n"},
};

TEST_EACH(text_is_clipped_cut_and_made_safe, 2 * LENGTH(lines))
{
    Stage *stage = stage_open(8, 1, SCALE_DEFAULT, "");
    const int i = _i / 2;
    stage->canvas.display.unicode = _i % 2;
    ck_assert_int_eq(
        canvas_text(&stage->canvas, lines[i].x, 0, lines[i].room, STYLE_PLAIN, lines[i].text),
        lines[i].used);
    ck_assert_str_eq(dump(stage), _i % 2 ? lines[i].unicode : lines[i].ascii);
}

TEST(half_of_a_wide_character_is_never_left)
{
    Stage *stage = stage_open(8, 1, SCALE_DEFAULT, "");
    stage->canvas.display = FULL_DISPLAY;
    canvas_text(&stage->canvas, 0, 0, 8, STYLE_PLAIN, "生命遊戯");
    canvas_put(&stage->canvas, 1, 0, 'a', STYLE_PLAIN);
    canvas_fill(&stage->canvas, (Area){4, -3, 1, INT_MAX}, 'b', STYLE_PLAIN);
    ck_assert_str_eq(dump(stage), " a命b 戯\n");
}

TEST(a_canvas_without_memory_is_empty_and_safe)
{
    Stage *stage = stage_open(8, 1, SCALE_DEFAULT, "");
    memory_fail_at(1);
    ck_assert(!canvas_resize(&stage->canvas, 80, 24));
    canvas_text(&stage->canvas, 0, 0, 8, STYLE_PLAIN, "glider");
    ck_assert_str_eq(stage_draw(stage, FULL_DISPLAY), "");
}
