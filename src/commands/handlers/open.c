/* Commands that open a pattern in place of the one on the board. */
#include "handlers.h"

#include "../call.h"

#include "tlife/base/text.h"
#include "tlife/board/view.h"
#include "tlife/library/pattern_name.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Task task;
    char name[sizeof BUILT_IN_PREFIX + LINE_SIZE];
    bool plays;
    /* If this is false the pattern is only read, so that nobody is asked about one that is bad. */
    bool may_replace;
    SourceFile source;
    Warnings warnings;
} OpenTask;

static bool open_pattern(Task *task, World *world, Error *error)
{
    OpenTask *self = (OpenTask *)task;
    Document document;
    if (!pattern_name_open(self->name, universe_metadata(world_universe(world))->rule, &document,
                           &self->source, (Report){task_cancel_flag(task), &self->warnings, error}))
        return false;
    const bool loaded = self->may_replace && world_load(world, &document, false, error);
    document_free(&document);
    if (!loaded)
        return !self->may_replace;
    world_mark_saved(world, false, path_file_id(self->source.path.text));
    return !self->plays || world_play(world, error);
}

static void finish_open(Call *call, void *data)
{
    const OpenTask *self = data;
    const char *path = self->source.path.text, *name = self->name;
    if (text_starts_with(name, BUILT_IN_PREFIX))
        name += strlen(BUILT_IN_PREFIX);
    if (!self->may_replace) {
        call_confirm_force(call, "There are unsaved edits. Open %s over them?",
                           path_basename(name));
        return;
    }
    board_show_new_pattern(call->board, &self->source);
    call_say(call, "Opened %s.", path[0] ? path_abbreviated(path).text : name);
    call_add_warnings(call, &self->warnings);
}

static bool submit_open(Call *call, const char *prefix, bool plays, Error *error)
{
    OpenTask self = {{.work = open_pattern, .activity = "Opening", .blocks_input = true},
                     .plays = plays,
                     .may_replace = call->request.force || !call->snapshot->unsaved};
    snprintf(self.name, sizeof self.name, "%s%s", prefix, call->argument);
    return call_submit(call, &self.task, sizeof self, finish_open, error);
}

bool cmd_open(Call *call, Error *error)
{
    if (!call->argument[0])
        return call_open_dialog(call, DIALOG_OPEN_BROWSER, "");
    return submit_open(call, "", false, error);
}

bool cmd_seed(Call *call, Error *error)
{
    /* With no screen nothing would stop the play, so the pattern is only opened, as by --seed. */
    return submit_open(call, BUILT_IN_PREFIX, board_has_screen(call->board), error);
}
