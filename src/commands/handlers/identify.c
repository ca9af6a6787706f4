/* The command that says what the board, the selection or the paste is, and what becomes of it. */
#include "handlers.h"

#include "../call.h"

#include "tlife/board/tools.h"
#include "tlife/identify/identify.h"
#include "tlife/library/built_in_names.h"

#include <stdio.h>

typedef struct {
    Task task;
    /* Empty for the whole board. */
    Rect selection;
    /* The floating paste, which is identified instead if it has cells. */
    Clip paste;
    IdentifyOptions options;
    /* The generation that the board was at. */
    uint64_t generation;
    Identification identification;
} IdentifyTask;

static bool replace_with_paste(Document *document, const Clip *paste, Error *error)
{
    document->boundary = (Boundary){0};
    return pattern_replace(&document->cells, clip_cells_under(paste, document->rule)) ||
           error_no_memory(error);
}

static bool identify_cells(Task *task, World *world, Error *error)
{
    IdentifyTask *self = (IdentifyTask *)task;
    Document document;
    if (!world_document(world, false, &document, error))
        return false;
    self->generation = document.generation;
    self->options.engine = *universe_options(world_universe(world));
    self->options.engine.kind = ENGINE_AUTO;
    self->options.cancel = task_cancel_flag(task);
    self->options.create_names = built_in_object_names;
    const bool done =
        (!self->paste.cells || replace_with_paste(&document, &self->paste, error)) &&
        (rect_is_empty(self->selection) || document_keep_area(&document, self->selection, error)) &&
        identify(&document, &self->options, &self->identification, error);
    document_free(&document);
    return done;
}

static void release_identification(Task *task)
{
    clip_free(&((IdentifyTask *)task)->paste);
    identification_free(&((IdentifyTask *)task)->identification);
}

static void add_description_line(void *page, const char *label, const char *text)
{
    if (label) {
        text_page_add_labelled(page, label, "%s", text);
    } else {
        text_page_add_text(page, text);
        text_page_add_text(page, "");
    }
}

static void add_note(TextPage *page, const char *text)
{
    text_page_add_text(page, "");
    text_page_add_text(page, text);
}

static void suggest_larger_budget(TextPage *page, uint64_t generations_run)
{
    int exponent = 7;
    for (uint64_t budget = 10000000; budget <= generations_run; budget *= 10, exponent++)
        if (budget == GENERATION_LIMIT)
            return;
    char text[96];
    snprintf(text, sizeof text,
             "To run for longer, give a number of generations, such as :identify 1e%d.", exponent);
    add_note(page, text);
}

static void report_identification(Call *call, void *data)
{
    const IdentifyTask *self = data;
    const Identification *found = &self->identification;
    const bool has_lifespan = found->kind == KIND_SETTLES || found->kind == KIND_DIES;
    identification_write_json(found, &call->result.json);

    TextPage *page = &call->result.page;
    page->title = self->paste.cells                ? "The paste"
                  : rect_is_empty(self->selection) ? "The board"
                                                   : "The selection";
    identification_describe(found, add_description_line, page);
    if (has_lifespan && self->generation)
        add_note(page, "Generations are counted from the current one.");
    if (has_lifespan && found->boundary.kind != BOUNDARY_PLANE)
        add_note(page, "This result is for this grid. To study cells on an infinite plane, select "
                       "them first.");
    if (found->measures.period_count > 0 && found->measures.has_rules && !self->paste.cells &&
        board_permits(call->board, PERMISSION_CONTROL))
        add_note(page, "See also :colouring period and :transitions.");
    if (found->kind == KIND_UNKNOWN)
        suggest_larger_budget(page, found->generations_run);
}

bool cmd_identify(Call *call, Error *error)
{
    IdentifyTask self = {
        .task = {.work = identify_cells,
                 .needs = board_floating(call->board) ? TASK_NEEDS_RULE : TASK_NEEDS_COPY,
                 .release = release_identification,
                 .activity = "Identifying",
                 .blocks_input = true},
        .selection = board_selection(call->board).area,
        .options.has_budget = call->argument[0] != '\0'};
    if (self.options.has_budget &&
        !number_parse_count(call->argument, GENERATION_LIMIT, &self.options.budget, error))
        return false;
    if (board_floating(call->board) && !board_floating_at_cursor(call->board, &self.paste, error))
        return false;
    return call_submit(call, &self.task, sizeof self, report_identification, error);
}
