/* Each allocation that a command makes fails in turn, and nothing is lost. */
#include "support/cells.h"
#include "support/driver.h"

#include "app/editor.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

#define OLD_FILE "x = 2, y = 2, rule = B36/S23\n2o$2o!\n"

static const char *const lines[] = {
    "open! old.grd", "save! old.grd", "step",  "back",   "toggle", "rule 23/36", "size! 30x30",
    "random",        "undo",          "clear", "revert", "init 5", "cut",        "rotate left",
};

static App *editor_at_work(void)
{
    write_file("old.grd", OLD_FILE);
    App *app = editor_open("r-pentomino");
    editor_type(app, "3nL a");
    return app;
}

static bool is_same(const Document *a, const Document *b)
{
    return pattern_equal(a->cells, b->cells) && a->generation == b->generation &&
           rule_equal(&a->rule, &b->rule) && boundary_equal(&a->boundary, &b->boundary);
}

TEST_EACH(a_command_is_done_whole_or_not_at_all_with_a_message, LENGTH(lines))
{
    App *app = editor_at_work();
    Document before = editor_document(app);
    app_command(app, "%s", lines[_i]);
    Document after = editor_document(app);
    char *saved = read_file("old.grd");
    app_destroy(app);

    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        app = editor_at_work();
        memory_fail_at(nth);
        app_command(app, "%s", lines[_i]);
        app_settle(app, NEVER);
        has_failed = !memory_failure_pending();
        memory_fail_at(0);

        const bool was_told = strstr(editor_screen(app), "memory");
        Document now = editor_document(app);
        char *file = read_file("old.grd");
        const bool is_done = is_same(&now, &after) && strcmp(file, saved) == 0;
        const bool is_untouched = is_same(&now, &before) && strcmp(file, OLD_FILE) == 0;
        ck_assert_msg(is_done || (is_untouched && was_told), "%s, allocation %d:\n%s", lines[_i],
                      (int)nth, editor_screen(app));
        free(file);
        document_free(&now);
        app_destroy(app);
    }
    free(saved);
    document_free(&before);
    document_free(&after);
}
