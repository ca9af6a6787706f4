/* What a file says besides its cells: rule, position, name, comments, and prose around them. */
#include "reader.h"
#include "rle_header.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <strings.h>

enum {
    GRD_VERSION = 1,
    LONGEST_NAME = 255,
    COMMENTS_LIMIT = 1 << 20,
    TEXT_LIMIT = 16 << 20,
    MOST_RULES = 1000
};

/* Removes the end of "LifeHistory" or "B36/S23Super", which may have a boundary after it. */
static bool cut_history(char *rule)
{
    static const char *const endings[] = {"History", "Super"};
    const size_t length = strcspn(rule, ":");
    for (size_t i = 0; i < LENGTH(endings); i++) {
        const size_t size = strlen(endings[i]);
        if (length > size && strncasecmp(rule + length - size, endings[i], size) == 0) {
            memmove(rule + length - size, rule + length, strlen(rule + length) + 1);
            return true;
        }
    }
    return false;
}

static bool parse_rule(Reader *reader, const char *text, Error *error)
{
    Document *document = reader->document;
    if (++reader->rules_named > MOST_RULES)
        return error_set(error, "a rule is named more than %d times", MOST_RULES);
    char whole[400], base[sizeof whole];
    text_copy(whole, sizeof whole, text);
    text = text_trim(whole);
    text_copy(base, sizeof base, text);
    reader->has_history = cut_history(base) && boundary_parse_with_rule(base, &document->rule,
                                                                        &document->boundary, error);
    if (reader->has_history)
        reader_warn(reader, "%.60s is read as %s, with its odd states alive", text,
                    rule_text(&document->rule).text);
    else if (!boundary_parse_with_rule(text, &document->rule, &document->boundary, error))
        return false;
    document->has_rule = true;
    document->has_boundary = document->has_boundary || strchr(text, ':');
    return true;
}

bool reader_set_rule(Reader *reader, const char *text)
{
    return parse_rule(reader, text, reader->report.error);
}

bool reader_set_generation(Reader *reader, const char *text)
{
    char number[64] = "";
    text = skip_spaces(text);
    text_copy(number, MIN(sizeof number, strcspn(text, SPACES) + 1), text);
    return number_parse_count(number, GENERATION_LIMIT, &reader->document->generation,
                              reader->report.error) ||
           error_prefix(reader->report.error, "generation ");
}

bool reader_set_version(Reader *reader, const char *text)
{
    int64_t version = 0;
    if (!take_integer(&text, &version) || version < 1)
        return reader_fail(reader, "Grd= needs a version number, as in Grd=1");
    if (version > GRD_VERSION)
        return reader_fail(reader,
                           "this file is from a newer tlife, and this one reads up to Grd=%d",
                           GRD_VERSION);
    reader->is_grd = true;
    return true;
}

/* A byte that is not UTF-8 is taken for Windows-1252, of which Latin-1 is a part. */
static uint32_t next_character(const char **text)
{
    static const uint16_t windows[32] = {
        0x20AC, '?',    0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, '?',    0x017D, '?',    '?',    0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, '?',    0x017E, 0x0178};
    const char *start = *text;
    const uint8_t byte = (uint8_t)*start;
    const uint32_t character = utf8_next(text);
    if (byte < 0x80 || *text - start > 1)
        return character;
    return byte < 0xA0 ? windows[byte - 0x80] : byte;
}

static void add_printable(Buffer *buffer, const char *text)
{
    const char *end = text + strlen(text);
    while (end > text && is_one_of(end[-1], SPACES))
        end--;
    while (text < end) {
        const uint32_t character = next_character(&text);
        char bytes[UTF8_MAX];
        if (text_is_printable(character) && character != REPLACEMENT_CHARACTER)
            buffer_add(buffer, bytes, utf8_encode(character, bytes));
        else
            buffer_add_char(buffer, character == '\t' ? ' ' : '?');
    }
}

bool reader_count_text(Reader *reader)
{
    reader->text_bytes += strlen(reader->line.text) + 1;
    return reader->text_bytes <= TEXT_LIMIT ||
           reader_fail(reader, "too large: the limit is 16 MiB of comments and other text");
}

bool reader_add_comment(Reader *reader, const char *text)
{
    if (reader->comments.length > COMMENTS_LIMIT)
        return true;
    add_printable(&reader->comments, text);
    buffer_add_char(&reader->comments, '\n');
    if (reader->comments.length > COMMENTS_LIMIT)
        reader_warn(reader, "only the first megabyte of comments was kept");
    return !reader->comments.failed || error_no_memory(reader->report.error);
}

/* A second name, or an endless one, is kept as a comment. */
static bool set_name(Reader *reader, const char *text)
{
    text = skip_spaces(text);
    if (!*text)
        return true;
    Buffer name = {0};
    add_printable(&name, text);
    const bool failed = name.failed;
    if (failed || reader->document->name || name.length > (size_t)UTF8_MAX * LONGEST_NAME) {
        buffer_free(&name);
        return failed ? error_no_memory(reader->report.error) : reader_add_comment(reader, text);
    }
    reader->document->name = name.bytes;
    return true;
}

static bool set_position(Reader *reader, const char *text)
{
    if (!take_pair(&text, &reader->position.x, &reader->position.y))
        return reader_fail(reader, "a position needs two numbers, as in Pos=3,-2");
    reader->document->has_position = true;
    return rect_has(RECT_ALL, reader->position) || reader_fail_out_of_range(reader);
}

/* The keys of "#CXRLE Pos=3,-2 Gen=7 Grd=1". The version comes first: it may change the rest. */
static bool read_keys(Reader *reader, const char *text)
{
    static const struct {
        const char *key;
        bool (*set)(Reader *, const char *);
    } keys[] = {{"Grd", reader_set_version}, {"Pos", set_position}, {"Gen", reader_set_generation}};
    for (size_t i = 0; i < LENGTH(keys); i++)
        for (const char *at = text; *at; at += strcspn(at, SPACES)) {
            at = skip_spaces(at);
            if (take_word(&at, keys[i].key) && take(&at, "=") && !keys[i].set(reader, at))
                return false;
        }
    return true;
}

/* What follows "Rule:", "rule =" or the "Rule" of "Rule 23/3", or NULL. */
static const char *labelled_rule(const char *text)
{
    if (!take_word(&text, "rule"))
        return NULL;
    const char *value = skip_spaces(text);
    return take(&text, ":") || take(&text, "=") || memchr(value, '/', strcspn(value, SPACES))
               ? text
               : NULL;
}

/* Formats with no place for a name or a rule have them in comments, by custom. */
static bool read_description(Reader *reader, const char *text)
{
    const char *rest = text, *rule = labelled_rule(text);
    Error error;
    if (!reader->document->name && take(&rest, "Name:"))
        return set_name(reader, rest);
    if (rule && !reader->document->has_rule) {
        if (parse_rule(reader, rule, &error))
            return true;
        reader_warn(reader, "a comment names a rule that was not used: %s", error.message);
    }
    return reader_add_comment(reader, text);
}

static bool is_position(const char *text)
{
    Point point;
    return take_pair(&text, &point.x, &point.y) && is_blank(text);
}

/* `text` follows the '#'. */
static bool read_hash_line(Reader *reader, const char *text)
{
    const char *rest = text;
    if (take_word(&rest, "CXRLE"))
        return read_keys(reader, rest);
    if (is_life_signature(reader->line.text))
        return true;
    const bool lettered = is_letter(text[0]) && (!text[1] || is_one_of(text[1], SPACES));
    if (!lettered && labelled_rule(text))
        return read_description(reader, text);
    if (!lettered)
        return reader_add_comment(reader, text + (*text == ' '));

    rest = text + 1 + (text[1] != '\0');
    if (is_one_of(*text, "PpRr") && is_position(rest))
        return set_position(reader, rest);
    if (is_one_of(*text, "Rr") && !is_blank(rest))
        return reader_set_rule(reader, rest);
    if (is_one_of(*text, "Nn"))
        return set_name(reader, rest);
    if (is_one_of(*text, "Dd"))
        return read_description(reader, rest);
    return reader_add_comment(reader, is_one_of(*text, "CcOo") ? rest : text);
}

bool reader_remark(Reader *reader)
{
    const char *text = skip_spaces(reader->line.text);
    bool read = reader_count_text(reader) && (*text == '#' ? read_hash_line(reader, text + 1)
                                                           : read_description(reader, text + 1));
    while (read && !reader->line.ends && reader_next(reader))
        read = reader_count_text(reader) && reader_add_comment(reader, reader->line.text);
    return read;
}

bool reader_aside(Reader *reader)
{
    const char *text = reader->line.text;
    if (is_blank(text))
        return true;
    if (is_remark(text))
        return reader_remark(reader);
    if (labelled_rule(text) && !reader->document->has_rule) {
        Error error;
        if (parse_rule(reader, labelled_rule(text), &error))
            return true;
    }
    if (reader->line.starts && reader->skipped_lines++ == 0)
        reader->first_skipped_line = reader->line.number;
    return reader_count_text(reader);
}

static bool starts_as_a_row(const char *text)
{
    const size_t head = strspn(text, ".Oo01,;");
    if (head >= 3 && strcspn(text, "Oo01") < head && !is_letter(text[head]) &&
        !is_digit(text[head]))
        return true;
    return is_one_of(text[0], "01") && is_one_of(text[1], SPACES) &&
           is_one_of(*skip_spaces(text + 1), "01");
}

/* Such as "n/a,1,0". Words are parted by spaces too, so with those it takes three numbers. */
static bool ends_as_a_row(const char *text)
{
    const char *end = text + strlen(text);
    const char separator = (char)(end - text > 2 ? end[-2] : '\0');
    int numbers = 0;
    for (; end - text > 2 && is_one_of(end[-1], "01") && end[-2] == separator; end -= 2)
        numbers++;
    return is_one_of(separator, SPACES ",;") && numbers >= (separator == ' ' ? 3 : 2);
}

/* Whether it starts or ends as a row does, or has no word in it and is mostly what rows are made
 * of. */
static bool resembles_cells(const char *text)
{
    if (strstr(text, "o$") || starts_as_a_row(skip_spaces(text)) || ends_as_a_row(text))
        return true;
    size_t marks = 0, others = 0, letters = 0;
    for (const char *at = text; *at && letters < 3; at++) {
        if (is_digit(at[0]) && is_digit(at[1]) && (at[0] > '1' || at[1] > '1'))
            return false; /* a date, or another real number */
        const bool mark = is_one_of(*at, ".Oo*#01,;[]");
        marks += mark;
        others += !mark && !is_one_of(*at, SPACES);
        letters = is_letter(*at) ? letters + !mark : 0;
    }
    const bool has_life =
        strpbrk(text, "Oo01") || ((others || strpbrk(text, "*#")) && strchr(text, '.'));
    return letters < 3 && marks > others && has_life;
}

/* Such as one with a line number before it, whose cells would have them too. */
static bool is_damaged_header(const char *text)
{
    int64_t side;
    if (rle_header_parse(text, &(RleHeader){0}))
        return false;
    text += strspn(text, DIGITS SPACES ":.|");
    return take_word(&text, "x") && take(&text, "=") && take_integer(&text, &side) &&
           take(&text, ",") && take_word(&text, "y") && take(&text, "=");
}

bool reader_json_rule(Reader *reader)
{
    const char *at = strcasestr(reader->line.text, "rule\"");
    if (!at || reader->document->has_rule || !take(&at, "rule\"") || !take(&at, ":") ||
        !take(&at, "\""))
        return true;
    char rule[400];
    text_copy(rule, MIN(sizeof rule, strcspn(at, "\"") + 1), at);
    return reader_set_rule(reader, rule);
}

bool reader_aside_strictly(Reader *reader)
{
    const char *text = reader->line.text;
    if (is_damaged_header(text))
        return reader_fail(reader, "'%.50s' is not a header such as x = 3, y = 3, rule = B3/S23",
                           skip_spaces(text));
    /* A spreadsheet's "#N/A" or "#REF!" only looks like a remark. */
    const bool failed_formula = *text == '#' && is_letter(text[1]) && !is_one_of(text[2], SPACES);
    if (is_content(text) ? resembles_cells(text) : failed_formula && ends_as_a_row(text))
        return reader_fail(reader, "'%.30s' looks like cells, but is not a row like the others",
                           skip_spaces(text));
    /* With no header to follow, a rule that cannot be run must not pass for Life. */
    const char *rule = is_content(text) ? strcasestr(text, "rule") : NULL;
    if (rule && labelled_rule(rule) && (rule == skip_spaces(text) || strchr(rule, '=')) &&
        !reader->document->has_rule)
        return reader_set_rule(reader, labelled_rule(rule));
    return (!rule || reader_json_rule(reader)) && reader_aside(reader);
}
