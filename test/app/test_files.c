/* Saving, opening and deleting, and the questions that guard against loss. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#define GRIDS ".local/share/tlife/grids/"

static void assert_file_has(const char *path, const char *part)
{
    char *text = read_file(path);
    assert_contains(text, part);
    free(text);
}

TEST(a_saved_grid_comes_back_whole)
{
    App *app = editor_open(NULL);
    editor_type(app, "3l2k l l :size 40x20\nb23/36\n:name Mine\n:comment Three cells.\nsmine");
    assert_shows(app, "mine_23-36.grd");
    editor_type(app, "\n");
    char *text = read_file(GRIDS "mine_23-36.grd");
    ck_assert_str_eq(text, "#CXRLE Pos=3,-2 Grd=1\n#N Mine\n#C Three cells.\n"
                           "x = 3, y = 1, rule = B36/S23:T40,20\nooo!\n");
    free(text);
    app_destroy(app);

    app = editor_open("gosper");
    editor_type(app, "5nomine\n");
    assert_shows(app, "Gen 0  Pop 3  23/36 B36/S23  torus 40x20");
    editor_type(app, ":info\n");
    assert_shows(app, "Three cells.");
    assert_shows(app, "3x1 at 3,-2");
    editor_type(app, "<Esc>s");
    assert_shows(app, "Save as [mine]:");
    app_destroy(app);
}

TEST(saving_asks_before_it_overwrites)
{
    App *app = editor_open("blinker");
    write_file("a.grd", "precious");
    editor_type(app, ":save a.grd\n");
    assert_shows(app, "a.grd exists. Overwrite it?");
    editor_type(app, "n");
    assert_file_has("a.grd", "precious");
    editor_type(app, ":save a.grd\ny");
    assert_file_has("a.grd", "ooo!");
    app_destroy(app);
}

TEST(saving_after_a_run_asks_which_until_the_drawing_is_saved)
{
    App *app = editor_open(NULL);
    editor_type(app, " l l n:save now.grd\n");
    assert_shows(app, "the drawing that you started from");
    editor_type(app, "n:save start.grd\ny:save later.grd\n");
    assert_file_has("now.grd", "o$\no$\no!");
    assert_file_has("start.grd", "ooo!");
    assert_file_has("later.grd", "o$\no$\no!");
    app_destroy(app);
}

TEST(a_failed_save_says_why_and_leaves_the_edits_unsaved)
{
    App *app = editor_open(NULL);
    editor_type(app, " :save missing/a.grd\n");
    assert_shows(app, "Cannot save");
    editor_type(app, "q");
    assert_shows(app, "unsaved edits");
    app_destroy(app);
}

TEST(a_picture_does_not_count_as_saving)
{
    App *app = editor_open(NULL);
    editor_type(app, " :save a.png\nq");
    ck_assert(!app_is_finished(app));
    app_destroy(app);
}

TEST(quitting_asks_only_about_unsaved_edits)
{
    static const char *const harmless[] = {"q",       "9nq",  "L uq",    "L Cq",
                                           "L sx\nq", "L qy", "<Ctrl-C>"};
    for (size_t i = 0; i < LENGTH(harmless); i++) {
        App *app = editor_open("glider");
        editor_type(app, harmless[i]);
        ck_assert_msg(app_is_finished(app), "still running after %s", harmless[i]);
        app_destroy(app);
    }
    App *app = editor_open("glider");
    editor_type(app, "L qnq<Esc>q");
    ck_assert(!app_is_finished(app));
    assert_shows(app, "Quit without saving?");
    app_destroy(app);
}

TEST(opening_over_unsaved_edits_asks_and_can_be_undone)
{
    App *app = editor_open(NULL);
    editor_type(app, " :open gosper\nn");
    assert_shows(app, "Pop 1 ");
    editor_type(app, ":open gosper\ny");
    assert_shows(app, "Pop 36  23/3 B3/S23  plane");
    editor_type(app, "u");
    assert_shows(app, "Pop 1  23/3 B3/S23  dead 39x19");
    app_destroy(app);
}

TEST(a_bad_file_is_named_with_its_line)
{
    App *app = editor_open("glider");
    write_file("bad.rle", "#C A comment.\nx = 3, y = 1, rule = B39/S23\n3o!\n");
    editor_type(app, ":open bad.rle\n");
    assert_shows(app, "bad.rle:2:");
    assert_shows(app, "Pop 5 ");
    app_destroy(app);
}

TEST(the_browser_searches_previews_and_deletes)
{
    App *app = editor_open("blinker");
    editor_type(app, "sspare\nopulsar");
    assert_hides(app, "glider");
    editor_await(app, "B3/S23 plane, 56 cells");
    editor_type(app, "<Ctrl-U><Delete>");
    assert_shows(app, "Delete spare_23-3.grd?");
    editor_type(app, "n");
    ck_assert(path_exists(GRIDS "spare_23-3.grd"));
    editor_type(app, "<Delete>y<Delete>");
    ck_assert(!path_exists(GRIDS "spare_23-3.grd"));
    assert_shows(app, "Only saved grids");
    editor_type(app, "pentadec\n");
    assert_shows(app, "Opened pentadecathlon");
    app_destroy(app);
}

TEST(a_saved_grid_does_not_hide_its_namesake_in_the_browser)
{
    App *app = editor_open("blinker");
    editor_type(app, "sglider\noglider<Down>\n");
    assert_shows(app, "Pop 5 ");
    editor_type(app, "oglider\n");
    assert_shows(app, "Pop 3 ");
    app_destroy(app);
}

TEST(text_from_a_file_stays_text)
{
    App *app = editor_open(NULL);
    write_file("x\033[2J.rle", "#N a\033]0;b\007\n#C c\033[31md\nx = 1, y = 1\no!\n");
    app_command(app, "open x\033[2J.rle");
    editor_type(app, ":info\n");
    assert_shows(app, "[31md");
    assert_hides(app, "\033");
    app_destroy(app);
}

TEST(prompts_have_editing_history_and_completion)
{
    App *app = editor_open(NULL);
    write_file("folder/unique.rle", "3o!\n");
    editor_type(app, ":ope\t fol\tun\t");
    assert_shows(app, ":open folder/unique.rle");
    editor_type(app, "\n:oto 7x<Backspace><Home>g\n");
    assert_shows(app, "Gen 7  Pop 3");
    editor_type(app, ":<Up><Up>");
    assert_shows(app, ":open folder/unique.rle");
    editor_type(app, "<Ctrl-U>boundary \t");
    assert_shows(app, "dead  torus  plane");
    editor_type(app, "\t\t\n");
    assert_shows(app, " torus 39x19");
    app_destroy(app);
}

TEST(undoing_an_open_brings_back_the_name_too)
{
    App *app = editor_open(NULL);
    editor_type(app, " sfirst\n:open gosper\nssecond\n:open first\n:open second\nus");
    assert_shows(app, "[first]");
    editor_type(app, "<Esc>:redo\ns");
    assert_shows(app, "[second]");
    app_destroy(app);
}

TEST(edits_to_a_named_grid_show_on_a_narrow_screen)
{
    App *app = editor_open(NULL);
    editor_type(app, " sa-grid-with-a-long-name\n");
    assert_hides(app, "edited");
    editor_type(app, "l ");
    assert_shows(app, "edited");
    app_destroy(app);
}
