/* The clipboard, and the paste that floats until it is placed. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Terminals ignore or choke on more. */
enum { LARGEST_SYSTEM_COPY = 1 << 20 };

typedef struct {
    Task task;
    Clip clip;
    /* Copying: whether to erase too, and the RLE made. Reading: the text or name to read. */
    bool erases;
    Buffer text;
    /* Reading: the rule that the source names, and what was guessed. */
    bool has_rule;
    Rule rule;
    Warnings warnings;
    /* Changing the floating clip. */
    Symmetry symmetry;
    uint64_t generations;
    /* Placing. */
    PasteMode mode;
    Rect vacated;
    Population lost;
} Transfer;

static void release(Task *task)
{
    clip_free(&((Transfer *)task)->clip);
    buffer_free(&((Transfer *)task)->text);
}

static bool submit(App *app, Transfer *transfer, Error *error)
{
    transfer->task.release = release;
    return task_submit(app, &transfer->task, sizeof *transfer, error);
}

static Clip take_clip(Task *task)
{
    const Clip clip = ((Transfer *)task)->clip;
    ((Transfer *)task)->clip = (Clip){0};
    return clip;
}

static bool lift(Task *task, World *world, Error *error)
{
    Clip *clip = &((Transfer *)task)->clip;
    Engine *engine = universe_engine(world_universe(world));
    clip->area = rect_is_empty(clip->area) ? engine_box(engine) : clip->area;
    if (rect_is_empty(clip->area))
        return error_set(error, "there are no cells to copy");
    clip->cells = engine_take(engine, clip->area, error);
    return clip->cells;
}

static bool copy(Task *task, World *world, Error *error)
{
    Transfer *transfer = (Transfer *)task;
    if (!lift(task, world, error))
        return false;
    /* Without the text the copy still works inside tlife, and the message says so. */
    Error ignored;
    const Document document = {transfer->clip.cells, universe_about(world_universe(world))->rule,
                               .has_rule = true};
    if (pattern_population(document.cells) > LARGEST_SYSTEM_COPY ||
        !format_write_buffer(&transfer->text, FORMAT_RLE, &document, (Report){.error = &ignored}) ||
        transfer->text.length > LARGEST_SYSTEM_COPY)
        buffer_free(&transfer->text);
    return !transfer->erases || edit_erase(world, transfer->clip.area, error);
}

/* Held where the cursor is, a clip that is put straight back lands where it was. */
static Point grip_on(const App *app, Rect area)
{
    return rect_has(area, app->cursor) ? app->cursor : rect_centre(area);
}

static void copied(App *app, Task *task)
{
    Transfer *transfer = (Transfer *)task;
    const Population count = pattern_population(transfer->clip.cells);
    clip_free(&app->clipboard);
    app->clipboard = take_clip(task);
    app->clipboard_grip = grip_on(app, app->clipboard.area);
    selection_set(app, RECT_NONE);
    message_say(app, "%s %s %s%s. %s pastes.", transfer->erases ? "Cut" : "Copied",
                number_grouped(count).text, count == 1 ? "cell" : "cells",
                transfer->text.bytes ? ", also as RLE to the system clipboard"
                                     : ", too many for the system clipboard",
                board_key(app, "paste").text);
    free(app->outgoing_text);
    app->outgoing_text = transfer->text.bytes;
    transfer->text = (Buffer){0};
}

static bool copy_or_cut(App *app, bool erases, Error *error)
{
    Transfer transfer = {{.work = copy, .done = copied, .holds_input = true},
                         {NULL, app->selection},
                         .erases = erases};
    return submit(app, &transfer, error);
}

bool cmd_copy(App *app, const Call *call, Error *error)
{
    (void)call;
    return copy_or_cut(app, false, error);
}

bool cmd_cut(App *app, const Call *call, Error *error)
{
    (void)call;
    return selection_require(app, error) && copy_or_cut(app, true, error);
}

/* The cells stay where they are until they are placed, so Esc loses nothing. */
static void lifted(App *app, Task *task)
{
    const Clip clip = take_clip(task);
    floating_begin(app, clip, grip_on(app, clip.area), clip.area);
    camera_move_cursor(app, app->floating.grip);
}

bool cmd_move(App *app, const Call *call, Error *error)
{
    (void)call;
    Transfer transfer = {{.work = lift, .done = lifted, .holds_input = true},
                         .clip = {NULL, app->selection}};
    return selection_require(app, error) && submit(app, &transfer, error);
}

bool cmd_paste(App *app, const Call *call, Error *error)
{
    (void)call;
    if (!app->clipboard.cells)
        return error_set(error,
                         "nothing has been copied; RLE can also be pasted into the terminal");
    floating_begin(app, (Clip){pattern_retain(app->clipboard.cells), app->clipboard.area},
                   app->clipboard_grip, RECT_NONE);
    return true;
}

static Report report_of(Transfer *transfer, Error *error)
{
    return (Report){task_cancel(&transfer->task), &transfer->warnings, error};
}

/* Frees the document. */
static bool keep_document(Transfer *transfer, Document *document, Error *error)
{
    transfer->clip = (Clip){pattern_retain(document->cells), pattern_box(document->cells)};
    transfer->has_rule = document->has_rule;
    transfer->rule = document->rule;
    document_free(document);
    return !rect_is_empty(transfer->clip.area) || error_set(error, "that pattern has no cells");
}

static bool read_text(Task *task, World *world, Error *error)
{
    (void)world;
    Transfer *transfer = (Transfer *)task;
    Document document;
    return format_read_memory(buffer_text(&transfer->text), transfer->text.length, "pasted text",
                              &document, report_of(transfer, error)) &&
           keep_document(transfer, &document, error);
}

static bool read_named(Task *task, World *world, Error *error)
{
    Transfer *transfer = (Transfer *)task;
    Document document;
    Origin origin;
    return pattern_source_open(buffer_text(&transfer->text),
                               &universe_about(world_universe(world))->rule, &document, &origin,
                               report_of(transfer, error)) &&
           keep_document(transfer, &document, error);
}

static void was_read(App *app, Task *task)
{
    const Transfer *transfer = (Transfer *)task;
    const Clip clip = take_clip(task);
    floating_begin(app, clip, rect_centre(clip.area), RECT_NONE);
    message_warnings(app, &transfer->warnings);
    if (!transfer->has_rule || rule_equal(&transfer->rule, &app->snapshot.rule))
        return;
    char line[COMMAND_LINE_SIZE];
    snprintf(line, sizeof line, "rule %s", rule_text(&transfer->rule).text);
    question_ask(app, (Answers){line, NULL}, "This pattern is for the rule %s. Switch to it?",
                 rule_text_lettered(&transfer->rule).text);
}

static bool read_clip(App *app, bool is_name, const char *bytes, size_t length, Error *error)
{
    Transfer transfer = {.task = {.work = is_name ? read_named : read_text,
                                  .done = was_read,
                                  .activity = "Reading",
                                  .holds_input = true}};
    buffer_add(&transfer.text, bytes, length);
    return transfer.text.failed ? error_no_memory(error) : submit(app, &transfer, error);
}

/* An apgcode, or the path, often in quotes, that a terminal pastes for a file dropped on it. */
static const char *pasted_name(Paste paste, char line[LINE_SIZE])
{
    if (paste.length >= LINE_SIZE)
        return NULL;
    memcpy(line, paste.bytes, paste.length);
    line[paste.length] = '\0';
    char *name = text_trim(line);
    const size_t length = strlen(name);
    if (length > 2 && strchr("'\"", name[0]) && name[length - 1] == name[0]) {
        name[length - 1] = '\0';
        name++;
    }
    const bool is_code = pattern_source_is_code(name) && !strpbrk(name, " \r\n");
    return is_code || (name[0] == '/' && path_is_file(name)) ? name : NULL;
}

bool paste_text(App *app, Paste paste, Error *error)
{
    if (!app->runner)
        return error_set(error, "there is no board here to paste on");
    if (!paste.bytes)
        return error_set(error, "that paste is too large; save it as a file and stamp that");
    char line[LINE_SIZE];
    const char *name = pasted_name(paste, line);
    return name ? read_clip(app, true, name, strlen(name), error)
                : read_clip(app, false, paste.bytes, paste.length, error);
}

bool cmd_stamp(App *app, const Call *call, Error *error)
{
    return call->text[0] ? read_clip(app, true, call->text, strlen(call->text), error)
                         : browser_open(app, call->command, error);
}

static bool transform(Task *task, World *world, Error *error)
{
    (void)world;
    return clip_transform(&((Transfer *)task)->clip, ((Transfer *)task)->symmetry, error);
}

static bool advance(Task *task, World *world, Error *error)
{
    Transfer *transfer = (Transfer *)task;
    return clip_advance(&transfer->clip, world, transfer->generations, task_cancel(task), error);
}

static void changed(App *app, Task *task)
{
    clip_free(&app->floating.clip);
    app->floating.clip = take_clip(task);
    floating_changed(app);
}

static bool change_floating(App *app, Transfer transfer, Error *error)
{
    transfer.task.done = changed;
    transfer.task.holds_input = true;
    transfer.clip = (Clip){pattern_retain(app->floating.clip.cells), app->floating.clip.area};
    return submit(app, &transfer, error);
}

bool paste_transform(App *app, Symmetry symmetry, Error *error)
{
    return change_floating(app, (Transfer){{.work = transform}, .symmetry = symmetry}, error);
}

bool paste_advance(App *app, uint64_t generations, Error *error)
{
    return change_floating(
        app, (Transfer){{.work = advance, .activity = "Running"}, .generations = generations},
        error);
}

static bool place(Task *task, World *world, Error *error)
{
    Transfer *transfer = (Transfer *)task;
    return edit_paste(world, &transfer->clip, transfer->mode, transfer->vacated, &transfer->lost,
                      error);
}

static void placed(App *app, Task *task)
{
    const Population lost = ((Transfer *)task)->lost;
    if (lost)
        message_warn(app, "%s of its cells had no place here. %s takes the paste back.",
                     number_grouped(lost).text, board_key(app, "undo").text);
}

bool cmd_place(App *app, const Call *call, Error *error)
{
    if (call->text[0] && strcmp(call->text, "again") != 0)
        return call_refuse(call, error);
    if (!is_floating(app))
        return error_set(error, "nothing is floating: paste or stamp something first");
    Transfer transfer = {{.work = place, .done = placed},
                         .mode = app->floating.mode,
                         .vacated = app->floating.vacated};
    if (!floating_placed(app, &transfer.clip, error) || !submit(app, &transfer, error))
        return false;
    app->floating.vacated = RECT_NONE;
    if (!call->text[0])
        floating_end(app);
    return true;
}

bool cmd_paste_mode(App *app, const Call *call, Error *error)
{
    for (PasteMode mode = 0; mode < PASTE_MODE_COUNT; mode++) {
        if (call->text[0] ? strcmp(call->text, paste_mode_name(mode)) == 0
                          : mode == (app->floating.mode + 1) % PASTE_MODE_COUNT) {
            app->floating.mode = mode;
            return true;
        }
    }
    return call_refuse(call, error);
}
