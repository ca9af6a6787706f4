/* The built-in library. Titles, other names and summaries come from each file's own comments. */
#include "built_in.h"

#include "listing.h"

#include "tlife/base/text.h"

#include <string.h>

#define TITLE "\n#N "
#define COMMENT "\n#C "
#define OTHER_NAMES "\n#C Also called: "

typedef struct {
    char text[256];
} Line;

/* Copies from `text` up to the first of `ends`. */
static Line cut_at(const char *text, const char *ends)
{
    Line line;
    text_copy_part(line.text, sizeof line.text, text, strcspn(text, ends));
    return line;
}

/* What follows the first `marker`, or "". */
static const char *after(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);
    return found ? found + strlen(marker) : "";
}

/* Its name is number 0, its title 1, and its other names follow. False past the last. */
static bool name_at(const BuiltIn *pattern, int index, Line *name)
{
    const char *text =
        index == 0 ? pattern->name : after(pattern->text, index == 1 ? TITLE : OTHER_NAMES);
    for (; index > 2; index--) {
        text += strcspn(text, ",\n");
        text += strspn(text, ", ");
    }
    *name = cut_at(text, ",\n");
    return name->text[0] != '\0';
}

const BuiltIn *built_in_find(const char *name)
{
    Line known;
    for (size_t i = 0; i < built_in_count; i++)
        for (int n = 0; name_at(&built_ins[i], n, &known); n++)
            if (names_match(known.text, name))
                return &built_ins[i];
    return NULL;
}

void built_in_suggest(Suggestion *suggestion)
{
    Line known;
    for (size_t i = 0; i < built_in_count; i++)
        for (int n = 0; name_at(&built_ins[i], n, &known); n++)
            suggestion_offer(suggestion, known.text);
}

/* The title where it says more than the name, and then the comments. */
static void summarise(const BuiltIn *pattern, Buffer *summary)
{
    const Line title = cut_at(after(pattern->text, TITLE), "\n");
    if (!names_match(title.text, pattern->name))
        buffer_printf(summary, "%s.", title.text);
    for (const char *line = after(pattern->text, COMMENT); *line; line = after(line, COMMENT))
        buffer_printf(summary, "%s%s", summary->length ? " " : "", cut_at(line, "\n").text);
}

bool built_in_list(Listing *listing, Error *error)
{
    Buffer summary = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < built_in_count; i++) {
        const BuiltIn *pattern = &built_ins[i];
        buffer_clear(&summary);
        summarise(pattern, &summary);
        listed = summary.failed ? error_no_memory(error)
                                : listing_add(listing, LOCATION_BUILT_IN, pattern->name,
                                              pattern->kind, buffer_text(&summary), NULL, error);
    }
    buffer_free(&summary);
    return listed;
}

bool library_open_built_in(const char *name, Document *document, Report report)
{
    const BuiltIn *pattern = built_in_find(name);
    if (pattern)
        return format_read_memory(pattern->text, strlen(pattern->text), pattern->name, document,
                                  report);
    Suggestion suggestion = {.typed = name};
    built_in_suggest(&suggestion);
    *document = document_blank();
    return error_set_kind(report.error, ERROR_NOT_FOUND, "the library has no pattern '%.200s'%s",
                          name, suggestion_text(&suggestion, "").text);
}

const char *library_built_in_name(size_t index)
{
    return index < built_in_count ? built_ins[index].name : NULL;
}
