/* A pattern's name and comments: showing and changing them. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <inttypes.h>

typedef struct {
    Task task;
    Document about;
    Kernel kernel;
    uint64_t seed;
} InfoTask;

static bool inquire(Task *task, World *world, Error *error)
{
    InfoTask *inquiry = (InfoTask *)task;
    const Universe *universe = world_universe(world);
    inquiry->kernel = engine_kernel(universe_engine(universe));
    inquiry->seed = universe_seed(universe);
    return document_copy(&inquiry->about, universe_metadata(universe), error);
}

static void release_inquiry(Task *task)
{
    document_free(&((InfoTask *)task)->about);
}

static void add_figures(Page *page, const Snapshot *snapshot)
{
    const NamedRule *known = rule_lookup(snapshot->rule);
    const Rect box = snapshot->box;
    page_add(page, "Rule", "%s%s%s", rule_text(snapshot->rule), known ? ", " : "",
             known ? known->name : "");
    page_add(page, "Boundary", "%s %s", boundary_kind_name(snapshot->boundary.kind),
             boundary_suffix(&snapshot->boundary).text);
    page_add(page, "Generation", "%s", number_grouped(snapshot->generation).text);
    page_add(page, "Population", "%s", number_grouped(snapshot->population).text);
    if (!rect_is_empty(box))
        page_add(page, "Box", "%" PRIu64 "x%" PRIu64 " at %" PRId64 ",%" PRId64, rect_width(box),
                 rect_height(box), box.left, box.top);
}

static void show_info(App *app, Task *task)
{
    const InfoTask *inquiry = (InfoTask *)task;
    Page page = {0};
    if (inquiry->about.name)
        page_heading(&page, inquiry->about.name);
    if (inquiry->about.comments)
        page_text(&page, inquiry->about.comments);
    if (inquiry->about.name || inquiry->about.comments)
        page_text(&page, "");
    if (origin_of(app)->path.text[0])
        page_add(&page, "File", "%s", path_abbreviated(origin_of(app)->path.text).text);
    add_figures(&page, &app->snapshot);
    page_add(&page, "Engine", "%s, %s kernel", engine_kind_name(app->snapshot.engine),
             kernel_name(inquiry->kernel));
    page_add(&page, "Random seed", "%" PRIu64, inquiry->seed);
    page_show(app, "About this pattern", &page);
}

bool cmd_info(App *app, const Call *call, Error *error)
{
    (void)call;
    InfoTask inquiry = {
        .task = {
            .work = inquire, .done = show_info, .release = release_inquiry, .holds_input = true}};
    return task_submit(app, &inquiry.task, sizeof inquiry, error);
}

typedef struct {
    Task task;
    char text[LINE_SIZE];
} Note;

static bool set_name(Task *task, World *world, Error *error)
{
    const char *name = ((Note *)task)->text;
    return world_annotate(world, name[0] ? name : NULL,
                          universe_metadata(world_universe(world))->comments, error);
}

static bool add_comment(Task *task, World *world, Error *error)
{
    const Document *about = universe_metadata(world_universe(world));
    const char *line = ((Note *)task)->text;
    Buffer comments = {0};
    if (line[0])
        buffer_printf(&comments, "%s%s\n", about->comments ? about->comments : "", line);
    const bool added = comments.failed ? error_no_memory(error)
                                       : world_annotate(world, about->name, comments.bytes, error);
    buffer_free(&comments);
    return added;
}

static void noted(App *app, Task *task)
{
    (void)task;
    message_say(app, "Noted. %s shows the name and the comments.", board_key(app, "info").text);
}

static bool submit_note(App *app, Note note, const char *text, Error *error)
{
    text_copy(note.text, sizeof note.text, text);
    text_make_printable(note.text);
    note.task.done = noted;
    return task_submit(app, &note.task, sizeof note, error);
}

bool cmd_name(App *app, const Call *call, Error *error)
{
    return submit_note(app, (Note){.task.work = set_name}, call->text, error);
}

bool cmd_comment(App *app, const Call *call, Error *error)
{
    return submit_note(app, (Note){.task.work = add_comment}, call->text, error);
}
