/* A script's own copy of the clipboard. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/life/rule_search.h"
#include "tlife/world/edit.h"

/* To a script the clipboard is both text and cells. Each is made from the other when needed. */
typedef struct {
    /* It has no cells until they are needed. */
    Clip clip;
    /* The boundary that the cells were copied from, which the text names. */
    Boundary boundary;
    Buffer text;
    bool has_text, is_changed;
} ScriptClipboard;

/* Empties the clipboard, and marks it as changed. */
void script_clipboard_clear(ScriptClipboard *clipboard);
/* Each makes one form from the other, unless it is there already. An empty one has text only. */
bool script_clipboard_make_cells(ScriptClipboard *clipboard, RuleSearch rules, Error *error);
bool script_clipboard_make_text(ScriptClipboard *clipboard, const CancelFlag *cancel, Error *error);
