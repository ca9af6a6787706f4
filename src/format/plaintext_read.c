/*
 * Reads pictures of cells: LifeWiki's plaintext, and whatever people type in its spirit. The rows
 * in the preview decide what a space means, before any is read.
 */
#include "pattern_reader.h"

#include "tlife/base/text.h"

enum { FULL_BLOCK = 0x2588 };

typedef enum { MARK_FOREIGN, MARK_DEAD, MARK_ALIVE, MARK_SPACE, MARK_SEPARATOR } Mark;

/* What some rows are made of. */
typedef struct {
    size_t rows, dead, alive;
    /* Whether two marks are side by side, and whether a comma, semicolon or tab parts two. */
    bool touching, separated;
    /* Whether dead cells have a mark. A lone "." or a rule of "---" does not show that. */
    bool dotted;
} Tally;

typedef enum {
    /* ".O." and ". O .": spaces mean nothing. */
    LAYOUT_DOTTED,
    LAYOUT_SPACED,
    /* " O ": they are dead cells. */
    LAYOUT_UNDOTTED,
    /* ",X,": a spreadsheet's, where a separator starts the next cell. */
    LAYOUT_FIELDS
} Layout;

typedef struct {
    Reader *reader;
    /* Whether '#' is a live cell, and not only the start of a remark. */
    bool hashes;
    Layout layout;
    Point next;
    bool field_is_full, ended;
    /* Whether some run of full blocks has an odd length. */
    bool has_lone_block;
    uint32_t live_mark;
    /* That of the first row with cells, plus one; 0 before it. */
    size_t indent;
} Picture;

static Mark mark_of(uint32_t character, bool hashes)
{
    switch (character) {
    case '.':
    case '-':
    case '_':
    case 0x00B7: /* middle dot */
    case 0x2591: /* light shade */
    case 0x25A1: /* white square */
    case 0x25CB: /* white circle */
    case 0x25FB: /* white medium square */
    case 0x2B1C: /* white large square */
        return MARK_DEAD;
    case 'O':
    case 'o':
    case '*':
    case 'X':
    case 'x':
    case '@':
    case 0x2022: /* bullet */
    case FULL_BLOCK:
    case 0x25A0: /* black square */
    case 0x25CF: /* black circle */
    case 0x25FC: /* black medium square */
    case 0x2B1B: /* black large square */
        return MARK_ALIVE;
    case '#':
        return hashes ? MARK_ALIVE : MARK_FOREIGN;
    case ' ':
        return MARK_SPACE;
    case '\t':
    case ',':
    case ';':
        return MARK_SEPARATOR;
    default:
        return MARK_FOREIGN;
    }
}

/* Adds a line to the tally, if it is a row. A blank one is, but counts for nothing. */
static bool tally_row(Tally *total, const char *line, bool hashes)
{
    Tally tally = *total;
    Mark last = MARK_FOREIGN;
    bool begun = false, separated = false, touching = false;
    while (*line) {
        const Mark mark = mark_of(utf8_next(&line), hashes);
        if (mark == MARK_FOREIGN)
            return false;
        separated = separated || (begun && mark == MARK_SEPARATOR);
        if (mark == MARK_DEAD || mark == MARK_ALIVE) {
            touching = touching || last == MARK_DEAD || last == MARK_ALIVE;
            tally.separated = tally.separated || separated;
            *(mark == MARK_DEAD ? &tally.dead : &tally.alive) += 1;
            begun = true;
        }
        last = mark;
    }
    const size_t dead = tally.dead - total->dead, alive = tally.alive - total->alive;
    tally.touching = tally.touching || (touching && alive);
    tally.dotted = tally.dotted || (dead && (alive || (dead > 1 && !touching)));
    tally.rows += begun;
    *total = tally;
    return true;
}

/* Tallies the rows from `line` on, and returns the prose that ends them, or NULL. */
static const char *tally_rows(const Preview *preview, const char *line, bool hashes, Tally *tally)
{
    *tally = (Tally){0};
    while (line && (tally_row(tally, line, hashes) || is_remark(line)))
        line = preview_next(preview, line);
    return line;
}

/* "*****" under a title or a picture is a ruled line, unless the picture is drawn with stars. */
static bool is_line_of_stars(const char *line)
{
    return begins_with(line, "*****") && has_only(line, "*" SPACES);
}

static bool underlines_title(const Preview *preview, const char *line)
{
    const char *next = preview_find(preview, preview_next(preview, line), is_content);
    return is_line_of_stars(line) && next && !strchr(next, '*') && strpbrk(next, "OoXx01");
}

static const char *find_rows(const Preview *preview, bool hashes)
{
    bool after_prose = false;
    for (const char *line = preview->first; line; line = preview_next(preview, line)) {
        Tally tally = {0};
        if (!tally_row(&tally, line, hashes) || !tally.rows ||
            (after_prose && underlines_title(preview, line))) {
            after_prose = after_prose || is_content(line);
            continue;
        }
        const char *prose = tally_rows(preview, line, hashes, &tally);
        /* Among prose, a lone "x" or a line of stars is no picture. */
        const bool convincing = tally.alive &&
                                tally.alive + tally.dead >= (tally.rows >= 2 ? 2 : 3) &&
                                (tally.rows >= 2 || tally.dead);
        if (convincing || (!after_prose && !prose && (!hashes || tally.alive > 2 || tally.dead)))
            return line;
        if (!prose)
            break;
        after_prose = true;
        line = prose;
    }
    return NULL;
}

static bool is_hash_row(const char *line)
{
    Tally tally = {0};
    return strchr(line, '#') && strchr(line, '.') && tally_row(&tally, line, true) &&
           !strstr(line, "# ..");
}

static const char *find_picture(const Preview *preview)
{
    return preview_find(preview, preview->first, is_hash_row) ? NULL : find_rows(preview, false);
}

static const char *find_hash_picture(const Preview *preview)
{
    return find_rows(preview, true);
}

static void add_live_cell(Picture *picture, uint32_t character)
{
    const uint32_t mark = character == 'o' ? 'O' : character == 'x' ? 'X' : character;
    if (!picture->live_mark)
        picture->live_mark = mark;
    if (picture->live_mark != mark && picture->live_mark != UINT32_MAX) {
        reader_warn(picture->reader,
                    "the picture has several kinds of mark; all were read as alive");
        picture->live_mark = UINT32_MAX;
    }
    builder_add_cell(picture->reader->builder, picture->next, 1);
}

static bool read_mark(Picture *picture, const char **at)
{
    const char *start = *at;
    const uint32_t character = (uint8_t)*start < 0x80 ? (uint8_t) * (*at)++ : utf8_next(at);
    const Mark mark = mark_of(character, picture->hashes);
    const bool is_cell = mark == MARK_DEAD || mark == MARK_ALIVE;
    if (mark == MARK_ALIVE)
        add_live_cell(picture, character);
    if (mark == MARK_FOREIGN)
        return reader_fail_at(picture->reader, start, "a picture of cells");
    if (picture->layout == LAYOUT_FIELDS) {
        if (is_cell && picture->field_is_full)
            return reader_fail(picture->reader, "a field holds more than one cell");
        picture->field_is_full = is_cell || (picture->field_is_full && mark == MARK_SPACE);
        picture->next.x += mark == MARK_SEPARATOR;
        return true;
    }
    if (is_cell || (picture->layout == LAYOUT_UNDOTTED && mark == MARK_SPACE))
        picture->next.x++;
    else if (picture->layout == LAYOUT_UNDOTTED && character == '\t')
        picture->next.x += 8 - picture->next.x % 8;
    else if (picture->layout == LAYOUT_DOTTED && picture->next.x > 0 &&
             !is_one_of(**at, SPACES ",;") && **at)
        return reader_fail(picture->reader, "a gap in a row could be a dead cell or nothing: "
                                            "write '.' or close it");
    return true;
}

/* Where dead cells have a mark, indentation should mean nothing; if it varies, that is a guess. */
static void check_indent(Picture *picture)
{
    const SourceLine *line = &picture->reader->line;
    const size_t indent = 1 + strspn(line->text, SPACES);
    if (!line->is_first_piece || is_blank(line->text) || picture->layout > LAYOUT_SPACED)
        return;
    if (!picture->indent)
        picture->indent = indent;
    if (picture->indent != indent)
        reader_warn(picture->reader, "rows are indented unevenly; the indentation was ignored");
}

static bool end_piece(Picture *picture)
{
    check_indent(picture);
    if (picture->reader->line.is_last_piece) {
        picture->next = (Point){0, picture->next.y + 1};
        picture->field_is_full = false;
    }
    return reader_check_memory(picture->reader, 0);
}

static bool has_lone_block(const char *text)
{
    bool is_odd = false;
    while (*text) {
        const bool is_block = utf8_next(&text) == FULL_BLOCK;
        if (is_odd && !is_block)
            return true;
        is_odd ^= is_block;
    }
    return is_odd;
}

static bool read_line(Picture *picture)
{
    Reader *reader = picture->reader;
    const SourceLine *line = &reader->line;
    /* Nearly every row of a large file is as plain as this. */
    if (picture->layout == LAYOUT_DOTTED && picture->live_mark == 'O' && !picture->ended &&
        has_only(line->text, ".O")) {
        reader_add_marks(reader, line->text, 'O', &picture->next);
        return end_piece(picture);
    }

    Tally tally = {0};
    const bool ruled =
        (picture->ended || picture->live_mark == 'O') && is_line_of_stars(line->text);
    if (line->is_first_piece && (ruled || !tally_row(&tally, line->text, picture->hashes))) {
        picture->ended = picture->ended || is_content(line->text);
        return reader_aside_strictly(reader);
    }
    if (picture->ended && tally.alive)
        return reader_fail(reader, "more cells follow other text: a file holds one picture");
    if (picture->ended)
        return reader_aside(reader);

    picture->has_lone_block = picture->has_lone_block || has_lone_block(line->text);
    for (const char *at = line->text; *at;)
        if (!read_mark(picture, &at))
            return false;
    return end_piece(picture);
}

static bool read_rows(Reader *reader, bool hashes)
{
    Tally tally;
    tally_rows(&reader->preview, reader->found, hashes, &tally);
    Picture picture = {.reader = reader, .hashes = hashes};
    picture.layout = tally.separated  ? LAYOUT_FIELDS
                     : !tally.dotted  ? LAYOUT_UNDOTTED
                     : tally.touching ? LAYOUT_DOTTED
                                      : LAYOUT_SPACED;
    while (reader_next(reader))
        if (!read_line(&picture))
            return false;
    if (picture.live_mark == FULL_BLOCK && !picture.has_lone_block)
        reader_warn(reader, "the blocks all come in pairs, as on a screen that draws cells two "
                            "columns wide; each block was read as a cell");
    return reader_centre(reader);
}

static bool read_picture(Reader *reader)
{
    return read_rows(reader, false);
}

static bool read_hash_picture(Reader *reader)
{
    return read_rows(reader, true);
}

const Syntax picture_syntax = {"picture", find_picture, read_picture, true};
const Syntax hash_picture_syntax = {"hash-picture", find_hash_picture, read_hash_picture, true};
