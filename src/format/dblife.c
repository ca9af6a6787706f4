/* Reads David Bell's dblife: rows of . and O with counts, one a line, under '!' comments. */
#include "runs.h"

/* Such as "6k13h@!", which moves the cursor to the first cell. */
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

static const char *find_dblife(const Preview *preview)
{
    const char *first = preview->content[0];
    const char *command = preview_find(preview, first, is_command);
    const char *remark = preview_find(preview, preview->first, is_remark);
    if (command)
        return command;
    if (!first || !remark || remark > first || !begins_with(remark, "!") || !is_row(first))
        return NULL;
    return preview_find(preview, first, is_counted_row) ? first : NULL;
}

static bool read_dblife(Reader *reader)
{
    Runs runs = runs_start(reader, (Point){0, 0}, 'p');
    while (reader_next(reader)) {
        const SourceLine *line = &reader->line;
        if (line->is_first_piece && is_remark(line->text)) {
            if (!reader_remark(reader))
                return false;
        } else if (!is_command(line->text)) {
            if (!is_row(line->text))
                return reader_fail_at(reader, line->text + strspn(line->text, DIGITS SPACES ".Oo*"),
                                      "a row of dblife");
            if (!runs_read(&runs, line->text) || (line->is_last_piece && !runs_read(&runs, "$")))
                return false;
        }
    }
    return reader_centre(reader);
}

const Syntax dblife_syntax = {"dblife", find_dblife, read_dblife, false};
