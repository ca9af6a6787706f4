/* Reads Mirek Wojtowicz's MCell files, in which every line starts with a keyword. */
#include "metadata.h"
#include "prose.h"
#include "run_decoder.h"
#include "syntax.h"

#include "tlife/base/text.h"

typedef struct {
    PatternReader *reader;
    RunDecoder runs;
    /* The rule is not parsed until the cells begin, since #GAME and #GOLLY change its meaning. */
    char game[64], rule[400];
    bool has_golly_rule, wraps;
    int64_t width, height;
} MCellReader;

static bool is_signature(const char *line)
{
    return take_word(&line, "#MCell");
}

static const char *find_mcell(const FilePreview *preview)
{
    return preview_find(preview, preview->first, is_signature);
}

static bool start_cells(MCellReader *file)
{
    PatternReader *reader = file->reader;
    if (*file->game && !file->has_golly_rule && !begins_with(file->game, "Life") &&
        !begins_with(file->game, "Generations"))
        return reader_fail(reader, "rule '%.40s': MCell's %s rules are not supported", file->rule,
                           file->game);
    if (*file->rule && !reader_set_rule(reader, file->rule))
        return false;
    file->runs = run_decoder_start(reader, (Point){0, 0}, 'a');
    return true;
}

static bool read_cells(MCellReader *file, const char *text)
{
    PatternReader *reader = file->reader;
    bool read = (file->runs.reader || start_cells(file)) && run_decoder_read(&file->runs, text);
    while (read && !reader->line.is_last_piece && reader_next(reader))
        read = run_decoder_read(&file->runs, reader->line.text);
    return read;
}

static bool read_line(MCellReader *file)
{
    PatternReader *reader = file->reader;
    const char *at = reader->line.text;
    if (take_word(&at, "#L"))
        return read_cells(file, at);
    if (take_word(&at, "#BOARD"))
        return boundary_parse_size(skip_spaces(at), &file->width, &file->height,
                                   reader->report.error);
    const bool golly = take_word(&at, "#GOLLY");
    if (golly || take_word(&at, "#RULE")) {
        if (file->runs.reader)
            return reader_fail(reader, "the rule must come before the cells");
        if (!file->has_golly_rule)
            text_copy(file->rule, sizeof file->rule, skip_spaces(at));
        file->has_golly_rule = file->has_golly_rule || golly;
    } else if (take_word(&at, "#GAME")) {
        text_copy(file->game, sizeof file->game, skip_spaces(at));
    } else if (take_word(&at, "#WRAP")) {
        file->wraps = !begins_with(at, "0");
    } else if (take_word(&at, "#DIV")) {
        reader_warn(reader, "MCell's '#DIV' lines (diversities) were ignored");
    } else if (!begins_with(at, "#") || !is_letter(skip_spaces(at)[1]) ||
               !is_letter(skip_spaces(at)[2])) {
        /* Any other keyword of two letters or more sets speed or colours, and is skipped. */
        return file->runs.reader && strchr(at, '$') && !is_comment(at)
                   ? reader_fail(reader, "a line of cells must start with '#L'")
                   : reader_skip_text(reader);
    }
    return reader_count_text(reader);
}

/* The coordinate at which MCell puts the first of `size` cells, on a board `side` cells across. */
static int64_t centred_start(int64_t side, uint64_t size)
{
    return -(side / 2) + (size > (uint64_t)side ? 0 : (side + 1 - (int64_t)size) / 2);
}

static bool read_mcell(PatternReader *reader)
{
    MCellReader file = {.reader = reader};
    while (reader_next(reader))
        if (!read_line(&file))
            return false;
    if (!(file.runs.reader || start_cells(&file)) || !run_decoder_finish(&file.runs))
        return false;
    if (!file.width)
        return reader_centre(reader);

    Document *document = reader->document;
    document->boundary = (Boundary){.kind = file.wraps ? BOUNDARY_TORUS : BOUNDARY_DEAD,
                                    .width = file.width,
                                    .height = file.height};
    document->has_boundary = true;
    if (!reader_finish_cells(reader))
        return false;
    const Rect box = pattern_box(document->cells);
    return reader_move(reader, centred_start(file.width, rect_width(box)) - box.left,
                       centred_start(file.height, rect_height(box)) - box.top);
}

const PatternSyntax mcell_syntax = {"mcell", find_mcell, read_mcell, false, FORMAT_COUNT};
