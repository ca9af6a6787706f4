/* Copies the first lines of a pattern file without consuming them, and searches the copy. */
#include "preview.h"

#include "markup.h"
#include "scan.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

bool preview_load(FilePreview *preview, LineSource *source, size_t size, Error *error)
{
    size_t length;
    preview_free(preview);
    const char *text = line_source_peek(source, size, &length, &preview->is_whole_file);
    if (!text)
        return false;
    char *to = preview->first = memory_alloc(length + 1, 1);
    if (!to)
        return error_no_memory(error);
    for (size_t start = 0; start <= length;) {
        const char *line_end = memchr(text + start, '\n', length - start);
        const size_t count = line_end ? (size_t)(line_end - text) - start : length - start;
        memcpy(to, text + start, count);
        to[count] = '\0';
        if (count)
            strip_markup(to, true, true);
        to += strlen(to) + 1;
        start += count + 1;
    }
    preview->end = to;
    const char *first = preview->content[0] = preview_find(preview, preview->first, is_content);
    if (first)
        preview->content[1] = preview_find(preview, preview_next(preview, first), is_content);
    return true;
}

void preview_free(FilePreview *preview)
{
    free(preview->first);
    *preview = (FilePreview){0};
}

const char *preview_next(const FilePreview *preview, const char *line)
{
    line += strlen(line) + 1;
    return line < preview->end ? line : NULL;
}

const char *preview_find(const FilePreview *preview, const char *line, bool (*test)(const char *))
{
    while (line && !(*line && test(line)))
        line = preview_next(preview, line);
    return line;
}

uint64_t preview_line_number(const FilePreview *preview, const char *line)
{
    uint64_t number = 1;
    for (const char *at = preview->first; at < line; at++)
        number += *at == '\0';
    return number;
}

bool is_content(const char *line)
{
    return !is_blank(line) && !is_comment(line);
}

bool preview_has_only(const FilePreview *preview, const char *line)
{
    return !preview->content[0] || (preview->content[0] == line && !preview->content[1]);
}
