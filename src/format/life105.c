/*
 * Reads and writes Life 1.05, in which each block of '.' and '*' is placed by a "#P x y" line.
 * The format comes from Xlife, whose files may also have sections of coordinates, after "#A" or
 * "#R".
 */
#include "golly.h"
#include "metadata.h"
#include "prose.h"
#include "syntax.h"
#include "tlife/life/rule3x3.h"
#include "writer.h"

#include <inttypes.h>

#define ROW_MARKS ".*Oo"

enum {
    /*
     * The format limits lines to this width. A wider or taller pattern is written as many blocks.
     */
    BLOCK_WIDTH = 80,
    BLOCK_HEIGHT = 1000
};

typedef struct {
    PatternReader *reader;
    int64_t left;
    Point next;
    bool in_block, after_blank_line;
    /* Whether the lines are coordinates, which are relative to `list_origin`. */
    bool in_list;
    Point list_origin;
} Life105Reader;

bool is_life_signature(const char *line)
{
    return take_word(&line, "#Life") && begins_with(line, "1.0");
}

static bool is_block_start(const char *line)
{
    Point corner;
    return take_word(&line, "#P") && (is_blank(line) || take_pair(&line, &corner.x, &corner.y));
}

static bool is_pair(const char *line)
{
    Point cell;
    return take_pair(&line, &cell.x, &cell.y) && is_blank(line);
}

static bool is_list_start(const char *line)
{
    return (take_word(&line, "#A") || take_word(&line, "#R")) && (is_blank(line) || is_pair(line));
}

static const char *find_list(const FilePreview *preview)
{
    const char *start = preview_find(preview, preview->first, is_list_start);
    return start && start < preview->content[0] && is_pair(preview->content[0]) ? start : NULL;
}

static bool is_row(const char *line)
{
    return has_only(line, ROW_MARKS SPACES);
}

static const char *find_life105(const FilePreview *preview)
{
    const char *signature = preview_find(preview, preview->first, is_life_signature);
    const char *block = preview_find(preview, preview->first, is_block_start);
    const char *content = preview_find(preview, signature ? signature : block, is_content);
    if (content && strchr(content, '$'))
        return NULL;
    if (!signature && find_list(preview))
        return find_list(preview);
    return signature ? signature : content && is_row(content) ? block : NULL;
}

static bool start_block(Life105Reader *file, const char *text)
{
    Point corner = {0, 0};
    if (!is_blank(text) && !(take_pair(&text, &corner.x, &corner.y) && is_blank(text)))
        return reader_fail(file->reader, "'#P' needs two numbers, as in '#P -1 -1'");
    *file = (Life105Reader){.reader = file->reader, .left = corner.x, .next = corner};
    return rect_has(RECT_ALL, corner) || reader_fail_out_of_range(file->reader);
}

static bool read_row(Life105Reader *file, const char *at)
{
    PatternReader *reader = file->reader;
    if (file->after_blank_line)
        reader_warn(reader, "blank lines in a block were ignored; write '.' for an empty row");
    while (*(at = skip_spaces(at))) {
        if (!is_one_of(*at, ROW_MARKS))
            return reader_fail_at(reader, at, "a row of Life 1.05");
        at = reader_add_row_cells(reader, at, (char)(*at == '.' ? '*' : *at), &file->next);
        if (!rect_has(RECT_ALL, (Point){file->next.x - 1, file->next.y}))
            return reader_fail_out_of_range(reader);
    }
    if (reader->line.is_last_piece)
        file->next = (Point){file->left, file->next.y + 1};
    file->in_block = true;
    file->after_blank_line = false;
    return reader_check_memory(reader, 0);
}

static bool start_list(Life105Reader *file, const char *text)
{
    file->in_list = true;
    if (!take_pair(&text, &file->list_origin.x, &file->list_origin.y))
        file->list_origin = (Point){0, 0};
    return rect_has(RECT_ALL, file->list_origin) || reader_fail_out_of_range(file->reader);
}

static bool read_list_cell(Life105Reader *file, const char *text)
{
    Point cell;
    if (!take_pair(&text, &cell.x, &cell.y) || is_content(text))
        return reader_fail(file->reader, "each cell must be two whole numbers, such as '3 -1'");
    if (!rect_has(RECT_ALL, cell))
        return reader_fail_out_of_range(file->reader);
    cell = point_plus(cell, file->list_origin);
    if (!rect_has(RECT_ALL, cell))
        return reader_fail_out_of_range(file->reader);
    file->reader->is_foreign = true;
    builder_add_cell(file->reader->builder, cell, 1);
    return reader_check_memory(file->reader, 0);
}

static bool read_line(Life105Reader *file)
{
    PatternReader *reader = file->reader;
    const char *at = skip_spaces(reader->line.text);
    if (!reader->line.is_first_piece || is_one_of(*at, ".*") || (*at && is_row(at)))
        return read_row(file, at);
    if (take_word(&at, "#P"))
        return start_block(file, at);
    if (is_list_start(at))
        return start_list(file, at + strlen("#R"));
    if (file->in_list && is_digit(at[*at == '-']))
        return read_list_cell(file, at);
    if (take_word(&at, "#I"))
        return reader_fail(reader,
                           "Xlife's '#I' lines, which include other patterns, are not supported");
    if (take_word(&at, "#N") && is_blank(at))
        return reader_set_rule(reader, "Life");
    if (is_blank(reader->line.text))
        file->after_blank_line = file->in_block;
    if (is_digit(*skip_spaces(reader->line.text)) && strpbrk(at, ".*") &&
        has_only(at, DIGITS ROW_MARKS))
        return reader_fail_at(reader, at, "a row of Life 1.05");
    return reader_skip_text_strictly(reader);
}

static bool read_life105(PatternReader *reader)
{
    Life105Reader file = {.reader = reader};
    while (reader_next(reader))
        if (!read_line(&file))
            return false;
    reader->document->has_position = true;
    return true;
}

const PatternSyntax life105_syntax = {"life105", find_life105, read_life105, false, FORMAT_LIFE105};

static void write_corner(Sink *sink, Point corner)
{
    sink_printf(sink, "#P %" PRId64 " %" PRId64 "\n", corner.x, corner.y);
}

static bool write_block(void *context, Point corner, Bitplanes cells)
{
    Sink *sink = context;
    uint64_t columns = 0;
    int top = BLOCK_SIDE, bottom = 0;
    for (int y = 0; y < BLOCK_SIDE; y++)
        if (cells.rows[y]) {
            columns |= cells.rows[y];
            top = MIN(top, y);
            bottom = y + 1;
        }
    const int left = __builtin_ctzll(columns);
    write_corner(sink, (Point){corner.x + left, corner.y + top});
    for (int y = top; y < bottom; y++) {
        char *start = sink_reserve(sink, BLOCK_SIDE + 1), *at = start;
        uint64_t row = cells.rows[y] >> left;
        do
            *at++ = ".*"[row & 1];
        while (row >>= 1);
        *at++ = '\n';
        sink->used += (size_t)(at - start);
    }
    return !sink->failed;
}

bool life105_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    ExpandedSize size;
    if (!measure_expanded_size(document->cells, &size, sink->report.error) ||
        !sink_check_size(sink, pattern_population(document->cells) + (uint128)size.runs +
                                   (uint128)size.blocks * BLOCK_SIDE))
        return false;
    golly_check_coordinates(document, sink->report.warnings);
    sink_printf(sink, "#Life 1.05\n");
    sink_name(sink, "#D Name: ", document->name);
    sink_comments(sink, "#D ", NULL, document->comments);
    /* The format has no spelling for a rule of another family, so such a rule is left out. */
    const Rule3x3 *table = rule_as_3x3(document->rule);
    if (rule_equal(document->rule, rule_life()))
        sink_printf(sink, "#N\n");
    else if (table)
        sink_printf(sink, "#R %s\n", rule3x3_text_survival_first(table).text);

    const Rect box = pattern_box(document->cells);
    if (rect_width(box) > BLOCK_WIDTH || rect_height(box) > BLOCK_HEIGHT)
        return pattern_each_block(document->cells, RECT_ALL, write_block, sink);
    write_corner(sink, rect_corner(box));
    return plaintext_write_rows(sink, document->cells, '*');
}
