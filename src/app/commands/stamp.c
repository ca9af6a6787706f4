/* Reading a pattern to float over the board: by its name, or from pasted text. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Task task;
    /* The pattern itself, or its name. */
    Buffer text;
    Clip clip;
    /* The rule that the source names, or NULL if it names none. */
    Rule *rule;
    Warnings warnings;
} Stamp;

static void release(Task *task)
{
    clip_free(&((Stamp *)task)->clip);
    buffer_free(&((Stamp *)task)->text);
    rule_release(((Stamp *)task)->rule);
}

static Report report_of(Stamp *request, Error *error)
{
    return (Report){task_cancel(&request->task), &request->warnings, error};
}

/* Frees the document. */
static bool keep_document(Stamp *request, Document *document, Error *error)
{
    request->clip = (Clip){pattern_retain(document->cells), pattern_box(document->cells)};
    request->rule = document->has_rule ? rule_retain(document->rule) : NULL;
    document_free(document);
    return !rect_is_empty(request->clip.area) || error_set(error, "that pattern has no cells");
}

static bool read_text(Task *task, World *world, Error *error)
{
    (void)world;
    Stamp *request = (Stamp *)task;
    Document document;
    return format_read_memory(buffer_text(&request->text), request->text.length, "pasted text",
                              &document, report_of(request, error)) &&
           keep_document(request, &document, error);
}

static bool read_named(Task *task, World *world, Error *error)
{
    Stamp *request = (Stamp *)task;
    Document document;
    SourceFile origin;
    return pattern_name_open(buffer_text(&request->text),
                             universe_metadata(world_universe(world))->rule, &document, &origin,
                             report_of(request, error)) &&
           keep_document(request, &document, error);
}

static void was_read(App *app, Task *task)
{
    Stamp *request = (Stamp *)task;
    const Clip clip = clip_take(&request->clip);
    floating_begin(app, clip, rect_centre(clip.area), RECT_NONE);
    message_warnings(app, &request->warnings);
    if (!request->rule || rule_equal(request->rule, app->snapshot.rule))
        return;
    char line[COMMAND_LINE_SIZE];
    snprintf(line, sizeof line, "rule %s", rule_text(request->rule));
    question_ask(app, (Answers){line, NULL}, "This pattern is for the rule %s. Switch to it?",
                 rule_display_text(request->rule));
}

static bool read_clip(App *app, bool is_name, const char *bytes, size_t length, Error *error)
{
    Stamp request = {.task = {.work = is_name ? read_named : read_text,
                              .done = was_read,
                              .release = release,
                              .activity = "Reading",
                              .holds_input = true}};
    buffer_add(&request.text, bytes, length);
    return request.text.failed ? error_no_memory(error)
                               : task_submit(app, &request.task, sizeof request, error);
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
    const bool is_code = pattern_name_is_code(name) && !strpbrk(name, " \r\n");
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
