/* Reads a matrix of 0 and 1 as a grid of its own size, with dead edges. */
#include "matrix_token.h"
#include "pattern_reader.h"

#include <inttypes.h>

typedef struct {
    size_t rows, values, zeros, bits, others;
    /* The most values in one line that are not in quotes of their own. */
    size_t widest;
    /* Whether tabs part the values, and the fewest that a row starts with. */
    bool tabbed;
    size_t indent;
} Tally;

typedef struct {
    Reader *reader;
    /* Whether rows are like "010", and whether a spreadsheet left its zeros out. */
    bool packed, sparse;
    bool decimal_comma;
    /* Whether a tab parts fields and is not mere space, and how many only indent. */
    bool tabbed;
    size_t indent;
    int depth;
    bool ended;
    /* In the current row: whether it has a value, and the fields since the last one. */
    bool has_value;
    int64_t separators;
    Point next;
    int64_t width;
    uint64_t ragged_line, gap_line;
} Matrix;

/* Adds a line to the tally, unless it is prose. */
static bool tally_row(Tally *tally, const char *line)
{
    const char *at = is_remark(line) ? "" : matrix_row_start(line);
    if (!at)
        return false;
    const bool decimal_comma = has_decimal_commas(at);
    size_t values = 0, bare = 0;
    for (Token token; (token = token_next(&at, decimal_comma)).kind != TOKEN_END;) {
        values += token_is_value(token);
        bare += token_is_value(token) && !is_one_of(*at, "\"'");
        tally->tabbed = tally->tabbed ||
                        (token_is_value(token) && at[*at == '"'] == '\t' && strpbrk(at, DIGITS));
        tally->zeros += token.kind == TOKEN_ZERO;
        tally->bits += token.kind == TOKEN_BITS;
        tally->others += token.kind == TOKEN_OTHER_NUMBER || token.kind == TOKEN_ELLIPSIS;
    }
    if (values)
        tally->indent = MIN(tally->rows ? tally->indent : SIZE_MAX, strspn(line, "\t"));
    tally->rows += values > 0;
    tally->values += values;
    tally->widest = MAX(tally->widest, bare);
    return true;
}

/* Tallies the rows from `line` on, and returns the prose that ends them, or NULL. */
static const char *tally_rows(const Preview *preview, const char *line, Tally *tally)
{
    *tally = (Tally){0};
    while (line && tally_row(tally, line))
        line = preview_next(preview, line);
    return line;
}

static const char *find_matrix(const Preview *preview)
{
    const char *start = NULL;
    bool after_prose = false;
    for (const char *line = preview->first; line; line = preview_next(preview, line)) {
        Tally tally = {0};
        if (!tally_row(&tally, line)) {
            after_prose = true;
            start = NULL;
            continue;
        }
        /* Empty rows of a spreadsheet, and opening brackets, belong to it. */
        start = start || !(is_content(line) || strchr(line, '\t')) ? start : line;
        if (!tally.rows)
            continue;
        const char *prose = tally_rows(preview, line, &tally);
        const bool convincing =
            tally.values > tally.others && (tally.rows >= 2 || tally.values >= 3);
        if (convincing || (!after_prose && !prose))
            return start;
        if (!prose)
            break;
        after_prose = true;
        start = NULL;
        line = prose;
    }
    return NULL;
}

static void end_row(Matrix *matrix)
{
    /* Only where zeros are left out do separators at a row's end stand for cells. */
    if (matrix->sparse && matrix->depth == 0 && matrix->separators)
        matrix->next.x += matrix->separators + !matrix->has_value;
    if (matrix->next.x > 0) {
        if (matrix->next.y > 0 && matrix->next.x != matrix->width && !matrix->ragged_line &&
            !matrix->sparse)
            matrix->ragged_line = matrix->reader->line.number;
        matrix->width = MAX(matrix->width, matrix->next.x);
        matrix->next = (Point){0, matrix->next.y + 1};
    }
    matrix->has_value = false;
    matrix->separators = 0;
}

static void add_cell(Matrix *matrix, bool alive)
{
    if (alive)
        builder_add_cell(matrix->reader->builder, matrix->next, 1);
    matrix->next.x++;
}

static bool refuse_value(const Matrix *matrix, Token token)
{
    if (token.kind == TOKEN_ELLIPSIS)
        return reader_fail(matrix->reader, "'...' stands for cells that NumPy left out: write the "
                                           "array with numpy.savetxt");
    const char *line = matrix->reader->line.text;
    Point cell;
    const bool pair = take_pair(&line, &cell.x, &cell.y) && is_blank(line);
    return reader_fail(matrix->reader, "a matrix holds only 0 and 1, not '%.*s'%s",
                       (int)MIN(token.length, 30), token.text,
                       pair ? "; a list of coordinates needs the first line '#Life 1.06'" : "");
}

static bool read_value(Matrix *matrix, Token token)
{
    if (matrix->ended)
        return reader_fail(matrix->reader,
                           "more numbers follow the end of the matrix: a file holds one");
    const bool bits = matrix->packed && strspn(token.text, "01") == token.length;
    if (!bits && token.kind != TOKEN_ZERO && token.kind != TOKEN_ONE)
        return refuse_value(matrix, token);

    const int64_t empty_fields = matrix->depth ? 0 : matrix->separators - matrix->has_value;
    if (empty_fields > 0 && !matrix->packed) {
        matrix->next.x += empty_fields;
        if (!matrix->sparse && !matrix->gap_line)
            matrix->gap_line = matrix->reader->line.number;
    }
    for (size_t i = 0; i < (bits ? token.length : 1); i++)
        add_cell(matrix, bits ? token.text[i] == '1' : token.kind == TOKEN_ONE);
    matrix->has_value = true;
    matrix->separators = 0;
    return true;
}

/* In brackets a semicolon ends a row, as in MATLAB. */
static void read_separator(Matrix *matrix, char separator)
{
    if (matrix->packed || (separator == ';' && matrix->depth > 0))
        end_row(matrix);
    else if (separator != '\t' || matrix->tabbed)
        matrix->separators++;
}

static bool read_tokens(Matrix *matrix, const char *at)
{
    for (Token token; (token = token_next(&at, matrix->decimal_comma)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_SEPARATOR) {
            read_separator(matrix, *token.text);
        } else if (token.kind == TOKEN_OPEN) {
            matrix->separators = 0;
            matrix->depth += matrix->depth < INT8_MAX;
        } else if (token.kind == TOKEN_CLOSE) {
            matrix->ended = matrix->ended || (matrix->next.y > 0 && !matrix->has_value);
            matrix->separators = 0;
            end_row(matrix);
            matrix->depth -= matrix->depth > 0;
        } else if (token.kind == TOKEN_WORD && *token.text == '.' && matrix->ended) {
            if (!begins_with(token.text, ".astype"))
                reader_warn(matrix->reader, "the code after the matrix was not applied");
            break;
        } else if (!read_value(matrix, token)) {
            return false;
        }
    }
    return true;
}

/* Reads a whole row like "0 1 0" or "0,1,0", as nearly all of a large file is. False for others. */
static bool read_plain_row(Matrix *matrix)
{
    const SourceLine *line = &matrix->reader->line;
    if (!line->is_first_piece || !line->is_last_piece || matrix->depth || matrix->ended ||
        matrix->packed)
        return false;
    const char *text = line->text;
    const size_t length = strlen(text), count = length / 2 + 1;
    if (length % 2 == 0)
        return false;
    const char separator = text[1] == ',' ? ',' : ' ';
    for (size_t i = 0; i < length; i += 2)
        if ((text[i] | 1) != '1' || (text[i + 1] != separator && text[i + 1]))
            return false;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = first; i < MIN(count, first + 64); i++)
            bits |= (uint64_t)(text[2 * i] & 1) << i % 64;
        builder_add_bits(matrix->reader->builder, (Point){(int64_t)first, matrix->next.y}, bits, 1);
    }
    matrix->next.x = (int64_t)count;
    end_row(matrix);
    return true;
}

static bool read_line(Matrix *matrix)
{
    Reader *reader = matrix->reader;
    if (read_plain_row(matrix))
        return reader_check_memory(reader, 0);
    const char *at = reader->line.text;
    if (reader->line.is_first_piece) {
        if (is_remark(at))
            return reader_aside_strictly(reader);
        const char *start = matrix_row_start(at);
        if (!start && (matrix->depth == 0 || matrix->ended)) {
            matrix->ended = true;
            return reader_aside_strictly(reader);
        }
        if (start != at && !reader_json_rule(reader))
            return false;
        at = start ? start : at;
        at += MIN(strspn(at, "\t"), matrix->indent);
        matrix->decimal_comma = has_decimal_commas(at);
    }
    if (!read_tokens(matrix, at))
        return false;
    /* NumPy wraps a long row inside its brackets. */
    if (reader->line.is_last_piece && matrix->depth < 2) {
        matrix->separators = strpbrk(at, "]})") ? 0 : matrix->separators;
        end_row(matrix);
    }
    return reader_check_memory(reader, 0);
}

static bool read_matrix(Reader *reader)
{
    Tally tally;
    tally_rows(&reader->preview, reader->found, &tally);
    Matrix matrix = {.reader = reader, .packed = tally.bits && tally.widest <= 1};
    matrix.sparse = !matrix.packed && !tally.zeros;
    matrix.tabbed = tally.tabbed || (matrix.sparse && tally.widest <= 1);
    matrix.indent = matrix.sparse ? 0 : tally.indent;
    while (reader_next(reader))
        if (!read_line(&matrix))
            return false;
    if (matrix.depth > 0 && !matrix.ended)
        return reader_fail(reader, "the matrix is cut short: a bracket is not closed");
    if (matrix.next.y == 0)
        return reader_fail(reader, "the matrix has no rows");
    if (matrix.ragged_line)
        reader_warn(reader,
                    "rows differ in length, first on line %" PRIu64
                    "; short ones were filled with dead cells",
                    matrix.ragged_line);
    if (matrix.gap_line)
        reader_warn(reader, "empty fields were read as dead cells, first on line %" PRIu64,
                    matrix.gap_line);

    Document *document = reader->document;
    if (!document->has_boundary)
        document->boundary =
            (Boundary){.kind = BOUNDARY_DEAD, .width = matrix.width, .height = matrix.next.y};
    document->has_boundary = true;
    return reader_move(reader, -(matrix.width / 2), -(matrix.next.y / 2));
}

const Syntax matrix_syntax = {"matrix", find_matrix, read_matrix, true};
