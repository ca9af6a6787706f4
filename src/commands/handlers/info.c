/* Commands that show a pattern's name, comments and statistics, and change the first two. */
#include "handlers.h"

#include "../call.h"

#include "tlife/base/text.h"
#include "tlife/board/files.h"

#include <inttypes.h>

typedef struct {
    Task task;
    Document metadata;
    Kernel kernel;
    uint64_t seed;
    /* An object that is still open, with the fields of --stats. */
    Json json;
} InfoTask;

static bool read_info(Task *task, World *world, Error *error)
{
    InfoTask *info = (InfoTask *)task;
    const Universe *universe = world_universe(world);
    info->kernel = engine_kernel(universe_engine(universe));
    info->seed = universe_seed(universe);
    json_open_object(&info->json, NULL);
    universe_add_json_fields(universe, &info->json);
    return document_copy(&info->metadata, universe_metadata(universe), error);
}

static void release_info(Task *task)
{
    document_free(&((InfoTask *)task)->metadata);
    buffer_free(&((InfoTask *)task)->json.text);
}

static void add_statistics(TextPage *page, const Snapshot *snapshot)
{
    const NamedRule *known = rule_lookup(snapshot->rule);
    const Rect box = snapshot->box;
    text_page_add_labelled(page, "Rule", "%s%s%s", rule_text(snapshot->rule), known ? ", " : "",
                           known ? known->name : "");
    text_page_add_labelled(page, "Boundary", "%s %s", boundary_kind_name(snapshot->boundary.kind),
                           boundary_suffix(&snapshot->boundary).text);
    text_page_add_labelled(page, "Generation", "%s", number_grouped(snapshot->generation).text);
    text_page_add_labelled(page, "Population", "%s", number_grouped(snapshot->population).text);
    if (!rect_is_empty(box))
        text_page_add_labelled(page, "Bounding box",
                               "%" PRIu64 "x%" PRIu64 " at %" PRId64 ",%" PRId64, rect_width(box),
                               rect_height(box), box.left, box.top);
}

static void report_info(Call *call, void *data)
{
    InfoTask *info = data;
    const char *name = info->metadata.name, *comments = info->metadata.comments;
    const char *path = board_source_file(call->board)->path.text;

    TextPage *page = &call->result.page;
    page->title = "About this pattern";
    if (name)
        text_page_add_heading(page, name);
    if (comments)
        text_page_add_text(page, comments);
    if (name || comments)
        text_page_add_text(page, "");
    if (path[0])
        text_page_add_labelled(page, "File", "%s", path_abbreviated(path).text);
    add_statistics(page, call->snapshot);
    const char *engine = engine_kind_name(call->snapshot->engine);
    /* A guest's task has seen only a copy, which knows nothing of how the host runs the cells. */
    if (!board_permits(call->board, PERMISSION_CONTROL)) {
        text_page_add_labelled(page, "Engine", "%s, on the host", engine);
        return;
    }
    text_page_add_labelled(page, "Engine", "%s, %s kernel", engine, kernel_name(info->kernel));
    text_page_add_labelled(page, "Random seed", "%" PRIu64, info->seed);

    Json *json = &call->result.json;
    *json = info->json;
    info->json = (Json){0};
    json_add_string(json, "name", name);
    json_add_string(json, "comments", comments);
    json_add_string(json, "file", path[0] ? path : NULL);
    json_add_unsigned(json, "rng", info->seed);
    json_close_object(json);
}

bool cmd_info(Call *call, Error *error)
{
    InfoTask info = {.task = {.work = read_info,
                              .needs = TASK_NEEDS_COPY,
                              .release = release_info,
                              .blocks_input = true}};
    return call_submit(call, &info.task, sizeof info, report_info, error);
}

typedef struct {
    Task task;
    /* The name or the comment. If it is empty, the name or all the comments are removed. */
    char text[LINE_SIZE];
} AnnotateTask;

static bool set_name(Task *task, World *world, Error *error)
{
    const char *name = ((AnnotateTask *)task)->text;
    return world_annotate(world, name[0] ? name : NULL,
                          universe_metadata(world_universe(world))->comments, error);
}

static bool add_comment(Task *task, World *world, Error *error)
{
    const Document *metadata = universe_metadata(world_universe(world));
    const char *line = ((AnnotateTask *)task)->text;
    Buffer comments = {0};
    if (line[0])
        buffer_printf(&comments, "%s%s\n", metadata->comments ? metadata->comments : "", line);
    const bool added = comments.failed
                           ? error_no_memory(error)
                           : world_annotate(world, metadata->name, comments.bytes, error);
    buffer_free(&comments);
    return added;
}

static void report_annotated(Call *call, void *data)
{
    (void)data;
    call_say(call, "Updated. Type :info to see the name and the comments.");
}

static bool submit_annotation(Call *call, AnnotateTask self, Error *error)
{
    text_copy(self.text, sizeof self.text, call->argument);
    text_make_printable(self.text);
    return call_submit(call, &self.task, sizeof self, report_annotated, error);
}

bool cmd_name(Call *call, Error *error)
{
    return submit_annotation(call, (AnnotateTask){.task.work = set_name}, error);
}

bool cmd_comment(Call *call, Error *error)
{
    return submit_annotation(call, (AnnotateTask){.task.work = add_comment}, error);
}
