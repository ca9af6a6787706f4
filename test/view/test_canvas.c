/* Tests of text on the canvas: clipping, truncation, character widths and ASCII substitutes. */
#include "scene_fixture.h"
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <wchar.h>

static const char *dump(SceneFixture *fixture)
{
    buffer_clear(&fixture->text);
    canvas_dump(&fixture->canvas, &fixture->text);
    return buffer_text(&fixture->text);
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
    {"\u0E01\u0E34x", 0, 8, 2, "\u0E01x\n", "?x\n"},
    {"⏰🌡x", 0, 8, 4, "⏰🌡x\n", "???x\n"},
    {"\u0378\uFFFFx", 0, 8, 3, "??x\n", "??x\n"},
    {"生命x", 0, 8, 5, "生命x\n", "????x\n"},
    {"生命x", 0, 4, 3, "生…\n", "??~\n"},
    {"生命", 5, 8, 4, "     生\n", "     ???\n"},
    {"生命", -1, 8, 4, " 命\n", "???\n"},
};

TEST_EACH(text_is_clipped_cut_and_made_safe, 2 * LENGTH(lines))
{
    SceneFixture *fixture = fixture_open(8, 1, SCALE_DEFAULT, "");
    const int i = _i / 2;
    fixture->canvas.display.unicode = _i % 2;
    ck_assert_int_eq(
        canvas_text(&fixture->canvas, lines[i].x, 0, lines[i].room, STYLE_PLAIN, lines[i].text),
        lines[i].used);
    ck_assert_str_eq(dump(fixture), _i % 2 ? lines[i].unicode : lines[i].ascii);
}

enum { CHARACTERS_CHECKED = 0x21000 };

static void *measure_characters(void *argument)
{
    int *widths = argument;
    for (uint32_t character = 1; character < CHARACTERS_CHECKED; character++) {
        char text[UTF8_MAX + 1] = "";
        utf8_encode(character, text);
        widths[character] = canvas_text_width(text);
    }
    return NULL;
}

TEST_EACH(widths_are_those_of_wcwidth_in_any_locale_and_on_any_thread, 2)
{
    static int widths[CHARACTERS_CHECKED];
    ck_assert(setlocale(LC_CTYPE, _i ? "C.UTF-8" : "C"));
    pthread_t thread;
    ck_assert(pthread_create(&thread, NULL, measure_characters, widths) == 0);
    ck_assert(pthread_join(thread, NULL) == 0);

    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    for (uint32_t character = 1; character < CHARACTERS_CHECKED; character++) {
        const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
        const int expected = text_is_printable(character) ? wcwidth((wchar_t)character) : -1;
        if (!is_surrogate && widths[character] != (expected < 0 ? 1 : expected))
            ck_abort_msg("U+%04X takes %d columns", character, widths[character]);
    }
}

TEST(measuring_leaves_the_locale_as_it_was)
{
    ck_assert_int_eq(canvas_text_width("生"), 2);
    ck_assert_uint_eq(MB_CUR_MAX, 1);
}

TEST(half_of_a_wide_character_is_never_left)
{
    SceneFixture *fixture = fixture_open(8, 1, SCALE_DEFAULT, "");
    fixture->canvas.display = FULL_DISPLAY;
    canvas_text(&fixture->canvas, 0, 0, 8, STYLE_PLAIN, "生命遊戯");
    canvas_put(&fixture->canvas, 1, 0, 'a', STYLE_PLAIN);
    canvas_fill(&fixture->canvas, (Area){4, -3, 1, INT_MAX}, 'b', STYLE_PLAIN);
    ck_assert_str_eq(dump(fixture), " a命b 戯\n");
}

TEST(a_canvas_without_memory_is_empty_and_safe)
{
    SceneFixture *fixture = fixture_open(8, 1, SCALE_DEFAULT, "");
    memory_fail_at(1);
    ck_assert(!canvas_resize(&fixture->canvas, 80, 24));
    canvas_text(&fixture->canvas, 0, 0, 8, STYLE_PLAIN, "glider");
    ck_assert_str_eq(fixture_draw(fixture, FULL_DISPLAY), "");
}
