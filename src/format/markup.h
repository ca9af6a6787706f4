/* Removes from a line what mail, forums, web pages and word processors add to a pasted pattern. */
#pragma once

#include <stdbool.h>

/*
 * Removes quoting, HTML and forum tags, Markdown and colour codes from `text`, in place, and turns
 * typographic spaces and punctuation into ASCII. The text of a comment is left alone. The two flags
 * say whether `text` is at the start of its line and at the end, as those of a SourceLine do.
 * Returns whether there was markup, as opposed to only odd characters or trailing spaces.
 */
bool strip_markup(char *text, bool is_first_piece, bool is_last_piece);
