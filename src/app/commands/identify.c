/* Saying what the cells are. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/identify/identify.h"
#include "tlife/library/built_in_names.h"

typedef struct {
    Task task;
    /* Empty for the whole board. */
    Rect selection;
    IdentifyOptions inquiry;
    uint64_t generation;
    Identification identity;
} Study;

/* A selection is studied on its own, with no edges near. */
static bool narrow(Document *document, Rect selection, Error *error)
{
    document->boundary = (Boundary){0};
    return pattern_replace(&document->cells, pattern_inside(document->cells, selection)) ||
           error_no_memory(error);
}

static bool study(Task *task, World *world, Error *error)
{
    Study *request = (Study *)task;
    Document document;
    if (!world_document(world, false, &document, error))
        return false;
    request->generation = document.generation;
    request->inquiry.engine = *universe_options(world_universe(world));
    request->inquiry.engine.kind = ENGINE_AUTO;
    request->inquiry.create_names = built_in_object_names;
    request->inquiry.cancel = task_cancel(task);
    const bool done =
        (rect_is_empty(request->selection) || narrow(&document, request->selection, error)) &&
        identify(&document, &request->inquiry, &request->identity, error);
    document_free(&document);
    return done;
}

static void release_study(Task *task)
{
    identification_free(&((Study *)task)->identity);
}

static void add_line(void *page, const char *label, const char *text)
{
    if (label) {
        page_add(page, label, "%s", text);
    } else {
        page_text(page, text);
        page_text(page, "");
    }
}

static void add_note(Page *page, bool applies, const char *text)
{
    if (applies) {
        page_text(page, "");
        page_text(page, text);
    }
}

static void show(App *app, Task *task)
{
    const Study *request = (Study *)task;
    const Identification *identity = &request->identity;
    const bool ends = identity->kind == KIND_SETTLES || identity->kind == KIND_DIES;
    Page page = {0};
    identification_describe(identity, add_line, &page);
    add_note(&page, ends && request->generation, "Generations are counted from now.");
    add_note(&page, ends && identity->boundary.kind != BOUNDARY_PLANE,
             "That is within this grid's edges. Select cells to study them on an endless plane.");
    add_note(&page, identity->kind == KIND_UNKNOWN,
             "To look further, give a number of generations, as in :identify 1e7.");
    page_show(app, rect_is_empty(request->selection) ? "The board" : "The selection", &page);
}

bool cmd_identify(App *app, const Call *call, Error *error)
{
    Study request = {.task = {.work = study,
                              .done = show,
                              .release = release_study,
                              .activity = "Identifying",
                              .holds_input = true},
                     .selection = app->selection,
                     .inquiry.has_budget = call->text[0] != '\0'};
    return (!call->text[0] ||
            number_parse_count(call->text, GENERATION_LIMIT, &request.inquiry.budget, error)) &&
           task_submit(app, &request.task, sizeof request, error);
}
