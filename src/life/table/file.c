/* Splits a .rule file into its sections, and makes a rule from them. */
#include "internal.h"
#include "table.h"

#include "tlife/base/ascii.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/life/rule_table.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    SECTION_RULE,
    SECTION_TABLE,
    SECTION_TREE,
    SECTION_COLORS,
    SECTION_NAMES,
    SECTION_ICONS,
    SECTION_UNKNOWN,
    /* What section_started_by() returns for any other line. */
    SECTION_NONE,
} SectionKind;

static const char *const section_names[] = {"@RULE",   "@TABLE", "@TREE",
                                            "@COLORS", "@NAMES", "@ICONS"};

typedef struct {
    Span text;
    /* The lines below the first heading of each kind. A section that is missing starts at NULL. */
    Lines sections[SECTION_UNKNOWN];
    /* The word after @RULE. */
    Span name;
    /* Whether there is no heading, as in a .table, .tree or .colors file. */
    bool is_bare;
} RuleSections;

static SectionKind section_started_by(Span line)
{
    if (span_length(line) < 2 || line.start[0] != '@' || !is_letter(line.start[1]))
        return SECTION_NONE;
    const Span word = span_next_word(&line, " \t#");
    SectionKind kind = SECTION_RULE;
    while (kind < SECTION_UNKNOWN && !span_is(word, section_names[kind]))
        kind++;
    /* Prose may start a line with the name of a section. */
    if (kind != SECTION_RULE && kind != SECTION_UNKNOWN && span_length(line) > 1 &&
        is_letter(line.start[1]))
        return SECTION_UNKNOWN;
    return kind;
}

/* A further @RULE starts another rule, so the text ends there. */
static RuleSections split_sections(const char *text, size_t length)
{
    const size_t mark = byte_order_mark_length(text, length);
    RuleSections file = {.text = {text + mark, text + length}, .is_bare = true};
    Lines lines = {.rest = file.text}, *open = NULL;
    bool has_section = false;
    for (Span line; lines_next(&lines, &line);) {
        const SectionKind kind = section_started_by(line);
        if (kind == SECTION_NONE)
            continue;
        file.is_bare = false;
        if (open)
            open->rest.end = line.start;
        if (kind == SECTION_RULE && has_section) {
            file.text.end = line.start;
            break;
        }
        has_section |= kind != SECTION_UNKNOWN;
        open =
            kind == SECTION_UNKNOWN || file.sections[kind].rest.start ? NULL : &file.sections[kind];
        if (open)
            *open = lines;
        if (open && kind == SECTION_RULE) {
            span_next_word(&line, " \t");
            file.name = span_next_word(&line, " \t");
        }
    }
    return file;
}

static bool has(const RuleSections *file, SectionKind kind)
{
    return file->sections[kind].rest.start != NULL;
}

/* The section that defines the rule: the first of @TABLE and @TREE, or SECTION_NONE. */
static SectionKind defining_section(const RuleSections *file)
{
    if (has(file, SECTION_TABLE) &&
        (!has(file, SECTION_TREE) ||
         file->sections[SECTION_TABLE].number < file->sections[SECTION_TREE].number))
        return SECTION_TABLE;
    return has(file, SECTION_TREE) ? SECTION_TREE : SECTION_NONE;
}

/* Makes the whole of a .table or .tree file its only section. */
static void take_as_one_section(RuleSections *file)
{
    const Lines all = {.rest = file->text};
    Lines lines = all;
    Span first;
    const bool is_tree =
        lines_next_content(&lines, &first) && span_is(span_next_word(&first, "_"), "num");
    file->sections[is_tree ? SECTION_TREE : SECTION_TABLE] = all;
}

/* Adds a text with '\n' at the end of each line, whatever ended it before. */
static void add_lines(Buffer *out, Span text)
{
    for (Lines lines = {.rest = text}; span_length(lines.rest) > 0;) {
        const char *start = lines.rest.start;
        Span line;
        lines_next(&lines, &line);
        buffer_add(out, start, span_length(line) > 0 ? (size_t)(line.end - start) : 0);
        buffer_add_char(out, '\n');
    }
}

/* Adds the lines of a .colors file, such as "color = 1 255 0 0", as a @COLORS section. */
static void add_old_colours(Buffer *out, Span text)
{
    buffer_add_text(out, "\n@COLORS\n");
    Lines lines = {.rest = text};
    for (Span line; lines_next_content(&lines, &line);) {
        const Span key = span_next_word(&line, " \t=");
        line.start = span_next_word(&(Span){line.start, line.end}, " \t=").start;
        /* Anything but a number could be taken for a heading once it starts a line. */
        if ((span_is(key, "color") || span_is(key, "gradient")) && span_length(line) > 0 &&
            is_digit(*line.start))
            add_lines(out, line);
    }
}

/* Adds the colours and names that `file` lacks from the text of a .colors or another .rule file. */
static void add_missing_sections(Buffer *out, const RuleSections *file, const char *text)
{
    const RuleSections other = split_sections(text, strlen(text));
    if (other.is_bare && !has(file, SECTION_COLORS))
        add_old_colours(out, other.text);
    for (SectionKind kind = SECTION_COLORS; kind <= SECTION_NAMES; kind++) {
        if (!has(file, kind) && has(&other, kind)) {
            buffer_printf(out, "\n%s\n", section_names[kind]);
            add_lines(out, other.sections[kind].rest);
        }
    }
}

/* Writes a .rule file that starts with its @RULE line, and needs no other file. */
static void write_definition(Buffer *out, const RuleSections *file, const char *name,
                             const char *colours)
{
    buffer_printf(out, "@RULE %s\n", name);
    if (file->is_bare)
        buffer_printf(out, "\n%s\n", section_names[defining_section(file)]);
    Lines lines = {.rest = file->text};
    if (has(file, SECTION_RULE)) {
        /* What comes before the @RULE line is put after it. */
        Span line = lines.rest;
        while (lines.number < file->sections[SECTION_RULE].number)
            lines_next(&lines, &line);
        add_lines(out, (Span){file->text.start, lines.number > 1 ? line.start : file->text.start});
    }
    add_lines(out, lines.rest);
    if (colours)
        add_missing_sections(out, file, colours);
}

/* A name must stay one word in a pattern's header, where a colon would start the boundary. */
static bool read_name(const RuleSections *file, const char *fallback, TableLabels *labels,
                      Error *error)
{
    const Span name = span_length(file->name) > 0 || !fallback
                          ? file->name
                          : (Span){fallback, fallback + strlen(fallback)};
    if (span_length(name) == 0)
        return error_set(error, "the rule has no name: its first line must be @RULE and the name");
    if (span_length(name) >= sizeof labels->name)
        return error_set(error, "the rule's name is longer than %zu bytes",
                         sizeof labels->name - 1);
    memcpy(labels->name, name.start, span_length(name));
    text_make_printable(labels->name);
    return (memcmp(labels->name, name.start, span_length(name)) == 0 &&
            !strpbrk(labels->name, " :$!")) ||
           error_set(error,
                     "a rule's name cannot have a space, a colon, $, ! or a control character");
}

static Evaluator *read_evaluator(const RuleSections *file, uint64_t *line, Error *error)
{
    const SectionKind kind = defining_section(file);
    if (kind == SECTION_NONE) {
        error_set_kind(error, ERROR_NOT_FOUND, "the rule file has no @TABLE or @TREE");
        return NULL;
    }
    Lines lines = file->sections[kind];
    Evaluator *evaluator = kind == SECTION_TABLE ? table_read_transitions(&lines, error)
                                                 : table_read_tree(&lines, error);
    if (!evaluator && error->kind != ERROR_NO_MEMORY)
        *line = lines.number;
    return evaluator;
}

static Rule *read_rule(const RuleSections *file, TableLabels *labels, const char *colours,
                       bool is_built_in, uint64_t *line, Error *error)
{
    Evaluator *evaluator = read_evaluator(file, line, error);
    if (!evaluator)
        return NULL;
    Buffer definition = {0};
    write_definition(&definition, file, labels->name, colours);
    if (definition.failed) {
        evaluator->destroy(evaluator);
        buffer_free(&definition);
        error_no_memory(error);
        return NULL;
    }
    const RuleSections whole = split_sections(definition.bytes, definition.length);
    table_read_colours(whole.sections[SECTION_COLORS], evaluator->states, labels);
    table_read_names(whole.sections[SECTION_NAMES], evaluator->states, labels);
    if (is_built_in)
        buffer_free(&definition);
    return table_rule_new(evaluator, labels, is_built_in ? NULL : definition.bytes, error);
}

static Rule *parse(Span text, const char *name, const char *colours, bool is_built_in,
                   uint64_t *line, Error *error)
{
    *line = 0;
    if (memchr(text.start, '\0', span_length(text))) {
        error_set(error, "a rule file must be text, and this has a zero byte");
        return NULL;
    }
    RuleSections file = split_sections(text.start, span_length(text));
    if (file.is_bare)
        take_as_one_section(&file);
    TableLabels *labels = memory_new(sizeof *labels, error);
    if (!labels)
        return NULL;
    Rule *rule = NULL;
    if (read_name(&file, name, labels, error))
        rule = read_rule(&file, labels, colours, is_built_in, line, error);
    else
        *line = file.sections[SECTION_RULE].number;
    free(labels);
    return rule;
}

Rule *rule_table_parse(const char *text, size_t length, const char *name, const char *colours,
                       uint64_t *line, Error *error)
{
    return parse((Span){text, text + length}, name, colours, false, line, error);
}

Rule *table_rule_from_text(const char *text, Error *error)
{
    uint64_t line;
    return parse((Span){text, text + strlen(text)}, NULL, NULL, true, &line, error);
}
