/* Reads RLE, with or without a header, and so .grd too. */
#include "rle_header.h"
#include "runs.h"

#define PICTURE_MARKS ".oO*"

typedef struct {
    Reader *reader;
    RleHeader header;
    bool has_header;
    Runs runs;
    /* Whether rows were typed one a line with no '$' at all, and whether one just ended so. */
    bool rows_are_lines, row_ended;
} Rle;

static bool is_header(const char *line)
{
    RleHeader header;
    return rle_header_parse(line, &header);
}

static const char *find_header(const Preview *preview)
{
    return preview_find(preview, preview->first, is_header);
}

static bool is_runs(const char *line)
{
    const char end = line[strspn(line, DIGITS SPACES "bo$.*xyzABCDEFGHIJKLMNOPQRSTUVWXYZ")];
    return is_content(line) && (end == '\0' || end == '!');
}

static bool has_before_end(const char *line, const char *set)
{
    return strcspn(line, set) < strcspn(line, "!");
}

/* Whether a line of such letters is surely more than a title like "Bob" or "2x2". */
static bool opens_runs(const Preview *preview, const char *line)
{
    enum { LONG_LINE = 30 };
    if (has_before_end(line, "$") || preview_has_only(preview, line))
        return true;
    const char *next = preview_next(preview, line);
    return has_only(line, DIGITS SPACES "bo!") && strchr(line, 'o') &&
           ((next && begins_with(next, "$")) || strpbrk(line, DIGITS) || strlen(line) > LONG_LINE);
}

static const char *find_bare_runs(const Preview *preview)
{
    const char *start = NULL;
    bool has_cells = false, has_punctuation = false;
    for (const char *line = preview->first; line; line = preview_next(preview, line)) {
        if (start && is_blank(line))
            continue;
        if (start && begins_with(line, "!") && has_cells)
            return start;
        if (!is_runs(line) || (!start && !opens_runs(preview, line))) {
            start = NULL;
            has_cells = has_punctuation = false;
            continue;
        }
        start = start ? start : line;
        has_cells = has_cells || has_before_end(line, "oOA*x");
        has_punctuation = has_punctuation || strpbrk(line, "$!");
        if (has_cells && has_punctuation)
            return start;
    }
    /* With no '$' and no '!', only counts of b and o tell it from a picture or a word. */
    return start && has_cells && has_only(start, DIGITS SPACES "bo") && strpbrk(start, DIGITS) &&
                   (!preview->whole || preview_has_only(preview, start))
               ? start
               : NULL;
}

/* Whether the header's size says where the pattern goes. */
static bool header_fits(const Rle *rle)
{
    const Rect grid = boundary_rect(&rle->reader->document->boundary);
    return rle->header.width > 0 && rle->header.height > 0 &&
           (uint64_t)rle->header.width <= MIN(rect_width(grid), COORDINATE_LIMIT) &&
           (uint64_t)rle->header.height <= MIN(rect_height(grid), COORDINATE_LIMIT);
}

static Point corner_of(const Rle *rle)
{
    const Document *document = rle->reader->document;
    if (document->has_position)
        return rle->reader->position;
    if (header_fits(rle))
        return (Point){-(rle->header.width / 2), -(rle->header.height / 2)};
    return (Point){-(document->boundary.width / 2), -(document->boundary.height / 2)};
}

static bool has_row_end(const char *line)
{
    return !is_remark(line) && strchr(line, '$');
}

/* A row typed as a picture, whose '$' was forgotten, still ends with its line. */
static bool ends_row(const Rle *rle, const char *text)
{
    const SourceLine *line = &rle->reader->line;
    const uint64_t column = (uint64_t)rle->runs.next.x - (uint64_t)rle->runs.left;
    return rle->has_header && rle->header.height != 1 && line->is_first_piece &&
           line->is_last_piece && has_only(text, PICTURE_MARKS SPACES) &&
           (rle->rows_are_lines || column == (uint64_t)rle->header.width);
}

static bool read_runs(Rle *rle, const char *text)
{
    if (!rle->runs.reader)
        rle->runs = runs_start(rle->reader, corner_of(rle), 'p');
    if (rle->row_ended && is_one_of(*skip_spaces(text), PICTURE_MARKS)) {
        reader_warn(rle->reader, "rows with no '$' were taken to end with their lines");
        if (!runs_read(&rle->runs, "$"))
            return false;
    }
    if (!runs_read(&rle->runs, text))
        return false;
    rle->row_ended = ends_row(rle, text);
    return true;
}

/* A header that was wrapped may have its rule on the next line. */
static bool is_rule_line(const char *text)
{
    return take_word(&text, "rule");
}

/* As in "12  bo$2bo" or "1. bo$2bo". Runs that were typed with spaces have more of them. */
static bool starts_with_line_number(const char *text)
{
    const char *gap = text + strspn(text, DIGITS);
    if (gap == text)
        return false;
    gap += is_one_of(*gap, ".:)|");
    if (!is_one_of(*gap, SPACES))
        return false;
    const char *runs = skip_spaces(gap);
    const size_t length = strcspn(runs, SPACES);
    return length > 2 && (is_blank(runs + length) || memchr(runs, '!', length));
}

static bool read_body_line(Rle *rle)
{
    Reader *reader = rle->reader;
    const char *text = skip_spaces(reader->line.text);
    if (!*text)
        return true;
    if (reader->line.is_first_piece && *text == '#')
        return reader_remark(reader);
    if (!rle->runs.reader && is_rule_line(text))
        return reader_set_rule(reader,
                               text + strlen("rule") + strspn(text + strlen("rule"), " =:"));
    if (is_one_of(*text, "xX") && is_header(text))
        return reader_fail(reader, "a second header comes before the first pattern's closing '!'");
    if (reader->line.is_first_piece && starts_with_line_number(text))
        return reader_fail(reader, "a line number stands before the runs: remove such numbers");
    if (reader->line.is_first_piece && reader->line.is_last_piece && has_only(text, DIGITS))
        reader_warn(reader, "a number alone on its line was read as part of the runs");
    return read_runs(rle, text);
}

static bool read_trailing_text(Reader *reader, const char *text)
{
    const bool remark = text == reader->line.text && begins_with(text, "#") &&
                        (is_one_of(skip_spaces(text)[1], "CcDdNnOo ") || !text[1]);
    return remark ? reader_remark(reader)
                  : reader_count_text(reader) && reader_add_comment(reader, skip_spaces(text));
}

/* By custom, whatever follows the '!' is comment. */
static bool read_trailer(Rle *rle)
{
    Reader *reader = rle->reader;
    char *rest = reader->line.text + (rle->runs.after_end - reader->line.text);
    tidy_line(rest, false, true);
    const char *text = rest + strspn(rest, SPACES "!\"',;)");
    for (; !is_header(text) && !(is_runs(text) && strstr(text, "o$")); text = reader->line.text) {
        if (!is_blank(text) && !read_trailing_text(reader, text))
            return false;
        if (!reader_next(reader))
            return true;
    }
    reader_warn(reader, "more cells follow the closing '!'; only the first pattern was read");
    line_source_skip_rest(reader->source);
    return true;
}

static bool read_ending(Rle *rle)
{
    Reader *reader = rle->reader;
    reader->is_closed = rle->runs.after_end;
    if (reader->is_closed)
        return runs_finish(&rle->runs) && read_trailer(rle);

    if (!rle->runs.reader && (rle->header.width || rle->header.height))
        return reader_fail(reader, "the file is cut short: no cells follow the header");
    reader_warn(reader, "there is no closing '!', so the pattern may be cut short");
    return !rle->runs.reader || runs_finish(&rle->runs);
}

static bool read_header(Rle *rle)
{
    Reader *reader = rle->reader;
    if (!reader_next(reader))
        return true;
    rle->has_header = rle_header_parse(reader->line.text, &rle->header);
    if (!rle->has_header) {
        rle->header = (RleHeader){0};
        reader->line_is_unread = true;
        return true;
    }
    rle->rows_are_lines =
        reader->preview.whole && !preview_find(&reader->preview, reader->found, has_row_end);
    return (!*rle->header.rule || reader_set_rule(reader, rle->header.rule)) &&
           (!*rle->header.body || read_runs(rle, rle->header.body));
}

static bool read_rle(Reader *reader)
{
    Rle rle = {.reader = reader};
    if (!read_header(&rle))
        return false;
    while (!rle.runs.after_end && reader_next(reader))
        if (!read_body_line(&rle))
            return false;
    if (!read_ending(&rle))
        return false;
    if (reader->document->has_position)
        return true;
    return !rle.has_header ? reader_centre(reader) : !header_fits(&rle) || reader_nudge(reader);
}

const Syntax rle_syntax = {"rle", find_header, read_rle, false};
const Syntax bare_rle_syntax = {"bare-rle", find_bare_runs, read_rle, true};
