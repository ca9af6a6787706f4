/* Reads a census log, and checks its totals so that one which was cut short is not added in. */
#include "tlife/census/census.h"

#include "log.h"

#include "tlife/base/buffer.h"
#include "tlife/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 20 };

typedef enum { IN_HEAD, IN_TABLE, IN_SAMPLES } Section;

typedef struct {
    Census *census;
    Section section;
    bool has_spans;
    uint64_t soups, objects, objects_listed;
    Error *error;
} Log;

/* The rest of a line that begins with `keyword`, or NULL. */
static char *after(char *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (strncmp(line, keyword, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + (line[length] == ' ');
}

static bool read_spans(Log *log, char *text)
{
    log->has_spans = true;
    char *rest;
    for (char *word = strtok_r(text, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        char *dash = strchr(word, '-');
        if (dash)
            *dash = '\0';
        uint64_t first, last;
        if (!number_parse_count(word, SOUP_LIMIT, &first, log->error) ||
            !number_parse_count(dash ? dash + 1 : word, SOUP_LIMIT, &last, log->error))
            return false;
        if (last < first)
            return error_set(log->error, "a range of soups ends before it begins");
        if (!census_add_range(log->census, (SoupRange){first, last + 1}, log->error))
            return false;
    }
    return true;
}

static bool read_keyword(Log *log, char *line)
{
    Census *census = log->census;
    if (after(line, LOG_ROOT)) {
        if (census->root[0])
            return error_set(log->error, "a second log begins here: give each its own file");
        return soup_check_root(after(line, LOG_ROOT), log->error) &&
               text_copy(census->root, sizeof census->root, after(line, LOG_ROOT));
    }
    if (after(line, LOG_RULE))
        return rule_replace(&census->rule, rule_parse(after(line, LOG_RULE), log->error));
    if (after(line, LOG_NUM_SOUPS))
        return number_parse_count(after(line, LOG_NUM_SOUPS), UINT64_MAX, &log->soups, log->error);
    if (after(line, LOG_NUM_OBJECTS))
        return number_parse_count(after(line, LOG_NUM_OBJECTS), UINT64_MAX, &log->objects,
                                  log->error);
    if (after(line, LOG_SOUPS))
        return read_spans(log, after(line, LOG_SOUPS));
    log->section = after(line, LOG_TABLE)     ? IN_TABLE
                   : after(line, LOG_SAMPLES) ? IN_SAMPLES
                                              : IN_HEAD;
    return true;
}

static bool is_code(const char *word)
{
    while (isalnum((unsigned char)*word) || *word == '_')
        word++;
    return !*word;
}

static bool read_count(Log *log, ObjectCount *row, const char *word)
{
    if (!word || row->count)
        return error_set(log->error, "%.100s %s", row->code,
                         word ? "is listed twice" : "has no count");
    if (!number_parse_count(word, UINT64_MAX - log->objects_listed, &row->count, log->error))
        return false;
    log->objects_listed += row->count;
    return true;
}

static bool read_row(Log *log, char *line)
{
    char *rest;
    const char *code = strtok_r(line, " \t", &rest);
    if (!code)
        return true;
    if (log->section == IN_HEAD || !is_code(code))
        return error_set(log->error, "this is not a line of a census log");
    ObjectCount *row = object_counts_row(&log->census->counts, code);
    if (!row)
        return error_no_memory(log->error);
    const char *word = strtok_r(NULL, " \t", &rest);
    if (log->section == IN_TABLE)
        return read_count(log, row, word);
    if (!row->count)
        return error_set(log->error, "%.100s is not in the table", code);
    for (uint64_t soup; word; word = strtok_r(NULL, " \t", &rest)) {
        if (!number_parse_count(word, SOUP_LIMIT, &soup, log->error))
            return false;
        object_count_add_sample(row, soup);
    }
    return true;
}

static bool read_line(Log *log, Buffer *line, bool is_whole)
{
    if (line->failed)
        return error_no_memory(log->error);
    if (!is_whole)
        return error_set(log->error, "the line has no end: this is not a whole census log");
    if (line->length && line->bytes[line->length - 1] == '\r')
        line->bytes[--line->length] = '\0';
    if (!line->length)
        return true;
    return line->bytes[0] == '@' ? read_keyword(log, line->bytes) : read_row(log, line->bytes);
}

static bool check_totals(const Log *log)
{
    const char *missing = !log->census->root[0] ? LOG_ROOT
                          : !log->census->rule  ? LOG_RULE
                          : !log->has_spans     ? LOG_SOUPS
                                                : NULL;
    if (missing)
        return error_set(log->error, "there is no %s line: this is not a whole census log",
                         missing);
    if (log->soups != census_soups(log->census))
        return error_set(log->error,
                         LOG_NUM_SOUPS " is %" PRIu64 ", but " LOG_SOUPS " has %" PRIu64,
                         log->soups, census_soups(log->census));
    return log->objects == log->objects_listed ||
           error_set(log->error, LOG_NUM_OBJECTS " is %" PRIu64 ", but the table has %" PRIu64,
                     log->objects, log->objects_listed);
}

bool census_read(Census *census, FILE *stream, const char *name, Error *error)
{
    *census = (Census){0};
    Log log = {census, .error = error};
    Buffer line = {0};
    bool going = true;
    for (int letter = 0, number = 1; going && letter != EOF; number++) {
        buffer_clear(&line);
        while ((letter = getc(stream)) != EOF && letter != '\n' && line.length < LONGEST_LINE)
            buffer_add_char(&line, (char)letter);
        going = read_line(&log, &line, letter == '\n' || !line.length) ||
                error_prefix(error, "%.200s:%d: ", name, number);
    }
    buffer_free(&line);
    if (ferror(stream))
        return error_from_errno(error, "%.200s", name);
    return going && (check_totals(&log) || error_prefix(error, "%.200s: ", name));
}
