/* Reads a pattern and makes it a floating paste: by its name, or from text pasted as input. */
#include "browse.h"
#include "floating.h"
#include "handlers.h"

#include "../call.h"

#include "tlife/base/text.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/rules.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/library/lexicon.h"
#include "tlife/library/pattern_name.h"
#include "tlife/life/history_rule.h"
#include "tlife/life/marks.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Task task;
    /* The name of a pattern, or else the contents of a pattern file. */
    Buffer text;
    bool is_name;
    /* Whether it was pasted into the terminal, and so keeps its name and comments in `credit`. */
    bool is_pasted;
    Credit credit;
    Clip clip;
    /* The rule that the pattern states, or NULL if it states none. */
    Rule *rule;
    /* Whether the pattern has marks that the rule of the board cannot keep. */
    bool loses_marks;
    bool is_from_lexicon;
    Warnings warnings;
} StampTask;

static void release_stamp(Task *task)
{
    StampTask *stamp = (StampTask *)task;
    clip_free(&stamp->clip);
    credit_free(&stamp->credit);
    buffer_free(&stamp->text);
    rule_release(stamp->rule);
}

/* Whether the rules are the same, or differ only in their History variants. */
static bool have_same_base(const Rule *a, const Rule *b)
{
    const Rule *base_a = rule_history_base(a), *base_b = rule_history_base(b);
    return rule_equal(base_a ? base_a : a, base_b ? base_b : b);
}

static bool read_stamp(Task *task, World *world, Error *error)
{
    StampTask *stamp = (StampTask *)task;
    const Report report = {task_cancel_flag(task), &stamp->warnings, error};
    const char *text = buffer_text(&stamp->text);
    const Rule *board_rule = universe_metadata(world_universe(world))->rule;
    Document document;
    SourceFile source = {0};
    if (!(stamp->is_name
              ? pattern_name_open(text, board_rule, &document, &source, report)
              : format_read_bytes_with((ByteOrigin){-1, text, stamp->text.length}, "pasted text",
                                       &(RuleSearch){.current = board_rule}, &document, report)))
        return false;
    stamp->clip = (Clip){pattern_retain(document.cells), pattern_box(document.cells),
                         rule_retain(document.rule)};
    stamp->rule = document.has_rule ? rule_retain(document.rule) : NULL;
    stamp->is_from_lexicon = source.is_from_lexicon;
    stamp->loses_marks =
        pattern_planes(document.cells) > 1 && !rules_share_states(document.rule, board_rule);
    const Credit credit = {document.name, document.comments, true, rect_corner(stamp->clip.area)};
    const bool copied = !stamp->is_pasted || credit_copy(&stamp->credit, &credit, error);
    document_free(&document);
    return copied &&
           (!rect_is_empty(stamp->clip.area) || error_set(error, "the pattern has no cells"));
}

static void float_stamp(Call *call, void *data)
{
    StampTask *stamp = data;
    Error error;
    if (!board_check_stamp(call->board, &stamp->clip, &error)) {
        call_fail(call, &error);
        return;
    }
    const Clip clip = clip_take(&stamp->clip);
    board_set_floating(call->board,
                       (FloatingPaste){clip, .handle = rect_centre(clip.area), .has_start = true,
                                       .start = board_cursor(call->board), .is_stamp = true});
    remember_stamp(call);
    board_set_floating_credit(call->board, &stamp->credit);
    if (stamp->is_from_lexicon)
        call_say(call, LEXICON_CREDIT ".");
    call_add_warnings(call, &stamp->warnings);
    if (!stamp->rule || call->request.force)
        return;
    /* A script that stamps a pattern by its name is not stopped by a question about marks. */
    if (have_same_base(stamp->rule, call->snapshot->rule) &&
        !(stamp->loses_marks && stamp->is_pasted)) {
        if (stamp->loses_marks)
            warnings_add(&call->result.warnings,
                         "to keep the pattern's marks, switch to its rule with :rule %s",
                         rule_text(stamp->rule));
        return;
    }
    if (!board_permits(call->board, PERMISSION_CONTROL)) {
        warnings_add(&call->result.warnings, "this pattern is meant for the rule %s",
                     rule_display_text(stamp->rule));
        return;
    }
    board_set_floating_rule(call->board, stamp->rule);
    const Request switch_rule = request_make("rule", rule_text(stamp->rule));
    call_confirm(call, &switch_rule, "This pattern uses the rule %s. Switch to that rule?",
                 rule_display_text(stamp->rule));
}

static bool submit_stamp(Call *call, bool is_name, const char *bytes, size_t length, Error *error)
{
    StampTask stamp = {{.work = read_stamp,
                        .needs = TASK_NEEDS_RULE,
                        .release = release_stamp,
                        .activity = "Reading",
                        .blocks_input = true},
                       .is_name = is_name,
                       .is_pasted = !call->argument[0]};
    buffer_add(&stamp.text, bytes, length);
    return stamp.text.failed ? error_no_memory(error)
                             : call_submit(call, &stamp.task, sizeof stamp, float_stamp, error);
}

bool cmd_stamp(Call *call, Error *error)
{
    if (!call_needs_browser(call))
        return submit_stamp(call, true, call->argument, strlen(call->argument), error);
    if (editor_last_stamp(call->editor)->clip.cells)
        call_say(call, "For the last stamp again, press Esc and then %s.",
                 call_key_for(call, "last-stamp").text);
    return call_open_dialog(call, DIALOG_STAMP_BROWSER, call->argument);
}

/* Copies a short paste into `line`, and returns it without spaces around it. A long one gives "".
 */
static char *short_paste_text(Paste paste, char line[LINE_SIZE])
{
    const size_t length = paste.length < LINE_SIZE ? paste.length : 0;
    memcpy(line, paste.bytes, length);
    line[length] = '\0';
    return text_trim(line);
}

/*
 * If the paste is an apgcode, a soup or the path of a file, returns that from within `line`, and
 * otherwise NULL. A terminal pastes a path, often in quotes, when a file is dropped on it.
 */
static const char *pasted_name(Paste paste, char line[LINE_SIZE])
{
    char *name = short_paste_text(paste, line);
    const size_t length = strlen(name);
    if (length > 2 && strchr("'\"", name[0]) && name[length - 1] == name[0]) {
        name[length - 1] = '\0';
        name++;
    }
    const bool is_code = pattern_name_is_code(name) && !strpbrk(name, " \r\n");
    return is_code || (name[0] == '/' && (path_is_file(name) || library_count_in_archive(name)))
               ? name
               : NULL;
}

static bool is_pattern(const char *text)
{
    Document document;
    Error ignored;
    const bool read = format_read_bytes_with((ByteOrigin){-1, text, strlen(text)}, "", NULL,
                                             &document, (Report){.error = &ignored});
    document_free(&document);
    return read;
}

static void confirm_rule(Call *call, const char *text, const Rule *rule)
{
    const Request switch_rule = request_make("rule", text);
    if (board_permits(call->board, PERMISSION_CONTROL))
        call_confirm(call, &switch_rule, "Switch to the rule %s?", rule_display_text(rule));
    else
        call_say(call, "That is a rule, and only the host can change the rule.");
}

/*
 * If `text` is a rule, its name or the path of its file, asks whether to switch to it, and returns
 * true. Text that can also be cells, such as "b2o", is taken as cells unless it has a slash.
 */
static bool offer_pasted_rule(Call *call, const char *text)
{
    Error no_rule;
    Boundary boundary = {0};
    Rule *rule = *text && !strpbrk(text, "\r\n")
                     ? board_find_rule(call->board, text, &boundary, &no_rule)
                     : NULL;
    const bool is_rule = rule && (strchr(text, '/') || !is_pattern(text));
    if (is_rule)
        confirm_rule(call, text, rule);
    rule_release(rule);
    return is_rule;
}

/* Asks whether to switch to the table whose .rule file was pasted. */
static bool offer_pasted_table(Call *call, Paste paste, Error *error)
{
    uint64_t line = 0;
    Rule *rule = rule_from_definition(paste.bytes, paste.length, &line, error);
    if (!rule)
        return error_prefix(error, "pasted text:%" PRIu64 ": ", MAX(line, 1));
    board_set_floating_rule(call->board, rule);
    confirm_rule(call, rule_text(rule), rule);
    rule_release(rule);
    return true;
}

static bool stamp_pasted_text(Call *call, Paste paste, Error *error)
{
    if (!board_check_permission(call->board, PERMISSION_STAMP, error))
        return false;
    if (!paste.bytes)
        return error_set(error, "the pasted text is too large; save it as a file and open that");
    if (rule_definition_section(paste.bytes, paste.length, "@RULE") == paste.bytes)
        return offer_pasted_table(call, paste, error);
    char line[LINE_SIZE];
    const char *name = pasted_name(paste, line);
    if (name && library_count_in_archive(name) > 1)
        return call_open_dialog(call, DIALOG_STAMP_BROWSER, name);
    if (name)
        return offer_pasted_rule(call, name) || submit_stamp(call, true, name, strlen(name), error);
    return offer_pasted_rule(call, short_paste_text(paste, line)) ||
           submit_stamp(call, false, paste.bytes, paste.length, error);
}

bool command_paste_text(Editor *editor, Paste paste, Requester requester)
{
    Error error;
    Call *call = call_begin(editor, &(Request){.name = "stamp"}, requester);
    return call && call_handler_returned(call, stamp_pasted_text(call, paste, &error), &error);
}
