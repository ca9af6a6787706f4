/* What goes with copied and pasted cells, and what the editor says that it has copied. */
#include "support/driver.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#define POST "#N Pair\n#O Ann Author\n#C Found in a soup.\nx = 5, y = 1, rule = B3/S23\n2ob2o!\n"

static void assert_credited(const char *text)
{
    assert_contains(text, "Pair");
    assert_contains(text, "Ann Author");
    assert_contains(text, "Found in a soup.");
}

TEST(copying_the_whole_pattern_keeps_its_credit)
{
    write_file("post.rle", POST);
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open post.rle\ny");
    char *copied = editor_take_exported_text(driver->editor);
    assert_contains(copied, "#N Pair\n#O Ann Author\n#C Found in a soup.\n");
    free(copied);

    driver_type(driver, ":select -2,0,2,1\ny");
    copied = editor_take_exported_text(driver->editor);
    assert_lacks(copied, "Ann Author");
    free(copied);
    driver_close(driver);
}

TEST(a_post_pasted_onto_an_empty_board_is_a_new_pattern)
{
    write_file("earlier.rle", "#N Earlier\n3o!\n");
    Driver *driver = driver_open(NULL);
    driver_type(driver, ":open earlier.rle\nC");
    driver_paste(driver, POST);
    driver_type(driver, "x\n:info\n");
    assert_credited(driver_screen(driver));
    assert_hides(driver, "arlier");
    driver_type(driver, "<Esc><Ctrl-S>");
    assert_shows(driver, "Save as [untitled]");
    driver_type(driver, "new.rle\n");
    assert_file_has("new.rle", "#N Pair\n#O Ann Author\n#C Found in a soup.\n");

    driver_type(driver, "u:info\n");
    assert_hides(driver, "Ann Author");
    assert_shows(driver, "Pop 0 ");
    driver_close(driver);
}

TEST(a_post_pasted_among_other_cells_does_not_rename_them)
{
    Driver *driver = driver_open("gosper");
    driver_paste(driver, POST);
    driver_type(driver, "J\n:info\n");
    assert_shows(driver, "Gosper");
    assert_hides(driver, "Ann Author");
    driver_close(driver);
}

static const struct {
    size_t limit;
    const char *message;
    bool is_sent;
} exports[] = {
    {1000, "Copied 5 cells, and sent the RLE to the terminal's clipboard.", true},
    {20, "Copied 5 cells (too large for the terminal's clipboard).", false},
    {0, "Copied 5 cells within tlife.", false},
};

TEST_EACH(the_message_claims_only_what_was_sent, LENGTH(exports))
{
    Driver *driver = driver_open("glider");
    editor_set_export_limit(driver->editor, exports[_i].limit);
    driver_type(driver, "y");
    assert_shows(driver, exports[_i].message);
    char *copied = editor_take_exported_text(driver->editor);
    ck_assert_int_eq(copied != NULL, exports[_i].is_sent);
    free(copied);
    driver_type(driver, "Lp\n");
    assert_shows(driver, "Pop 10 ");
    driver_close(driver);
}
