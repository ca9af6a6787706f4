/* Makes universes for boards, and reads a board's cells back through a task. */
#include "support/boards.h"

#include "support/cells.h"
#include "support/harness.h"
#include "tlife/board/task.h"

Universe *universe_for_test(const char *pattern, int64_t width, int64_t height)
{
    Error error;
    Document document = document_blank();
    if (pattern)
        assert_ok(library_open_built_in(pattern, &document, (Report){.error = &error}), error);
    else
        document.boundary = (Boundary){BOUNDARY_DEAD, width, .height = height};
    Universe *universe = universe_create(&document, &(EngineOptions){0}, 1, &error);
    document_free(&document);
    assert_ok(universe, error);
    return universe;
}

typedef struct {
    Task task;
    Document *document;
} DocumentTask;

static bool fetch_document(Task *task, World *world, Error *error)
{
    return world_document(world, false, ((DocumentTask *)task)->document, error);
}

Document board_document(Board *board)
{
    Document document = {0};
    Error error;
    DocumentTask fetch = {{.work = fetch_document}, &document};
    assert_ok(board_submit(board, &fetch.task, sizeof fetch, board_failure_reporter(board), &error),
              error);
    board_settle(board, NEVER);
    ck_assert_ptr_nonnull(document.cells);
    return document;
}

const char *board_picture(Board *board)
{
    Document document = board_document(board);
    const char *picture = picture_of(document.cells);
    document_free(&document);
    return picture;
}
