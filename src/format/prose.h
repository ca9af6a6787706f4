/*
 * Handles the lines around a pattern that are not cells, such as the text of a forum post. The
 * functions return false only after setting the error.
 */
#pragma once

#include "pattern_reader.h"

/* If the current line has JSON such as "rule": "B3/S23", and no rule is set yet, sets that rule. */
bool reader_json_rule(PatternReader *reader);
/*
 * Handles a current line that has no cells. A comment is interpreted, a line such as "Rule: 23/3"
 * sets the rule, and any other prose is counted for a warning that it was ignored.
 */
bool reader_skip_text(PatternReader *reader);
/*
 * Handles the current line as reader_skip_text() does, but fails if it looks like damaged cells or
 * a damaged header, or if it names a rule that cannot be used.
 */
bool reader_skip_text_strictly(PatternReader *reader);
