/*
 * Reads a census log. It checks the log's totals, so that a truncated log is refused. A log of
 * apgsearch has no list of ranges, since its soups always start at 0, and its first line may be the
 * token for uploading it.
 */
#include "tlife/census/census.h"

#include "log.h"
#include "roots.h"

#include "tlife/base/buffer.h"
#include "tlife/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define NOT_VALID "not a valid line of a census log"

enum { MAX_LINE_LENGTH = 1 << 20 };

typedef enum { IN_HEAD, IN_TABLE, IN_SAMPLES, IN_TOP_SOUPS } LogSection;

typedef struct {
    Census *census;
    LogSection section;
    bool has_ranges;
    /* Set after a first line that is valid only if it is a token, which @VERSION then follows. */
    bool needs_version;
    /* Whether spaces have been added to the ends of lines, as by copying from a terminal. */
    bool is_padded;
    /* The number of the root that was named last. */
    size_t root;
    /* The totals that the log states. */
    uint64_t soups, objects;
    /* The sum of the counts that have been read from its table. */
    uint64_t objects_listed;
    Error *error;
} LogReader;

/* Returns the rest of the line if it begins with the word `keyword`, and otherwise NULL. */
static char *after_keyword(char *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (strncmp(line, keyword, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + (line[length] == ' ');
}

/* Reads a list of ranges of soups, such as "0-99,200-299". A range includes its last number. */
static bool read_ranges(LogReader *reader, char *text)
{
    reader->has_ranges = true;
    char *rest;
    for (char *word = strtok_r(text, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        char *dash = strchr(word, '-');
        if (dash)
            *dash = '\0';
        uint64_t first, last;
        if (!number_parse_count(word, SOUP_LIMIT, &first, reader->error) ||
            !number_parse_count(dash ? dash + 1 : word, SOUP_LIMIT, &last, reader->error))
            return false;
        if (last < first)
            return error_set(reader->error, "a range of soups ends before it begins");
        const uint64_t base = reader->root * ROOT_STRIDE;
        if (!census_add_range(reader->census, (SoupRange){base + first, base + last + 1},
                              reader->error))
            return false;
    }
    return true;
}

static bool read_other_root(LogReader *reader, const char *root)
{
    if (!reader->census->root[0])
        return error_set(reader->error, LOG_ROOT " must come before " LOG_OTHER_ROOT);
    return soup_check_root(root, reader->error) &&
           census_add_root(reader->census, root, &reader->root, reader->error);
}

static bool read_keyword(LogReader *reader, char *line)
{
    Census *census = reader->census;
    if (after_keyword(line, LOG_ROOT)) {
        if (census->root[0])
            return error_set(reader->error,
                             "a second log begins here; put each log in its own file");
        return soup_check_root(after_keyword(line, LOG_ROOT), reader->error) &&
               text_copy(census->root, sizeof census->root, after_keyword(line, LOG_ROOT));
    }
    /* A root may end in a space, so only the other lines can show that there is padding. */
    reader->is_padded |= !after_keyword(line, LOG_OTHER_ROOT) && text_ends_with(line, " ");
    if (reader->is_padded) {
        text_trim(line);
        text_trim(census->root);
    }
    if (after_keyword(line, LOG_OTHER_ROOT))
        return read_other_root(reader, after_keyword(line, LOG_OTHER_ROOT));
    census->is_from_apgsearch |= after_keyword(line, LOG_VERSION) != NULL;
    if (after_keyword(line, LOG_RULE))
        return rule_replace(&census->rule,
                            rule_parse(after_keyword(line, LOG_RULE), reader->error));
    if (after_keyword(line, LOG_SYMMETRY))
        return soup_symmetry_parse(after_keyword(line, LOG_SYMMETRY), &census->symmetry,
                                   reader->error);
    if (after_keyword(line, LOG_NUM_SOUPS))
        return number_parse_count(after_keyword(line, LOG_NUM_SOUPS), UINT64_MAX, &reader->soups,
                                  reader->error);
    if (after_keyword(line, LOG_NUM_OBJECTS))
        return number_parse_count(after_keyword(line, LOG_NUM_OBJECTS), UINT64_MAX,
                                  &reader->objects, reader->error);
    if (after_keyword(line, LOG_SOUPS))
        return read_ranges(reader, after_keyword(line, LOG_SOUPS));
    reader->section = after_keyword(line, LOG_TABLE)     ? IN_TABLE
                      : after_keyword(line, LOG_SAMPLES) ? IN_SAMPLES
                      : after_keyword(line, LOG_TOP)     ? IN_TOP_SOUPS
                                                         : IN_HEAD;
    return true;
}

static bool is_code(const char *word)
{
    while (isalnum((unsigned char)*word) || *word == '_')
        word++;
    return !*word;
}

static bool read_count(LogReader *reader, ObjectCount *row, const char *word)
{
    if (!word || row->count)
        return error_set(reader->error, "%.100s %s", row->code,
                         word ? "is listed twice" : "has no count");
    if (!number_parse_count(word, UINT64_MAX - reader->objects_listed, &row->count, reader->error))
        return false;
    reader->objects_listed += row->count;
    return true;
}

/* Reads "N", or "K:N" for soup N of other root number K. */
static bool read_sample(LogReader *reader, ObjectCount *row, char *word)
{
    char *colon = strchr(word, ':');
    if (colon)
        *colon = '\0';
    uint64_t root = 0, soup;
    if ((colon &&
         !number_parse_count(word, reader->census->other_root_count, &root, reader->error)) ||
        !number_parse_count(colon ? colon + 1 : word, SOUP_LIMIT, &soup, reader->error))
        return false;
    object_count_add_sample(row, root * ROOT_STRIDE + soup);
    return true;
}

static bool read_row(LogReader *reader, char *line)
{
    char *rest;
    const char *code = strtok_r(line, " \t", &rest);
    if (!code || reader->section == IN_TOP_SOUPS)
        return true;
    if (reader->section == IN_HEAD || !is_code(code))
        return error_set(reader->error, NOT_VALID);
    ObjectCount *row = object_counts_row(&reader->census->counts, code);
    if (!row)
        return error_no_memory(reader->error);
    char *word = strtok_r(NULL, " \t", &rest);
    if (reader->section == IN_TABLE)
        return read_count(reader, row, word);
    if (!row->count)
        return error_set(reader->error, "%.100s is not in the table", code);
    for (; word; word = strtok_r(NULL, " \t", &rest))
        if (!read_sample(reader, row, word))
            return false;
    return true;
}

static bool read_line(LogReader *reader, Buffer *line, bool is_first, bool is_whole)
{
    if (line->failed)
        return error_no_memory(reader->error);
    if (!is_whole)
        return error_set(reader->error,
                         "unterminated line; the file is truncated or is not a census log");
    if (line->length && line->bytes[line->length - 1] == '\r')
        line->bytes[--line->length] = '\0';
    if (reader->needs_version && !(line->length && after_keyword(line->bytes, LOG_VERSION)))
        return error_set(reader->error, NOT_VALID);
    if (!line->length)
        return true;
    char *text = line->bytes + (is_first ? byte_order_mark_length(line->bytes, line->length) : 0);
    text += strspn(text, " \t");
    reader->needs_version = is_first && text[0] && text[0] != '@';
    return reader->needs_version ||
           (text[0] == '@' ? read_keyword(reader, text) : read_row(reader, text));
}

static bool add_implied_range(LogReader *reader)
{
    if (reader->has_ranges || !reader->census->is_from_apgsearch || !reader->soups)
        return true;
    reader->has_ranges = true;
    if (reader->soups > SOUP_LIMIT)
        return error_set(reader->error, LOG_NUM_SOUPS " is too large");
    return census_add_range(reader->census, (SoupRange){0, reader->soups}, reader->error);
}

static bool check_totals(const LogReader *reader)
{
    const char *missing = !reader->census->root[0] ? LOG_ROOT
                          : !reader->census->rule  ? LOG_RULE
                          : !reader->has_ranges
                              ? (reader->census->is_from_apgsearch ? LOG_NUM_SOUPS : LOG_SOUPS)
                              : NULL;
    if (missing)
        return error_set(reader->error, "no %s line; the file is truncated or is not a census log",
                         missing);
    if (reader->soups != census_soups(reader->census))
        return error_set(reader->error,
                         LOG_NUM_SOUPS " is %" PRIu64 ", but " LOG_SOUPS " has %" PRIu64,
                         reader->soups, census_soups(reader->census));
    return reader->objects == reader->objects_listed ||
           error_set(reader->error, LOG_NUM_OBJECTS " is %" PRIu64 ", but the table has %" PRIu64,
                     reader->objects, reader->objects_listed);
}

bool census_read(Census *census, FILE *stream, const char *name, Error *error)
{
    *census = (Census){0};
    LogReader reader = {census, .error = error};
    Buffer line = {0};
    bool ok = true;
    for (int letter = 0, number = 1; ok && letter != EOF; number++) {
        buffer_clear(&line);
        while ((letter = getc(stream)) != EOF && letter != '\n' && line.length < MAX_LINE_LENGTH)
            buffer_add_char(&line, (char)letter);
        ok = read_line(&reader, &line, number == 1, letter == '\n' || !line.length) ||
             error_prefix(error, "%.200s:%d: ", name, reader.needs_version ? 1 : number);
    }
    buffer_free(&line);
    if (ferror(stream))
        return error_from_errno(error, "%.200s", name);
    return ok && ((add_implied_range(&reader) && check_totals(&reader)) ||
                  error_prefix(error, "%.200s: ", name));
}
