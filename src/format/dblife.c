/*
 * Reads the format of David Bell's dblife. Comments start with '!', and each other line is a row of
 * '.' and 'O', which may have counts before them.
 */
#include "metadata.h"
#include "run_decoder.h"
#include "syntax.h"

/*
 * Whether a line is like "6k13h@!", which moves dblife's cursor to the first cell. It is ignored.
 */
static bool is_command(const char *line)
{
    return has_only(line, DIGITS SPACES "hjkl@!") && strstr(line, "@!");
}

static bool is_row(const char *line)
{
    return has_only(line, DIGITS SPACES ".Oo*");
}

static bool is_counted_row(const char *line)
{
    const char *count = strpbrk(line, "23456789");
    return count && is_row(line) && strpbrk(count, ".Oo*") && strpbrk(line, "Oo*");
}

static const char *find_dblife(const FilePreview *preview)
{
    const char *first = preview->content[0];
    const char *command = preview_find(preview, first, is_command);
    const char *comment = preview_find(preview, preview->first, is_comment);
    if (command)
        return command;
    if (!first || !comment || comment > first || !begins_with(comment, "!") || !is_row(first))
        return NULL;
    return preview_find(preview, first, is_counted_row) ? first : NULL;
}

static bool read_dblife(PatternReader *reader)
{
    RunDecoder runs = run_decoder_start(reader, (Point){0, 0}, 'p');
    while (reader_next(reader)) {
        const SourceLine *line = &reader->line;
        if (line->is_first_piece && is_comment(line->text)) {
            if (!reader_comment_line(reader))
                return false;
        } else if (!is_command(line->text)) {
            if (!is_row(line->text))
                return reader_fail_at(reader, line->text + strspn(line->text, DIGITS SPACES ".Oo*"),
                                      "a row of dblife");
            if (!run_decoder_read(&runs, line->text) ||
                (line->is_last_piece && !run_decoder_read(&runs, "$")))
                return false;
        }
    }
    return reader_centre(reader);
}

const PatternSyntax dblife_syntax = {"dblife", find_dblife, read_dblife, false, FORMAT_COUNT};
