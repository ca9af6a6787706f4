/* What other commands do during a long jump, and what going back does to edits. */
#include "support/cells.h"
#include "support/driver.h"
#include "tlife/base/memory.h"

static App *open_in_endless_jump(void)
{
    App *app = editor_open(NULL);
    editor_type(app, ":size 300x300\n:rule 34/34\n%");
    editor_press(app, "g1e15\n");
    editor_await(app, "Esc cancels");
    return app;
}

static const char *const ways_back[] = {"R", "u"};

TEST_EACH(what_takes_a_jump_back_does_not_wait_for_it, LENGTH(ways_back))
{
    App *app = open_in_endless_jump();
    editor_type(app, ways_back[_i]);
    assert_shows(app, "Gen 0 ");
    assert_hides(app, "Pop 0 ");
    assert_hides(app, "Stopped");
    app_destroy(app);
}

static const char *const dialogs[][2] = {
    {"r", "Stay"}, {"s", "Save as"}, {"o", "Search"}, {":size\n", "Size ["}};

TEST_EACH(a_dialog_opens_during_a_jump, LENGTH(dialogs))
{
    App *app = open_in_endless_jump();
    editor_press(app, dialogs[_i][0]);
    assert_shows(app, dialogs[_i][1]);
    app_destroy(app);
}

static const char *const changes[] = {"9l ", ":rule 23/36\n", ":name mine\n"};

TEST_EACH(going_back_past_a_change_says_so, LENGTH(changes))
{
    App *app = editor_open("glider");
    editor_type(app, "8n");
    editor_type(app, changes[_i]);
    editor_type(app, "4n4N");
    assert_hides(app, "latest changes");
    editor_type(app, "N");
    assert_shows(app, "before your latest changes");
    app_destroy(app);
}

TEST(play_after_an_edit_moves_the_start_even_with_a_step_back_between)
{
    App *app = editor_open("block");
    editor_type(app, "4n9l l l nnN\n\nR");
    assert_shows(app, "Gen 0  Pop 7 ");
    app_destroy(app);
}

TEST(ctrl_c_twice_quits_however_fast_it_is_typed)
{
    App *app = editor_open("gosper");
    editor_type(app, "\n");
    editor_type(app, "<Ctrl-C><Ctrl-C>");
    ck_assert(app_is_finished(app));
    app_destroy(app);
}
